import { vec3 } from "gl-matrix";
import { copyPlacement, createPlacement, type Placement } from "../../math/placement.ts";
import { type Numbers, rotateY, type Vec3 } from "../../math/vector.ts";
import { STEP_SECONDS } from "../intent.ts";
import type { Motor } from "../motor/motor.ts";

const step: Vec3 = [0, 0, 0];

/** Where a character would be if no platform had ever carried it. Planted feet keep still in this frame. */
export class Odometer implements Placement {
  readonly position: Vec3 = [0, 0, 0];
  yaw = 0;
  readonly previous: Placement = createPlacement();

  /** Call it after each of the character's steps. */
  follow({ position, yaw, previous, motor }: Placement & { previous: Placement; motor: Motor }): void {
    copyPlacement(this.previous, this);
    vec3.subtract(step, position, previous.position);
    if (motor.platform) vec3.scaleAndAdd(step, step, motor.drift, -STEP_SECONDS);
    this.yaw += yaw - previous.yaw - motor.platformTurn;
    this.add(step, yaw);
  }

  /** Adds a world-space offset of a character who faces `yaw`. */
  add(offset: Numbers, yaw: number): void {
    vec3.add(this.position, this.position, rotateY(step, offset, this.yaw - yaw));
  }
}
