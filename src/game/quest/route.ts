// The way to a goal, as a line of points. It keeps no progress, so it is right again after any fall or detour.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { clamp } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import { heightApart } from "./geometry.ts";
import { type Markers, markersUnder } from "./markers.ts";

export interface Waypoint {
  readonly position: ReadonlyVec3;
  /** What it takes to get here from the point before, if more than walking: `jump` or `ride`. */
  readonly how?: string;
}

export type Route = readonly Waypoint[];

export interface Guidance {
  next: Waypoint;
  /** From the route, in metres, with height counted `HEIGHT_WEIGHT` times. */
  astray: number;
}

/** A floor above or below is further off than it looks. */
const HEIGHT_WEIGHT = 7;
/** A waypoint this near, in metres, has been reached. */
const REACHED = 1.1;
/** From further off than this, stairs and ramps must be joined at their start. */
const ON_ROUTE = 3;
/** Heights this near count as one, since stairs do not keep to the straight line between two points. */
const SAME_FLOOR = 0.7;

const nearest: Vec3 = [0, 0, 0];

/** The markers `route.<site>.<number>`, and then the goal. */
export function readRoute(markers: Markers, site: string, goal: ReadonlyVec3): Route {
  const points = markersUnder(markers, `route.${site}`).sort((a, b) =>
    Number(a.words[0]) - Number(b.words[0])
  );
  return [...points.map(({ position, words }) => ({ position, how: words[1] })), { position: goal }];
}

function weightedDistance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return Math.hypot(b[0] - a[0], Math.max(heightApart(a, b) - SAME_FLOOR, 0) * HEIGHT_WEIGHT, b[2] - a[2]);
}

function distanceToLeg(from: ReadonlyVec3, to: ReadonlyVec3, point: ReadonlyVec3): number {
  const x = to[0] - from[0], z = to[2] - from[2];
  const along = ((point[0] - from[0]) * x + (point[2] - from[2]) * z) / (x * x + z * z || 1);
  return weightedDistance(vec3.lerp(nearest, from, to, clamp(along, 0, 1)), point);
}

/** Where someone who stands at `position` should head for. */
export function followRoute(route: Route, position: ReadonlyVec3): Guidance {
  let leg = 0, astray = weightedDistance(route[0].position, position);
  for (let index = 1; index < route.length; index++) {
    const distance = distanceToLeg(route[index - 1].position, route[index].position, position);
    if (distance > astray) continue;
    leg = index;
    astray = distance;
  }
  const climbs = leg > 0 && heightApart(route[leg - 1].position, route[leg].position) > SAME_FLOOR;
  if (climbs && astray > ON_ROUTE) leg--;
  else if (leg + 1 < route.length && weightedDistance(route[leg].position, position) < REACHED) leg++;
  return { next: route[leg], astray };
}
