// Knowing a start, a stop, a pivot or a hard landing among a hero's clips.
import { vec3 } from "gl-matrix";
import { RADIANS } from "../../../../math/angles.ts";
import { level, positionOf } from "../../../../math/expressions.ts";
import type { TransitionRole } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { evenTimes } from "../clips/bake.ts";
import { headingsOf, MIN_TRAVEL } from "../clips/travel.ts";
import { withoutNamespace, words } from "../names.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";

const RUN = "(run|running|sprint|sprinting|jog|jogging)( forwards?| fwd)?";
const STOP = `${RUN}( to)? (stop|end|halt|idle|stand)|stop ${RUN}`;
const PIVOT = `pivot|${RUN}( turn\\w*)?( left| right| l| r)? (180|around)`;

/** What a name's words must hold, and what they must not. A pivot's side is measured. */
const NAMES: Record<TransitionRole, [wanted: string, unwanted?: string]> = {
  runStart: [`${RUN} (start|begin)|start ${RUN}|(idle|stand|standing) to ${RUN}`, "left|right|90|180"],
  runStopLeft: [STOP, "right|r"],
  runStopRight: [STOP, "left|l"],
  pivotLeft: [PIVOT],
  pivotRight: [PIVOT],
  hardLanding: ["(hard|heavy) land(ing)?|land(ing)? (hard|heavy)"],
};
/** The hands are full, or the body is doing something else. */
const OTHER = "back\\w*|bwd|strafe|crouch\\w*|walk\\w*|jump to|rifle|pistol|gun|bow|injured";

const LEAST_PIVOT = 120 * RADIANS;
const TURN_SAMPLES = 24;

export function isNamedFor(role: TransitionRole, name: string): boolean {
  const text = words(withoutNamespace(name)).join(" "), [wanted, unwanted = OTHER] = NAMES[role];
  const has = (pattern: string): boolean => new RegExp(`\\b(${pattern})\\b`).test(text);
  return has(wanted) && !has(unwanted) && !has(OTHER);
}

/** Why a clip's frames could not be chosen by the distance or the angle that is left. */
export function flawOfTransition(rig: HumanoidRig, clip: Clip, role: TransitionRole): string | undefined {
  if (role === "hardLanding") return undefined;
  if (role === "pivotLeft" || role === "pivotRight") {
    const turn = headingsOf(rig, clip, evenTimes([clip.start, clip.end], TURN_SAMPLES)).yaws.at(-1)!;
    if (Math.abs(turn) < LEAST_PIVOT) return "does not turn round";
    return turn > 0 === (role === "pivotLeft") ? undefined : "turns the other way";
  }
  const [from, to] = measure(
    rig,
    clip,
    [clip.start, clip.end],
    (global) => level(positionOf(global(rig.carrier))),
  );
  return vec3.distance(from, to) > MIN_TRAVEL * rig.height ? undefined : "stays in place";
}
