// One leg: reads where the animation has its foot, settles where the foot really goes, and bends to suit.
import { ease, mix } from "../../../math/scalars.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import type { Leg } from "../../model/ready_model.ts";
import type { Motion } from "../motion.ts";
import type { Stride } from "../stride.ts";
import { Foot, type FootCue } from "./foot.ts";
import { comfortableLength } from "./limb.ts";
import { directionOf, positionOf, turnJoint } from "./posture.ts";
import { Terrain } from "./terrain.ts";
import type { LegPlan } from "./leg_plan.ts";
import * as v from "../../../math/frame_vectors.ts";

/** How much of a locked foot's turn its knee shares. */
const KNEE_FOLLOW = 0.6;
/** Metres by which a leg may fall short of its planted toe: in a gait, and standing, when the pelvis will sink to help. */
const OUT_OF_STRIDE = 0.012, OUT_OF_REACH = 0.08;
/** A foot pivots for an ankle that misses by these metres, and makes up at most this share of its own length. */
const UNSEEN = 0.002, WIDEST_PIVOT = 0.5;
/** In leg lengths: how near the hip an ankle may be taken. One that is animated near it may go to this share of the way. */
const TIGHTEST_FOLD = 0.45, FURTHER_FOLD = 0.8;
/** The ankle of a leg that is animated this long may instead pass the hip to one side. */
const UNTUCKED = 0.85;
/** Metres that a tumbling foot may cut into the ground, for each that it trails by: stairs would rattle it. */
const TRAILING_DIP = 2;
/** Metres that a foot juts beyond its joints, and the m/s at which a wall moves it. */
const FOOT_OVERHANG = 0.11, PUSH_SPEED = 6;
/** Radians that the heel rises, for each metre that a step on the spot lifts the toe. */
const HEEL_LIFT = 7;

const hip = v.vector(), ankle = v.vector(), span = v.vector(), line = v.vector();
const turn = v.rotation();
const LEFT = v.vector(1, 0, 0);

export class PlantedLeg {
  readonly foot: Foot;
  readonly terrain: Terrain = new Terrain();
  readonly leg: Leg;
  readonly cue: FootCue;
  /** The most that the pelvis may rise, which is often negative, for the leg to reach without straining. */
  headroom = 0.0;
  readonly #plan: LegPlan;
  /** How far a wall has the foot from its animation. */
  readonly #push = v.vector();
  /** By how much it fell short in the last frame. */
  #shortfall = 0.0;

  constructor(readonly skeleton: Skeleton, plan: LegPlan, readonly fullLength: number) {
    this.#plan = plan;
    this.foot = new Foot(fullLength);
    this.leg = plan.leg;
    this.cue = this.#plan.cue;
  }

