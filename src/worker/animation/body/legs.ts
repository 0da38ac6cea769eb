// Foot planting: both legs, and the pelvis that lets them reach.
import { clamp, mix } from "../../../math/scalars.ts";
import { BODY, PLANE_LENGTH } from "../../../protocol/request_layout.ts";
import type { Anatomy } from "../../model/ready_model.ts";
import type { Playback } from "../playback.ts";
import { Spring } from "../../../math/spring.ts";
import type { PosableModel } from "../posable_model.ts";
import { PlantedLeg } from "./planted_leg.ts";

/** Seconds: planting fades in and out, the pelvis follows the ground, and the rate of climb is averaged. */
const FADE_RESPONSE = 0.12, PELVIS_RESPONSE = 0.22, CLIMB_RESPONSE = 0.22;
/** In leg lengths: how far the pelvis sinks for a stride twice the clip's, and for a foot that is out of reach. */
const STRIDE_CROUCH = 0.16, REACH_CROUCH = 0.15;
/** In leg lengths: the most that it moves in all. */
const PELVIS_TRAVEL = 0.6;
/** Metres a second. */
const RUNNING_SPEED = 4.5;

export class Legs {
  /** Left, then right. */
  readonly sides: PlantedLeg[];
  readonly #weight = new Spring();
  readonly #pelvis = new Spring();
  #wasGrounded = false;
  #twist = 0.0;

  constructor({ skeleton, legs }: PosableModel, readonly anatomy: Anatomy) {
    this.sides = legs.map((plan) => new PlantedLeg(skeleton, plan, anatomy.legLength));
  }

  /** Places the feet, from the globals as animated. Returns how far the pelvis must rise for them. */
  place(packet: Float64Array, at: number, playback: Playback): number {
    const { motion, stride, graph: { footings: { result: footing } } } = playback;
    const grounded = packet[at + BODY.grounded] === 1;
    const isPlanting = grounded && footing.planted > 0.5;
    const stayedOnGround = grounded && this.#wasGrounded;
    this.#weight.follow(isPlanting ? 1 : 0, FADE_RESPONSE, motion);
    const turn = motion.turn + stride.twist.value - this.#twist;
    this.#wasGrounded = grounded;
    this.#twist = stride.twist.value;

    for (let index = 0; index < 2; index++) {
      const side = this.sides[index];
      const { cue, foot } = side;
      side.readCue(stride);
      cue.mayTouch = isPlanting && (index === 0 ? footing.left : footing.right) > 0.5;
      cue.gait = footing.gait;
      foot.update(cue, this.sides[1 - index].foot, motion, turn);
      const plane = grounded ? at + BODY.ground + index * PLANE_LENGTH : -1;
      side.terrain.follow(packet, plane, foot.toe, motion, stayedOnGround);
      side.aim();
    }
    return this.#movePelvis(stayedOnGround, playback);
  }

  #movePelvis(stayedOnGround: boolean, { motion, stride, graph }: Playback): number {
    const { x, y, z, seconds } = motion, { gait } = graph.footings.result;
    if (seconds <= 0) return this.#pelvis.value;
    const { legLength } = this.anatomy;
    const left = this.sides[0], right = this.sides[1];
    // It keeps the average rate of climb, and takes none of the capsule's steps.
    const climb = stride.climb.follow(stayedOnGround ? y / seconds : 0, CLIMB_RESPONSE, motion);
    if (stayedOnGround) this.#pelvis.value += climb * seconds - y;
    // The pelvis and the stride are tuned to a climb that starts from rest in each frame. Keeping it changes his steps on stairs.
    stride.climb.value = stride.climb.velocity = 0;

    // Standing, it sinks until both legs reach. Running, the lower foot is already leaving.
    const lower = Math.min(left.terrain.height.value, right.terrain.height.value);
    const reachable = clamp(Math.min(left.headroom, right.headroom), lower - REACH_CROUCH * legLength, lower);
    const pace = Math.min(Math.sqrt(x * x + z * z) / seconds / RUNNING_SPEED, 1);
    const moving = mix(lower, (left.terrain.height.value + right.terrain.height.value) / 2, pace);
    const crouch = STRIDE_CROUCH * legLength * Math.max(stride.scale.value - 1, 0);
    const target = this.#weight.value * mix(reachable, moving, gait) - crouch;
    const limit = PELVIS_TRAVEL * legLength;
    return this.#pelvis.value = clamp(this.#pelvis.follow(target, PELVIS_RESPONSE, motion), -limit, limit);
  }
}
