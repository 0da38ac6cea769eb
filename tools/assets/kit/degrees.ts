// The art is authored in degrees.
import { RADIANS } from "../../../src/math/angles.ts";
import {
  about,
  compose,
  FORWARD,
  LEFT,
  type Quat,
  unit,
  UP,
  type Vec3,
} from "../../../src/math/expressions.ts";

export const sin = (degrees: number): number => Math.sin(degrees * RADIANS);
export const cos = (degrees: number): number => Math.cos(degrees * RADIANS);
export const degreesAbout = (axis: Vec3, degrees: number): Quat => about(unit(axis), degrees * RADIANS);

/** Roll about Z, then pitch about X, then yaw about Y. */
export function euler([pitch, yaw, roll]: Vec3): Quat {
  return compose(degreesAbout(UP, yaw), degreesAbout(LEFT, pitch), degreesAbout(FORWARD, roll));
}