  /** Fills in the cue's toe from the globals as animated, with the stride stretched and then moved by `offset`. */
  readCue(stride: Stride, offset: v.Vector): void {
    const { skeleton, leg, cue } = this;
    positionOf(hip, skeleton, leg.hip);
    positionOf(ankle, skeleton, leg.ankle);
    v.subtract(this.#plan.instep, ankle, positionOf(cue.toe, skeleton, leg.toe));
    cue.toe[1] -= leg.toeHeight;
    cue.lowest = Math.min(cue.toe[1], ankle[1] - leg.ankleHeight);

    const x = Math.sin(stride.axis.value), z = Math.cos(stride.axis.value);
    const stretch = ((ankle[0] - hip[0]) * x + (ankle[2] - hip[2]) * z) * (stride.scale.value - 1);
    cue.toe[0] += stretch * x;
    cue.toe[2] += stretch * z;
    v.add(cue.toe, cue.toe, offset);
  }

  /** Moves the cue's toe, until it and the heel are clear of the wall that `wall` indexes in the request. */
  keepOffWall(packet: Float64Array, wall: number, motion: Motion): void {
    const { toe } = this.cue, { instep } = this.#plan, push = this.#push;
    const x = packet[wall], z = packet[wall + 1];
    const room = packet[wall + 2] + x * toe[0] + z * toe[2] + Math.min(x * instep[0] + z * instep[2], 0);
    const depth = Math.max(FOOT_OVERHANG - room, 0);
    // A wall is found, and lost, all at once.
    v.subtract(span, v.set(span, depth * x, 0, depth * z), push);
    v.addScaled(push, push, span, Math.min(PUSH_SPEED * motion.seconds / (v.length(span) || 1), 1));
    v.add(toe, toe, push);
  }

  /** Puts the ankle over the toe, once the foot and its terrain have been updated. */
  aim(): void {
    const { skeleton, leg, foot, terrain } = this, { end } = this.#plan.goal;
    v.after(
      this.#plan.turn,
      v.arcBetween(this.#plan.turn, v.UP, terrain.normal(span)),
      v.about(turn, v.UP, foot.yaw),
    );
    v.after(this.#plan.turn, this.#plan.turn, v.about(turn, LEFT, HEEL_LIFT * foot.stepHeight));
    v.add(end, foot.toe, v.rotate(end, this.#plan.instep, this.#plan.turn));
    end[1] += leg.toeHeight + terrain.height.value;

    positionOf(hip, skeleton, leg.hip);
    const animated = v.length(v.subtract(span, hip, positionOf(ankle, skeleton, leg.ankle)));
    const reach = comfortableLength(animated, this.fullLength);
    v.subtract(span, hip, end);
    this.headroom = Math.sqrt(Math.max(reach * reach - span[0] * span[0] - span[2] * span[2], 0)) - span[1];
  }

  /**
   * Bends the leg, once the pelvis has been moved. `lean` is how the whole body was tilted, which the foot is not.
   * By `tumble`, from 0 to 1, the ankle stays where the body carries it, unless that is underground.
   */
  solve(lean: v.Rotation, tumble: number): void {
    const { skeleton, leg, foot } = this;
    const { limb, goal } = this.#plan, { bend } = goal;
    v.after(goal.rotation, this.#plan.turn, v.inverse(turn, lean));
    const onGround = goal.end[1] - foot.toe[1];
    v.lerp(goal.end, goal.end, positionOf(ankle, skeleton, leg.ankle), tumble);
    goal.end[1] = Math.max(goal.end[1], onGround + tumble * TRAILING_DIP * Math.min(ankle[2], 0));
    v.subtract(span, ankle, positionOf(hip, skeleton, leg.hip));
    const animated = v.length(span);
    v.scale(line, span, 1 / (animated || 1));
    const unfold = unfolding(goal.end, animated, this.fullLength);
    v.addScaled(goal.end, goal.end, line, unfold);
    // It fades where a folded leg's line comes round to its hinge, and says nothing of which way the knee goes.
    v.cross(bend, line, directionOf(bend, skeleton, leg.hip, leg.hinge));
    // The leg's line points down, so a turn to the left is a negative swivel.
    goal.swivel = -KNEE_FOLLOW * foot.yaw;
    goal.slack = foot.lift;
    limb.solve(goal);

    // A leg that falls ever shorter of its toe is being dragged, so it lets go.
    const shortfall = v.length(v.subtract(span, goal.end, limb.reached));
    v.addScaled(ankle, v.scale(ankle, span, 1 - foot.lift), line, -unfold);
    if (v.length(ankle) > UNSEEN) this.#pivot(ankle);
    const allowed = mix(OUT_OF_REACH, OUT_OF_STRIDE, Math.min(4 * this.cue.gait + this.cue.matched, 1));
    if (foot.planted && foot.lift === 0 && shortfall > Math.max(allowed, this.#shortfall)) {
      foot.release(this.cue.toe);
    }
    this.#shortfall = shortfall;
  }

  /** Turns the foot to take its toe toward where it would be if the ankle had not missed, so that the heel gives. */
  #pivot(miss: v.Vector): void {
    const { skeleton, leg } = this;
    v.subtract(span, positionOf(span, skeleton, leg.toe), this.#plan.limb.reached);
    v.addScaled(miss, span, miss, Math.min(WIDEST_PIVOT * v.length(span) / v.length(miss), 1));
    turnJoint(skeleton, leg.ankle, v.arcBetween(turn, span, miss));
  }
}

/**
 * An ankle that passed close by `hip`, as the ground can push a tucked one, would swing the knee right round. These
 * are the metres that `end` must move along `line`, which points to the animated ankle, `animated` metres away.
 */
function unfolding(end: v.Vector, animated: number, fullLength: number): number {
  const along = v.dot(v.subtract(ankle, end, hip), line);
  const nearest = Math.min(TIGHTEST_FOLD * fullLength, FURTHER_FOLD * animated);
  if (along >= nearest) return 0;
  const aside = v.length(v.addScaled(ankle, ankle, line, -along));
  const room = aside * ease((animated / fullLength - TIGHTEST_FOLD) / (UNTUCKED - TIGHTEST_FOLD));
  return Math.max(nearest - room - along, 0);
}
