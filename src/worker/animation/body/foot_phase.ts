// The gait phase that suits where the feet are, so that a gait takes over from anything else on the right foot.
import type { Motion } from "../motion.ts";
import type { Foot } from "./foot.ts";

/** In leg lengths, for a run: one cycle, how far one foot gets ahead of the other, and how far above it. */
const CYCLE = 3.4, LEAD = 1.1, LIFT = 0.38;
/** The trailing foot is the higher, by this much of the distance between them. */
const TRAILING_RISE = 0.2;

export function phaseOfFeet(left: Foot, right: Foot, motion: Motion, legLength: number): number {
  const travel = Math.sqrt(motion.x * motion.x + motion.z * motion.z);
  const x = travel > 0 ? motion.x / travel : 0, z = travel > 0 ? motion.z / travel : 1;
  const leftAhead = (left.toe[0] * x + left.toe[2] * z) / legLength;
  const rightAhead = (right.toe[0] * x + right.toe[2] * z) / legLength;
  if (!left.planted && !right.planted) {
    const lead = leftAhead - rightAhead,
      lift = (right.toe[1] - left.toe[1]) / legLength - TRAILING_RISE * lead;
    return Math.atan2(-lead / LEAD, lift / LIFT) / (2 * Math.PI);
  }
  // With both down, he pushes off the one that is further forward, or further from the side that he goes to.
  const onLeft = left.planted &&
    (!right.planted || (left.toe[2] - right.toe[2]) * z > (left.toe[0] - right.toe[0]) * x);
  return onLeft ? -leftAhead / CYCLE : 0.5 - rightAhead / CYCLE;
}
