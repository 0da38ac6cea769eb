import { clamp } from "../math/scalars.ts";
import type { Vec3 } from "../math/vector.ts";
import { RADIANS } from "../math/angles.ts";

/** Which way a camera looks, in radians. At zero it looks along +Z; yaw grows to the left and pitch upward. */
export interface ViewAngles {
  yaw: number;
  pitch: number;
}

/** Right and forward, or right and up. */
export type Pair = readonly [number, number];

/** Turns a view by degrees to the right and up, keeping its pitch within a range of degrees. */
export function turnView(view: ViewAngles, right: number, up: number, pitchRange: Pair): void {
  if (!Number.isFinite(right + up)) return;
  view.yaw -= right * RADIANS;
  view.pitch = clamp(view.pitch + up * RADIANS, pitchRange[0] * RADIANS, pitchRange[1] * RADIANS);
}

/** The unit vector along which a view looks. */
export function viewForward(out: Vec3, { yaw, pitch }: ViewAngles): Vec3 {
  out[0] = Math.sin(yaw) * Math.cos(pitch);
  out[1] = Math.sin(pitch);
  out[2] = Math.cos(yaw) * Math.cos(pitch);
  return out;
}

/** The `move` of an Intent that goes along the world's (x, z), for AI. The length is kept. */
export function moveAlong(out: [number, number], view: ViewAngles, x: number, z: number): [number, number] {
  const sin = Math.sin(view.yaw), cos = Math.cos(view.yaw);
  out[0] = z * sin - x * cos;
  out[1] = x * sin + z * cos;
  return out;
}
