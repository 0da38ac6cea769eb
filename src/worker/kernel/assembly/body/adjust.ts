// Everything that is done to a humanoid after its clips are blended.
import { add } from "../lanes";
import { footing } from "../playback/evaluate";
import { Playback } from "../playback/playback";
import { BodyRecord } from "../playback/record";
import { UP, V } from "../points";
import { valueOf } from "../spring";
import { Body } from "./body";
import { Brief, FootBrief } from "./brief";
import { footPhase } from "./foot_phase";
import { BodyPlan } from "./plan";
import { reachForHilt } from "./reach";

/** In leg lengths: the height that the body leans about. */
const LEAN_PIVOT: f32 = 0.7;
/** With less of a gait than this in the pose, its phase can be moved unseen. */
const HIDDEN: f32 = 0.02;
/** In bytes: `FOOTFALLS` in protocol/pose_layout.ts. */
const FOOTFALLS: usize = 32;

const brief = changetype<Brief>(memory.data(offsetof<Brief>() + 2 * offsetof<FootBrief>(), 16));

/** Changes the steered nodes' globals, for the playback that has just been advanced, and writes its footfalls to `block`. */
export function adjustBody(
  block: usize,
  body: Body,
  plan: BodyPlan,
  playback: Playback,
  record: BodyRecord,
): void {
  const stride = playback.stride, legLength = plan.leftLeg.length;
  brief.read(playback.graph.record);
  brief.complete(record, footing);
  // A clip that is matched to a turn already keeps its feet still through it.
  const turn: f32 = (1 - brief.matched) * brief.turn + body.twistHips(plan, brief, stride);
  body.lean.update(brief);
  const shift = body.placeFeet(plan, brief, stride, turn);

  const isFree = brief.gait < HIDDEN || stride.isSettingOff;
  stride.fallInWith(
    isFree ? footPhase(body.leg(0).foot, body.leg(1).foot, brief.move, legLength) : stride.phase,
  );
  stride.matched = brief.matched;
  stride.climb = valueOf(body.pelvis.climb);

  const lean = body.lean.rotation, pivot = V.scale(UP, LEAN_PIVOT * legLength);
  plan.whole.carry(lean, pivot, add(pivot, shift));
  for (let side: usize = 0; side < 2; side++) {
    body.leg(side).solve(side ? plan.rightLeg : plan.leftLeg, brief, lean, valueOf(body.tumble));
    store<f32>(block + FOOTFALLS + 4 * side, <f32> body.leg(side).foot.footfalls);
  }
  body.gaze.apply(plan, brief);
  const reach = plan.reach;
  if (reach && brief.reach > 0) reachForHilt(reach, brief.reach);
}
