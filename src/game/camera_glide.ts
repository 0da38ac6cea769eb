// The way back from the free camera to the hero's.
import { vec3 } from "gl-matrix";
import { wrapAngle } from "../math/angles.ts";
import { ease, mix } from "../math/scalars.ts";
import { createFreeCamera, type FreeCamera } from "../mod.ts";

export type Viewpoint = Pick<FreeCamera, "position" | "view" | "angles">;

export const GLIDE_SECONDS = 0.6;

export class CameraGlide {
  /** Where it has got to. */
  camera: Viewpoint;
  #seconds = 0;
  /** The goal's yaw, within half a turn of the last, so that the way round is chosen only once. */
  #goalYaw: number;

  constructor(readonly from: Viewpoint) {
    this.camera = from;
    this.#goalYaw = from.angles.yaw;
  }

  /** How much of the way is behind it, from 0 to 1. */
  get share(): number {
    return ease(this.#seconds / GLIDE_SECONDS);
  }

  /** Moves on toward `goal`, which may itself be moving. */
  advance(goal: Viewpoint, seconds: number): void {
    this.#seconds += seconds;
    this.#goalYaw += wrapAngle(goal.angles.yaw - this.#goalYaw);
    const { from, share } = this;
    const position: Viewpoint["position"] = [0, 0, 0];
    vec3.lerp(position, from.position, goal.position, share);
    const angles = {
      yaw: mix(from.angles.yaw, this.#goalYaw, share),
      pitch: mix(from.angles.pitch, goal.angles.pitch, share),
    };
    this.camera = createFreeCamera({ ...from, position, angles });
  }
}
