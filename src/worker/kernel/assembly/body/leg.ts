// One leg: reads where the animation has its foot, settles where the foot really goes, and bends to suit.
import { add, all, mix, sub } from "../lanes";
import { LEFT, UP, V } from "../points";
import { Brief, FootBrief } from "./brief";
import { Foot } from "./foot";
import { comfortableLength } from "./limb";
import { bytesOf, endOf } from "../parts";
import { LegPlan } from "./plan";
import { ease, greater, lerp, lesser } from "../scalars";
import { Terrain } from "./terrain";

/** How much of a locked foot's turn its knee shares. */
const KNEE_FOLLOW: f32 = 0.6;
/** Metres by which a leg may fall short of its planted toe: in a gait, and standing, when the pelvis will sink to help. */
const OUT_OF_STRIDE: f32 = 0.012, OUT_OF_REACH: f32 = 0.08;
/** A foot pivots for an ankle that misses by these metres, and makes up at most this share of its own length. */
const UNSEEN: f32 = 0.002, WIDEST_PIVOT: f32 = 0.5;
/** In leg lengths: how near the hip an ankle may be taken. One that is animated near it may go to this share of the way. */
const TIGHTEST_FOLD: f32 = 0.45, FURTHER_FOLD: f32 = 0.8;
/** The ankle of a leg that is animated this long may instead pass the hip to one side. */
const UNTUCKED: f32 = 0.85;
/** Metres that a tumbling foot may cut into the ground, for each that it trails by: stairs would rattle it. */
const TRAILING_DIP: f32 = 2;
/** Metres that a foot juts beyond its joints, and the m/s at which a wall moves it. */
const FOOT_OVERHANG: f32 = 0.11, PUSH_SPEED: f32 = 6;
/** Radians that the heel rises, for each metre that a step on the spot lifts the toe. */
const HEEL_LIFT: f32 = 7;

export const LEG_BYTES = bytesOf<Leg>() + bytesOf<Foot>() + bytesOf<Terrain>();

@unmanaged
export class Leg {
  /** From the toe to the ankle, as animated. */
  private instep: v128;
  /** Where the ankle is to go, and how the foot is to be turned from its animation. */
  private goal: v128;
  private turn: v128;
  /** How far a wall has the foot from its animation. */
  private push: v128;
  /** The most that the pelvis may rise, which is often negative, for the leg to reach without straining. */
  headroom: f32;
  /** By how much it fell short in the last frame. */
  private shortfall: f32;

  get foot(): Foot {
    return changetype<Foot>(endOf(this));
  }

  get terrain(): Terrain {
    return changetype<Terrain>(endOf(this.foot));
  }

  /**
   * Tells the foot where it is animated, with the stride stretched along `axis` and then moved by `offset`. It returns
   * the height of the toe or the heel, whichever is nearer to flat.
   */
  read(plan: LegPlan, axis: v128, stretch: f32, offset: v128): f32 {
    const ankle = plan.limb.tip.position, joint = plan.toe.position;
    const toe = V.addScaled(joint, UP, -plan.toeHeight);
    const ahead = V.x(V.dot(sub(ankle, plan.limb.top.position), axis));
    this.instep = sub(ankle, joint);
    this.foot.animated = add(V.addScaled(toe, axis, stretch * ahead), offset);
    return lesser(V.y(toe), V.y(ankle) - plan.ankleHeight);
  }

  /** Moves the animated toe, until it and the heel are clear of the wall. */
  keepOffWall(brief: FootBrief, seconds: f32): void {
    const normal = brief.wall, toe = this.foot.animated;
    const room = brief.wallDistance + V.x(V.dot(normal, toe)) + lesser(V.x(V.dot(normal, this.instep)), 0);
    // A wall is found, and lost, all at once.
    const gap = sub(V.scale(normal, greater(FOOT_OVERHANG - room, 0)), this.push);
    this.push = V.addScaled(this.push, gap, lesser(PUSH_SPEED * seconds / V.length(gap), 1));
    this.foot.animated = add(toe, this.push);
  }

