// Foot planting: both legs, and the pelvis that lets them reach.
import { clamp, ease, mix } from "../../../math/scalars.ts";
import { BODY, PLANE_LENGTH } from "../../../protocol/request_layout.ts";
import type { Anatomy } from "../../model/ready_model.ts";
import type { PlaybackState } from "../playback_state.ts";
import { Spring } from "../../../math/spring.ts";
import type { PosableModel } from "../posable_model.ts";
import * as v from "../../../math/frame_vectors.ts";
import type { Motion } from "../motion.ts";
import { phaseOfFeet } from "./foot_phase.ts";
import type { Lean } from "./lean.ts";
import { PlantedLeg } from "./planted_leg.ts";

/** Seconds in which planting fades in and out. */
const FADE_RESPONSE = 0.12;
/** The pelvis follows the ground, and its climb is averaged, over these seconds or these metres, whichever are sooner. */
const PELVIS_RESPONSE = 0.22, PELVIS_DISTANCE = 1;
/** In leg lengths: how far the pelvis sinks for a stride twice the clip's, and for a foot that is out of reach. */
const STRIDE_CROUCH = 0.16, REACH_CROUCH = 0.15;
/** In leg lengths: the most that it moves in all, and that a foot is raised before the pelvis must rise with it. */
const PELVIS_TRAVEL = 0.6, HIGHEST_STEP = 0.5;
/** Metres that it may move with no foot to plant. At its limit it takes every jolt of the capsule. */
const FREE_TRAVEL = 0.6;
/** Metres that a bound of twice the stride rises by: about what gravity asks of so long a flight. */
const BOUND_HEIGHT = 0.07;
/** Metres a second. */
const RUNNING_SPEED = 4.5;
/** Metres a second between which feet that are not being planted stop following the ground. */
const SHUFFLING = 2.5, TUMBLING = 5;
/** In leg lengths, for each unit of lean: how far feet are put out against it. */
const BRACE = 0.6;
/** How much of the way to the supporting foot the pelvis goes in a step on the spot, and in how many seconds. */
const SWAY = 0.3, SWAY_RESPONSE = 0.22;
/** With less of a gait than this in the pose, its phase can be moved unseen. */
const HIDDEN = 0.02;

const offset = v.vector();

export class Legs {
  /** Left, then right. */
  readonly sides: PlantedLeg[];
  /** How far the pelvis must be moved from its animation, in model space. */
  readonly shift: v.Vector = v.vector();
  /** From 0 to 1: how far the legs ignore the ground, which in a roll goes by too fast to follow. */
  readonly tumble: Spring = new Spring();
  readonly #swayX = new Spring();
  readonly #weight = new Spring();
  /** From 0 to 1: how much of the pose plants no feet. A cut changes that at once, so it is eased. */
  readonly #freedom = new Spring();
  readonly #pelvis = new Spring();
  readonly #bound = new Spring();
  #wasGrounded = false;
  #twist = 0.0;
  /** Metres a second that a slope was raising him by in the last frame. */
  #slopeClimb = 0.0;

  constructor({ skeleton, legs }: PosableModel, readonly anatomy: Anatomy) {
    this.sides = legs.map((plan) => new PlantedLeg(skeleton, plan, anatomy.legLength));
  }

