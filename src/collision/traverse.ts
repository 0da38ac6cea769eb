import { type Bvh, TRIANGLE_FLOATS } from "./bvh.ts";
import type { Vec3 } from "../math/vector.ts";

/** A moving, upright capsule, in a hierarchy's own space. A sphere has no span, and a ray no radius either. */
export interface Probe {
  /** The lower end of its axis. */
  readonly origin: Vec3;
  readonly travel: Vec3;
  /** The length of its axis. */
  span: number;
  radius: number;
  /** The fraction of `travel` that is still of interest. A visitor lowers it, or `radius`, to narrow the search. */
  limit: number;
}

/** Is given a triangle's nine floats, and says whether it is the best so far. */
export type Visitor = (corners: Float32Array, at: number) => boolean;

/** Metres added to each box, so that a touch is not lost to rounding. */
const MARGIN = 1e-5;

const pending: number[] = [];

/** Visits every triangle that the probe may touch, near ones first. True if any visit was. */
export function traverse(bvh: Bvh, probe: Probe, visit: Visitor): boolean {
  const { bounds, links, triangles } = bvh;
  let found = false;
  let count = 0;
  if (links.length > 0) pending[count++] = 0;
  while (count > 0) {
    const node = pending[--count];
    if (!mayTouch(bounds, node * 6, probe)) continue;
    const first = links[node * 2], size = links[node * 2 + 1];
    if (size === 0) {
      const secondIsNearer =
        gapTo(bounds, first * 6 + 6, probe.origin) < gapTo(bounds, first * 6, probe.origin);
      pending[count++] = secondIsNearer ? first : first + 1;
      pending[count++] = secondIsNearer ? first + 1 : first;
    }
    for (let triangle = first; triangle < first + size; triangle++) {
      if (visit(triangles, triangle * TRIANGLE_FLOATS)) found = true;
    }
  }
  return found;
}

function gapTo(bounds: Float32Array, at: number, point: Vec3): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const below = bounds[at + axis] - point[axis], above = point[axis] - bounds[at + axis + 3];
    if (below > 0) sum += below;
    else if (above > 0) sum += above;
  }
  return sum;
}

/** Two tests at once: the distance to the box around the whole path suits a short move, and slabs a long one. */
function mayTouch(bounds: Float32Array, at: number, probe: Probe): boolean {
  const reach = probe.radius + MARGIN;
  let gapSquared = 0, enter = 0, leave = probe.limit;
  for (let axis = 0; axis < 3; axis++) {
    const low = bounds[at + axis] - probe.origin[axis] - (axis === 1 ? probe.span : 0);
    const high = bounds[at + axis + 3] - probe.origin[axis];
    const travel = probe.travel[axis], end = travel * probe.limit;
    const ahead = travel > 0 ? low - end : low, behind = travel > 0 ? -high : end - high;
    const gap = ahead > behind ? ahead : behind;
    if (gap > 0) {
      gapSquared += gap * gap;
      if (gapSquared > reach * reach) return false;
    }
    if (travel > -reach && travel < reach) continue;
    const near = (travel > 0 ? low - reach : high + reach) / travel;
    const far = (travel > 0 ? high + reach : low - reach) / travel;
    if (near > enter) enter = near;
    if (far < leave) leave = far;
  }
  return enter <= leave;
}
