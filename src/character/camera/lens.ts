// Fits a rig to the shape of the screen. `aspect` is its width over its height.
import { RADIANS } from "../../math/angles.ts";
import type { CameraRig } from "../tuning.ts";

/** Over his shoulder, the hero stands no further than this from the middle of the screen to its side. */
const FURTHEST_ASIDE = 0.5;

/** Vertical, in degrees. */
export function fittedFieldOfView(rig: CameraRig, aspect: number): number {
  const widened = 2 * Math.atan(Math.tan(rig.leastFieldAcross * RADIANS / 2) / aspect) / RADIANS;
  return Math.max(rig.fieldOfView, widened);
}

/** How much of the swing to his shoulder there is room for, from 0 to 1. */
export function roomForShoulder(rig: CameraRig, aspect: number): number {
  if (rig.shoulder.aside === 0) return 1;
  const slopeAcross = Math.tan(fittedFieldOfView(rig, aspect) * RADIANS / 2) * aspect;
  return Math.min(Math.atan(FURTHEST_ASIDE * slopeAcross) / (rig.shoulder.aside * RADIANS), 1);
}
