import type { Vector3Like } from "three";
import type { Numbers, Vec3 } from "../math/vector.ts";

/** A point as three.js has it, or as the rest of the library does. */
export type Point = Vector3Like | Numbers;

export function readPoint(out: Vec3, point: Point): Vec3 {
  if (typeof point === "object" && point !== null && "x" in point) {
    out[0] = point.x;
    out[1] = point.y;
    out[2] = point.z;
  } else for (let axis = 0; axis < 3; axis++) out[axis] = point?.[axis];
  return out;
}
