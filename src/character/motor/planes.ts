import { type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";

/** The unit normals of the surfaces that one move has run into. */
export interface Planes {
  readonly normals: Vec3[];
  count: number;
}

const candidate: Vec3 = [0, 0, 0];
const nearest: Vec3 = [0, 0, 0];

export function createPlanes(): Planes {
  return { normals: [], count: 0 };
}

export function addPlane(planes: Planes, x: number, y: number, z: number): void {
  const normal = planes.normals[planes.count++] ??= [0, 0, 0];
  vec3.normalize(normal, vec3.set(normal, x, y, z));
}

/**
 * Writes the vector nearest to `wanted` that enters none of the planes: itself, a slide along one of them or along
 * the crease of two, or zero. Solving for all of them at once is what keeps a body from shaking in a corner.
 */
export function clipToPlanes(out: Vec3, wanted: ReadonlyVec3, planes: Planes): void {
  if (entersNone(wanted, planes)) return void vec3.copy(out, wanted);
  vec3.zero(nearest);
  for (let first = 0; first < planes.count; first++) {
    const normal = planes.normals[first];
    vec3.scaleAndAdd(candidate, wanted, normal, -vec3.dot(wanted, normal));
    keepIfBetter(planes);
    for (let second = 0; second < first; second++) {
      const size = vec3.squaredLength(vec3.cross(candidate, normal, planes.normals[second]));
      if (size < 1e-16) continue;
      vec3.scale(candidate, candidate, vec3.dot(wanted, candidate) / size);
      keepIfBetter(planes);
    }
  }
  vec3.copy(out, nearest);
}

/** Of projections of one vector, the longest is the nearest. */
function keepIfBetter(planes: Planes): void {
  if (vec3.squaredLength(candidate) > vec3.squaredLength(nearest) && entersNone(candidate, planes)) {
    vec3.copy(nearest, candidate);
  }
}

function entersNone(vector: ReadonlyVec3, planes: Planes): boolean {
  for (let index = 0; index < planes.count; index++) {
    if (vec3.dot(vector, planes.normals[index]) < -1e-11) return false;
  }
  return true;
}
