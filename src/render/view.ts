// The camera's view of a frame. All drawing is in eye-relative space: the world's axes, with the camera at
// the origin. That keeps 32-bit floats precise however far the camera is from the world's origin.
import { RADIANS } from "../math/angles.ts";
import { mat4, vec3 } from "gl-matrix";
import type { FrameCamera } from "./frame.ts";

export interface View {
  /** The camera's place in the world. */
  readonly origin: [number, number, number];
  readonly right: vec3;
  readonly up: vec3;
  readonly forward: vec3;
  /** The tangents of half the field of view. */
  slopeX: number;
  slopeY: number;
  far: number;
  /** How many pixels a metre covers, one metre away. */
  focalLength: number;
  /** From eye-relative space to clip space. */
  readonly toClip: mat4;
}

const projection = mat4.create();

export function createView(): View {
  return {
    origin: [0, 0, 0],
    right: vec3.create(),
    up: vec3.create(),
    forward: vec3.create(),
    slopeX: 1,
    slopeY: 1,
    far: 1,
    focalLength: 1,
    toClip: mat4.create(),
  };
}

export function aimView(view: View, camera: FrameCamera, aspect: number, heightInPixels: number): void {
  const turn = mat4.copy(view.toClip, camera.view);
  turn[12] = turn[13] = turn[14] = 0;
  vec3.copy(view.origin, camera.position);
  vec3.set(view.right, turn[0], turn[4], turn[8]);
  vec3.set(view.up, turn[1], turn[5], turn[9]);
  vec3.set(view.forward, -turn[2], -turn[6], -turn[10]);

  const fieldOfView = camera.fieldOfView * RADIANS;
  view.slopeY = Math.tan(fieldOfView / 2);
  view.slopeX = view.slopeY * aspect;
  view.far = camera.far;
  view.focalLength = heightInPixels / (2 * view.slopeY);
  mat4.multiply(
    view.toClip,
    mat4.perspective(projection, fieldOfView, aspect, camera.near, camera.far),
    turn,
  );
}

/** Whether any of an eye-relative sphere may be on screen. */
export function seesSphere(view: View, x: number, y: number, z: number, radius: number): boolean {
  const { right, up, forward, slopeX, slopeY } = view;
  const depth = forward[0] * x + forward[1] * y + forward[2] * z;
  const across = Math.abs(right[0] * x + right[1] * y + right[2] * z);
  const above = Math.abs(up[0] * x + up[1] * y + up[2] * z);
  return depth + radius > 0 && depth - radius < view.far &&
    across - depth * slopeX < radius * Math.sqrt(1 + slopeX * slopeX) &&
    above - depth * slopeY < radius * Math.sqrt(1 + slopeY * slopeY);
}
