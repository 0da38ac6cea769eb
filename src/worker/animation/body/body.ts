import { BODY } from "../../../protocol/request_layout.ts";
import type { Anatomy } from "../../model/ready_model.ts";
import type { PlaybackState } from "../playback_state.ts";
import type { PosableModel } from "../posable_model.ts";
import * as v from "../../../math/frame_vectors.ts";
import { Spring } from "../../../math/spring.ts";
import { Gaze } from "./gaze.ts";
import { Lean } from "./lean.ts";
import { Legs } from "./legs.ts";
import { carry, EVERY_NODE, turnJoint } from "./posture.ts";

/** How much of the hips' twist the spine undoes. The head undoes the rest. */
const SPINE_SHARE = 0.85;
/** In leg lengths: the height that the body leans about. */
const LEAN_PIVOT = 0.7;
/** How much of the feet's turn the hips share when standing, and the seconds in which they follow it. */
const HIPS_LAG = 0.8, LAG_RESPONSE = 0.15;

const ORIGIN = v.vector();
const lean = v.rotation();
const pivot = v.vector(), moved = v.vector();
const turn = v.rotation();

/** Everything that is done to a humanoid after its clips are blended. */
export class Body {
  readonly footfalls: number[] = [0, 0];
  readonly #legs: Legs;
  readonly #lean = new Lean();
  readonly #lag = new Spring();
  readonly #gaze: Gaze;

  constructor(readonly model: PosableModel, readonly anatomy: Anatomy) {
    this.#legs = new Legs(model, anatomy);
    this.#gaze = new Gaze(model.skeleton, anatomy.humanoid);
  }

  /** Changes the skeleton's globals, as the body record at `at` asks. */
  adjust(packet: Float64Array, at: number, playback: PlaybackState): void {
    const { motion, graph: { footings } } = playback;
    const { skeleton } = this.model;
    const { legLength } = this.anatomy;
    const { gait, planted } = footings.result, left = this.#legs.sides[0], right = this.#legs.sides[1];
    // Turning on the spot, the chest leads and the hips stay half with the feet.
    const lag = this.#lag.follow(
      HIPS_LAG * (1 - gait) * (left.foot.yaw + right.foot.yaw) / 2,
      LAG_RESPONSE,
      motion,
    );
    const twist = playback.stride.twist.value + lag;
    this.#twistHips(twist);

    this.#lean.update(motion, packet[at + BODY.grounded] === 1, planted * (1 - packet[at + BODY.matched]));
    this.#legs.place(packet, at, playback, twist, this.#lean);
    pivot[1] = LEAN_PIVOT * legLength;
    carry(skeleton, EVERY_NODE, this.#lean.rotation(lean), pivot, v.add(moved, pivot, this.#legs.shift));
    for (let side = 0; side < 2; side++) {
      this.#legs.sides[side].solve(lean, this.#legs.tumble.value);
      this.footfalls[side] = this.#legs.sides[side].foot.footfalls;
    }

    this.#gaze.apply(packet, at, motion);
    const reach = packet[at + BODY.reach];
    if (reach > 0) this.model.reach?.apply(reach);
  }

  /** Turns the hips toward the travel, and keeps the chest and the head forward. */
  #twistHips(twist: number): void {
    if (Math.abs(twist) < 1e-4) return;
    const { skeleton } = this.model;
    const { spine, chest = spine, head } = this.anatomy.humanoid;
    carry(skeleton, EVERY_NODE, v.about(turn, v.UP, twist), ORIGIN, ORIGIN);
    v.about(turn, v.UP, -twist * SPINE_SHARE / 2);
    turnJoint(skeleton, spine, turn);
    turnJoint(skeleton, chest, turn);
    turnJoint(skeleton, head, v.about(turn, v.UP, -twist * (1 - SPINE_SHARE)));
  }
}
