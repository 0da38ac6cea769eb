import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { rotateY, type Vec3 } from "./vector.ts";

/** Where something stands, and how far it is turned from facing +Z, in radians. */
export interface Placement {
  readonly position: Vec3;
  yaw: number;
}

export function createPlacement(position: ReadonlyVec3 = [0, 0, 0], yaw = 0): Placement {
  return { position: [position[0], position[1], position[2]], yaw };
}

export function copyPlacement(out: Placement, from: Placement): void {
  vec3.copy(out.position, from.position);
  out.yaw = from.yaw;
}

export function toLocal(out: Vec3, frame: Placement, point: ReadonlyVec3): Vec3 {
  vec3.subtract(out, point, frame.position);
  return rotateY(out, out, -frame.yaw);
}

export function toWorld(out: Vec3, frame: Placement, point: ReadonlyVec3): Vec3 {
  vec3.add(out, rotateY(out, point, frame.yaw), frame.position);
  return out;
}

/** Where a character or a platform is drawn. A `fraction` above 1 predicts. */
export function interpolate(
  out: Placement,
  moving: Placement & { readonly previous: Placement },
  fraction: number,
): Placement {
  vec3.lerp(out.position, moving.previous.position, moving.position, fraction);
  out.yaw = moving.previous.yaw + (moving.yaw - moving.previous.yaw) * fraction;
  return out;
}
