// Foot planting: reads where the animation has the feet, settles where they really go, and bends the legs to suit.
import { BODY, PLANE_LENGTH } from "../../../protocol/request_layout.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import type { Anatomy, Leg } from "../anatomy.ts";
import type { Playback } from "../evaluate.ts";
import { clamp, mix } from "../scalars.ts";
import { Spring } from "../spring.ts";
import type { Motion, Stride } from "../stride.ts";
import {
  about,
  add,
  after,
  arcBetween,
  copy,
  cross,
  inverse,
  length,
  normalize,
  rotate,
  type Rotation,
  rotation,
  set,
  subtract,
  UP,
  type Vector,
  vector,
} from "../vectors.ts";
import { Foot, type FootCue } from "./foot.ts";
import { type LimbGoal, solveLimb } from "./limb.ts";
import { directionOf, positionOf } from "./posture.ts";
import { Terrain } from "./terrain.ts";

/** Seconds: planting fades in and out, the pelvis follows the ground, and the rate of climb is averaged. */
const FADE_RESPONSE = 0.12, PELVIS_RESPONSE = 0.22, CLIMB_RESPONSE = 0.22;
/** In leg lengths: how far the pelvis sinks for a stride twice the clip's, and the most that it moves in all. */
const STRIDE_CROUCH = 0.16, PELVIS_TRAVEL = 0.5;
/** Metres a second. */
const RUNNING_SPEED = 4.5;
/** How much of a locked foot's turn its knee shares. */
const KNEE_FOLLOW = 0.6;
/** Metres by which a leg may fail to reach its planted toe before it gives it up. */
const OUT_OF_REACH = 0.012;

const [hip, thigh, ankle, toe, reached, bend] = Array.from({ length: 6 }, () => vector());
const footTurn = rotation(), yaw = rotation();
const goal: LimbGoal = { end: vector(), rotation: footTurn, bend, swivel: 0.0 };

class Side {
  readonly foot = new Foot();
  readonly terrain = new Terrain();
  readonly cue: FootCue = { toe: vector(), lowest: 0.0, mayTouch: false, gait: 0.0, weight: 0.0 };
  /** From the toe to the ankle, as animated. */
  readonly instep = vector();
  /** By how much the leg fell short of its toe in the last frame. */
  shortfall = 0.0;

  constructor(readonly leg: Leg) {}
}

export class Legs {
  readonly #sides: Side[];
  readonly #weight = new Spring();
  readonly #pelvis = new Spring();
  #wasGrounded = false;
  #twist = 0.0;

  constructor(readonly skeleton: Skeleton, readonly anatomy: Anatomy) {
    this.#sides = anatomy.legs.map((leg) => new Side(leg));
  }

  footfalls(side: number): number {
    return this.#sides[side].foot.footfalls;
  }

