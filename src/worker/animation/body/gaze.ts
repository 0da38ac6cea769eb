import { RADIANS } from "../../../math/angles.ts";
import { clamp, ease } from "../../../math/scalars.ts";
import type { Humanoid } from "../../../protocol/hero.ts";
import { BODY } from "../../../protocol/request_layout.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { type Elapsed, Spring } from "../../../math/spring.ts";
import * as v from "../../../math/frame_vectors.ts";
import { positionOf, turnJoint } from "./posture.ts";

const WIDEST = 60 * RADIANS, STEEPEST = 25 * RADIANS;
/** The head gives up on a target as it passes from the first of these angles to the second, behind the shoulder. */
const GLIMPSED = 90 * RADIANS, HIDDEN = 130 * RADIANS;
const RESPONSE = 0.35;

const head = v.vector();
const turn = v.rotation(), nod = v.rotation();
const RIGHT = v.vector(-1, 0, 0);

/** Turns the neck and head toward a point, within limits. */
export class Gaze {
  readonly #yaw = new Spring();
  readonly #pitch = new Spring();

  constructor(readonly skeleton: Skeleton, readonly humanoid: Humanoid) {}

  apply(packet: Float64Array, at: number, elapsed: Elapsed): void {
    positionOf(head, this.skeleton, this.humanoid.head);
    const target = at + BODY.lookAt;
    const x = packet[target] - head[0], y = packet[target + 1] - head[1], z = packet[target + 2] - head[2];
    const bearing = Math.atan2(x, z), elevation = Math.atan2(y, Math.sqrt(x * x + z * z));
    const weight = packet[at + BODY.look] * ease((HIDDEN - Math.abs(bearing)) / (HIDDEN - GLIMPSED));
    const yaw = this.#yaw.follow(weight * clamp(bearing, -WIDEST, WIDEST), RESPONSE, elapsed);
    const pitch = this.#pitch.follow(weight * clamp(elevation, -STEEPEST, STEEPEST), RESPONSE, elapsed);
    if (yaw === 0 && pitch === 0) return;

    const { neck = this.humanoid.head } = this.humanoid;
    v.after(turn, v.about(turn, v.UP, yaw / 2), v.about(nod, RIGHT, pitch / 2));
    turnJoint(this.skeleton, neck, turn);
    turnJoint(this.skeleton, this.humanoid.head, turn);
  }
}