  /** Places the feet, from the globals as animated and turned by `twist`, and sets `shift` for them. */
  place(packet: Float64Array, at: number, playback: PlaybackState, twist: number, lean: Lean): void {
    const { motion, stride, graph: { footings: { result: footing } } } = playback;
    const { legLength } = this.anatomy;
    const grounded = packet[at + BODY.grounded] === 1;
    const isPlanting = grounded && footing.planted > 0.5;
    const stayedOnGround = grounded && this.#wasGrounded;
    this.#weight.follow(isPlanting ? 1 : 0, FADE_RESPONSE, motion);
    this.#freedom.follow(1 - footing.planted, FADE_RESPONSE, motion);
    stride.share = 1 - packet[at + BODY.matched];
    // A clip that is matched to a turn already keeps its feet still through it.
    const turn = stride.share * motion.turn + twist - this.#twist;
    this.#wasGrounded = grounded;
    this.#twist = twist;
    const leap = BOUND_HEIGHT * stride.flight *
      this.#bound.follow(Math.min(stride.bound, 1) * footing.gait, FADE_RESPONSE, motion);
    v.set(offset, -BRACE * legLength * lean.x.value, leap, -BRACE * legLength * lean.z.value);

    for (let index = 0; index < 2; index++) {
      const side = this.sides[index];
      const { cue, foot } = side;
      side.readCue(stride, offset);
      side.keepOffWall(packet, at + BODY.walls + index * PLANE_LENGTH, motion);
      cue.mayTouch = isPlanting && (index === 0 ? footing.left : footing.right) > 0.5;
      cue.planted = 1 - this.#freedom.value;
      cue.gait = footing.gait;
      cue.matched = packet[at + BODY.matched];
      cue.swing = index === 0 ? footing.leftSwing : footing.rightSwing;
      foot.update(cue, this.sides[1 - index].foot, motion, turn);
      const plane = grounded ? at + BODY.ground + index * PLANE_LENGTH : -1;
      side.terrain.follow(packet, plane, foot, motion, stayedOnGround);
      side.aim();
    }
    const isFree = footing.gait < HIDDEN || stride.isSettingOff;
    stride.fallInWith(
      isFree ? phaseOfFeet(this.sides[0].foot, this.sides[1].foot, motion, legLength) : null,
    );
    this.#sway(motion, footing.gait);
    const rise = stayedOnGround ? slopeRise(packet, at + BODY.ground, motion) : 0;
    this.shift[1] = this.#movePelvis(stayedOnGround, rise, playback) + leap - lean.sink.value * legLength;
  }

  /** While one foot steps on the spot, the weight goes over the other. */
  #sway(motion: Motion, gait: number): void {
    const left = this.sides[0].foot, right = this.sides[1].foot;
    const share = left.isStepping === right.isStepping ? 0 : SWAY * (1 - gait) * this.#weight.value;
    const { toe } = left.isStepping ? right : left;
    this.shift[0] = this.#swayX.follow(share * toe[0], SWAY_RESPONSE, motion);
  }

  #movePelvis(stayedOnGround: boolean, rise: number, { motion, stride, graph }: PlaybackState): number {
    const { x, y, z, seconds } = motion, { gait, planted } = graph.footings.result;
    if (seconds <= 0) return this.#pelvis.value;
    const { legLength } = this.anatomy;
    const left = this.sides[0], right = this.sides[1];
    const speed = Math.sqrt(x * x + z * z) / seconds;
    const response = Math.min(PELVIS_RESPONSE, PELVIS_DISTANCE / speed);
    this.tumble.follow(
      (1 - planted) * ease((speed - SHUFFLING) / (TUMBLING - SHUFFLING)),
      FADE_RESPONSE,
      motion,
    );
    // It follows a slope at once. On stairs it keeps the average rate of climb, and takes none of the capsule's steps.
    stride.climb.value += rise / seconds - this.#slopeClimb;
    this.#slopeClimb = rise / seconds;
    const climb = stride.climb.follow(stayedOnGround ? y / seconds : 0, response, motion);
    if (stayedOnGround) this.#pelvis.value += climb * seconds - y;

    // Standing, it sinks until both legs reach. Running, the lower foot is already leaving.
    const lower = Math.min(left.terrain.height.value, right.terrain.height.value);
    const reachable = clamp(Math.min(left.headroom, right.headroom), lower - REACH_CROUCH * legLength, lower);
    const pace = Math.min(speed / RUNNING_SPEED, 1);
    const moving = mix(lower, (left.terrain.height.value + right.terrain.height.value) / 2, pace);
    const crouch = STRIDE_CROUCH * legLength * Math.max(stride.scale.value - 1, 0);
    const higher = Math.max(left.terrain.height.value, right.terrain.height.value);
    const level = Math.max(mix(reachable, moving, gait), higher - HIGHEST_STEP * legLength);
    const target = this.#weight.value * level - crouch;
    const limit = mix(PELVIS_TRAVEL * legLength, FREE_TRAVEL, this.#freedom.value);
    return this.#pelvis.value = clamp(this.#pelvis.follow(target, response, motion), -limit, limit);
  }
}

/** Metres that his travel rises on the slope that both feet's planes agree on. One alone may be a heel on a stair. */
function slopeRise(packet: Float64Array, ground: number, { x, z }: Motion): number {
  const left = packet[ground + 1] * x + packet[ground + 2] * z;
  const right = packet[ground + PLANE_LENGTH + 1] * x + packet[ground + PLANE_LENGTH + 2] * z;
  return clamp(left, Math.min(right, 0), Math.max(right, 0));
}
