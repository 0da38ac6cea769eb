// Distances and bearings on the ground plan.
import type { ReadonlyVec3 } from "gl-matrix";
import { wrapAngle } from "../../math/angles.ts";
import type { Placement } from "../../math/placement.ts";

export function levelDistance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  const x = b[0] - a[0], z = b[2] - a[2];
  return Math.sqrt(x * x + z * z);
}

export function heightApart(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return Math.abs(b[1] - a[1]);
}

/** The yaw that faces from one point to another. */
export function bearing(from: ReadonlyVec3, to: ReadonlyVec3): number {
  return Math.atan2(to[0] - from[0], to[2] - from[2]);
}

/** The radians that `viewer` must turn to its left to face `point`. */
export function turnTo(viewer: Placement, point: ReadonlyVec3): number {
  return wrapAngle(bearing(viewer.position, point) - viewer.yaw);
}