  /** Places the feet, from the globals as animated. Returns how far the pelvis must rise for them. */
  place(packet: Float64Array, at: number, motion: Motion, { footing, stride }: Playback): number {
    const grounded = packet[at + BODY.grounded] === 1;
    const isPlanting = grounded && footing.planted > 0.5;
    const stayedOnGround = grounded && this.#wasGrounded;
    const weight = this.#weight.follow(isPlanting ? 1 : 0, FADE_RESPONSE, motion.seconds);
    const turn = motion.turn + stride.twist.value - this.#twist;
    this.#wasGrounded = grounded;
    this.#twist = stride.twist.value;

    for (let index = 0; index < 2; index++) {
      const side = this.#sides[index];
      const { cue, foot } = side;
      this.#readCue(side, stride);
      cue.mayTouch = isPlanting && (index === 0 ? footing.left : footing.right) > 0.5;
      cue.gait = footing.gait;
      cue.weight = weight;
      foot.update(cue, this.#sides[1 - index].foot, motion, turn);
      const plane = grounded ? at + BODY.ground + index * PLANE_LENGTH : -1;
      side.terrain.follow(packet, plane, foot.toe, motion, stayedOnGround);
    }
    return this.#movePelvis(motion, stayedOnGround, footing.gait, stride);
  }

  /** Bends each leg to its foot, once the pelvis has been moved. `lean` is how the whole body was tilted. */
  solve(lean: Rotation): void {
    for (let index = 0; index < 2; index++) {
      const side = this.#sides[index];
      const { leg, foot, terrain } = side;
      after(footTurn, arcBetween(footTurn, UP, terrain.normal), about(yaw, UP, foot.yaw));
      set(toe, foot.toe[0], foot.toe[1] + leg.toeHeight + terrain.height, foot.toe[2]);
      add(ankle, toe, rotate(ankle, side.instep, footTurn));
      copy(goal.end, ankle);
      after(footTurn, footTurn, inverse(yaw, lean));

      subtract(
        thigh,
        positionOf(thigh, this.skeleton, leg.knee),
        positionOf(hip, this.skeleton, leg.hip),
      );
      normalize(bend, cross(bend, thigh, directionOf(bend, this.skeleton, leg.hip, leg.hinge)));
      // The leg's line points down, so a turn to the left is a negative swivel.
      goal.swivel = -KNEE_FOLLOW * foot.yaw;
      solveLimb(this.skeleton, leg.hip, leg.knee, leg.ankle, goal);
      this.#checkReach(side, subtract(reached, goal.end, ankle));
    }
  }

  #readCue({ leg, cue, instep }: Side, stride: Stride): void {
    positionOf(hip, this.skeleton, leg.hip);
    positionOf(ankle, this.skeleton, leg.ankle);
    positionOf(cue.toe, this.skeleton, leg.toe);
    subtract(instep, ankle, cue.toe);
    cue.toe[1] -= leg.toeHeight;
    cue.lowest = Math.min(cue.toe[1], ankle[1] - leg.ankleHeight);

    const x = Math.sin(stride.axis.value), z = Math.cos(stride.axis.value);
    const stretch = ((ankle[0] - hip[0]) * x + (ankle[2] - hip[2]) * z) * (stride.scale.value - 1);
    cue.toe[0] += stretch * x;
    cue.toe[2] += stretch * z;
  }

  /** A leg that falls ever shorter of its toe is being dragged, so it lets go. */
  #checkReach(side: Side, miss: Vector): void {
    const shortfall = length(miss);
    const isDragged = side.foot.lift === 0 && shortfall > OUT_OF_REACH && shortfall > side.shortfall;
    if (side.foot.planted && isDragged) side.foot.release(side.cue.toe);
    side.shortfall = shortfall;
  }

  #movePelvis(motion: Motion, stayedOnGround: boolean, gait: number, stride: Stride): number {
    const { seconds } = motion;
    const { legLength } = this.anatomy;
    // The pelvis keeps the average rate of climb, and takes none of the capsule's steps.
    const rise = stayedOnGround && seconds > 0 ? motion.y : 0;
    const climb = stride.climb.follow(rise === 0 ? 0 : rise / seconds, CLIMB_RESPONSE, seconds);
    if (stayedOnGround) this.#pelvis.value += climb * seconds - rise;

    const left = this.#sides[0].terrain.height, right = this.#sides[1].terrain.height;
    // Standing, he sinks to the lower foot. Running, that foot is already leaving.
    const pace = seconds > 0
      ? Math.sqrt(motion.x * motion.x + motion.z * motion.z) / seconds / RUNNING_SPEED
      : 0;
    const ground = mix(Math.min(left, right), (left + right) / 2, gait * Math.min(pace, 1));
    const crouch = STRIDE_CROUCH * legLength * Math.max(stride.scale.value - 1, 0);
    const limit = PELVIS_TRAVEL * legLength;
    this.#pelvis.follow(ground - crouch, PELVIS_RESPONSE, seconds);
    return this.#pelvis.value = clamp(this.#pelvis.value, -limit, limit);
  }
}
