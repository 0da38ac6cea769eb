import type { ReadonlyVec3 } from "gl-matrix";

/** Three doubles. gl-matrix's functions take it, but its own Float32 vectors would lose millimetres at 10 km. */
export type Vec3 = [number, number, number];

/** A vector or a matrix to read, in any kind of array. */
export type Numbers = ArrayLike<number> & Iterable<number>;

/** Turns `vector` about +Y. A positive `yaw`, in radians, takes +Z toward +X. */
export function rotateY(out: Vec3, vector: ReadonlyVec3, yaw: number): Vec3 {
  const sin = Math.sin(yaw), cos = Math.cos(yaw);
  const x = vector[0], z = vector[2];
  out[0] = x * cos + z * sin;
  out[1] = vector[1];
  out[2] = z * cos - x * sin;
  return out;
}

export function horizontalLength(vector: ReadonlyVec3): number {
  return Math.sqrt(vector[0] * vector[0] + vector[2] * vector[2]);
}