  /** Puts the ankle over the toe, once the foot and its terrain have been updated. */
  aim(plan: LegPlan): void {
    const foot = this.foot, hip = plan.limb.top.position;
    const flat = V.after(V.arcBetween(UP, this.terrain.normal), V.about(UP, foot.yaw));
    this.turn = V.after(flat, V.about(LEFT, HEEL_LIFT * foot.stepHeight));
    const toe = V.addScaled(foot.toe, UP, plan.toeHeight + this.terrain.height);
    this.goal = add(toe, V.rotate(this.instep, this.turn));

    const reach = comfortableLength(V.length(sub(hip, plan.limb.tip.position)), plan.length);
    const span = sub(hip, this.goal), spread = V.levelLength(span);
    this.headroom = sqrt(greater(reach * reach - spread * spread, 0)) - V.y(span);
  }

  /**
   * Bends the leg, once the pelvis has been moved. `lean` is how the whole body was tilted, which the foot is not.
   * By `tumble`, from 0 to 1, the ankle stays where the body carries it, unless that is underground.
   */
  solve(plan: LegPlan, brief: Brief, lean: v128, tumble: f32): void {
    const foot = this.foot, limb = plan.limb, hip = limb.top.position, ankle = limb.tip.position;
    const carried = mix(this.goal, ankle, all(tumble));
    const lowest = V.y(this.goal) - V.y(foot.toe) + tumble * TRAILING_DIP * lesser(V.z(ankle), 0);
    const wanted = V.withY(carried, greater(V.y(carried), lowest));
    const animated = V.length(sub(ankle, hip)), line = V.scale(sub(ankle, hip), 1 / animated);
    const unfold = V.scale(line, unfolding(sub(wanted, hip), line, animated, plan.length));
    // It fades where a folded leg's line comes round to its hinge, and says nothing of which way the knee goes.
    const bend = V.cross(line, limb.top.directionOf(plan.hinge));
    // The leg's line points down, so a turn to the left is a negative swivel.
    const goal = add(wanted, unfold), swivel = -KNEE_FOLLOW * foot.yaw;
    const reached = limb.solve(goal, V.after(this.turn, V.inverse(lean)), bend, swivel, foot.lift);
    pivotFoot(plan, sub(V.scale(sub(goal, reached), 1 - foot.lift), unfold));

    // A leg that falls ever shorter of its toe is being dragged, so it lets go.
    const shortfall = V.length(sub(reached, goal));
    const allowed = lerp(OUT_OF_REACH, OUT_OF_STRIDE, lesser(4 * brief.gait + brief.matched, 1));
    if (foot.planted && foot.lift === 0 && shortfall > greater(allowed, this.shortfall)) foot.release();
    this.shortfall = shortfall;
  }
}

/**
 * An ankle that passed close by the hip, as the ground can push a tucked one, would swing the knee right round. These
 * are the metres that a `goal`, from the hip, must move along `line`, which points to the ankle `animated` metres away.
 */
function unfolding(goal: v128, line: v128, animated: f32, fullLength: f32): f32 {
  const along = V.x(V.dot(goal, line)), nearest = lesser(TIGHTEST_FOLD * fullLength, FURTHER_FOLD * animated);
  if (along >= nearest) return 0;
  const room = V.length(V.across(goal, line)) *
    ease((animated / fullLength - TIGHTEST_FOLD) / (UNTUCKED - TIGHTEST_FOLD));
  return greater(nearest - room - along, 0);
}

/** Turns the foot to take its toe toward where it would be if the ankle had not missed, so that the heel gives. */
function pivotFoot(plan: LegPlan, miss: v128): void {
  const size = V.length(miss), ankle = plan.limb.tip;
  if (size <= UNSEEN) return;
  const foot = sub(plan.toe.position, ankle.position);
  ankle.turn(V.arcBetween(foot, V.addScaled(foot, miss, lesser(WIDEST_PIVOT * V.length(foot) / size, 1))));
}
