// The gait phase that suits where the feet are, so that a gait takes over from anything else on the right foot.
import { sub } from "../lanes";
import { V } from "../points";
import { Foot } from "./foot";

/** In leg lengths, for a run: one cycle, how far one foot gets ahead of the other, and how far above it. */
const CYCLE: f32 = 3.4, LEAD: f32 = 1.1, LIFT: f32 = 0.38;
/** The trailing foot is the higher, by this much of the distance between them. */
const TRAILING_RISE: f32 = 0.2;

export function footPhase(left: Foot, right: Foot, move: v128, legLength: f32): f32 {
  const way = V.levelLength(move) > 0 ? V.unit(V.withY(move, 0)) : V.of(0, 0, 1),
    apart = sub(left.toe, right.toe);
  const leftAhead = V.x(V.dot(left.toe, way)) / legLength,
    rightAhead = V.x(V.dot(right.toe, way)) / legLength;
  if (!left.planted && !right.planted) {
    const lead = leftAhead - rightAhead, lift = -V.y(apart) / legLength - TRAILING_RISE * lead;
    return Mathf.atan2(-lead / LEAD, lift / LIFT) / (Mathf.PI * 2);
  }
  // With both down, he pushes off the one that is further forward, or further from the side that he goes to.
  const onLeft = left.planted && (!right.planted || V.z(apart) * V.z(way) > V.x(apart) * V.x(way));
  return onLeft ? -leftAhead / CYCLE : 0.5 - rightAhead / CYCLE;
}
