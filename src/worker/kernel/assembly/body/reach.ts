// Takes the right hand to the hilt on the back, so that the sword can change sockets without moving.
import { add, sub } from "../lanes";
import { V, ZERO } from "../points";
import { ReachPlan } from "./plan";
import { ease } from "../scalars";

/** Metres from the hilt within which the hand is pulled all the way, and beyond which it is left alone. */
const NEAR: f32 = 0.3, FAR: f32 = 0.9;
/** The cosine of half the widest angle that the hand is turned all the way through. */
const WHOLLY_TURNED: f32 = 0.8;

export function reachForHilt(plan: ReachPlan, weight: f32): void {
  const back = plan.back, hand = plan.hand;
  // The turn that lays the hand's blade on the back's, and then rolls one guard onto the other.
  const blade = back.bone.directionOf(back.blade),
    lay = V.arcBetween(hand.bone.directionOf(hand.blade), blade);
  const from = V.rotate(hand.bone.directionOf(hand.guard), lay), to = back.bone.directionOf(back.guard);
  const roll = Mathf.atan2(V.x(V.dot(V.cross(from, to), blade)), V.x(V.dot(from, to)));
  const turn = V.after(V.about(blade, roll), lay);

  const wrist = plan.arm.tip.position, fromHilt = V.rotate(sub(wrist, hand.bone.pointOf(hand.origin)), turn);
  const gap = sub(add(back.bone.pointOf(back.origin), fromHilt), wrist);
  // The clip brings the hand near, and this only closes the gap. A far pull would go through the shoulder, and
  // a turn near 180 degrees could flip to the other way round.
  const goal = V.addScaled(wrist, gap, weight * ease((FAR - V.length(gap)) / (FAR - NEAR)));
  plan.arm.solve(goal, V.partOf(turn, weight * ease(abs(V.x(V.wOf(turn))) / WHOLLY_TURNED)), ZERO, 0, 0);
}
