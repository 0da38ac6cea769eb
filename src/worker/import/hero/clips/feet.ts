// What a humanoid's feet do in a clip.
import type { vec3 } from "gl-matrix";
import type { Clip } from "../../../model/model.ts";
import { SIDES } from "../names.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { clearance } from "../rig/stance.ts";
import { extent } from "../../../../math/expressions.ts";
import { keyTimes, type Span } from "./bake.ts";
import { pathOf, shift } from "./travel.ts";

/** Fractions of the leg's length. */
const AIRBORNE = 0.06;
const GROUND_TOLERANCE = 0.03;
/** Hips rise about this much on tiptoe. Any more is the jump itself. */
const TIPTOE = 0.08;

/** Metres from the ground to the lower foot, at each key of a baked clip. */
function clearances(rig: HumanoidRig, baked: Clip): number[] {
  const { soles, humanoid } = rig.stance;
  return measure(
    rig,
    baked,
    keyTimes(baked),
    (global) => Math.min(...SIDES.map((side) => clearance(soles[side], global(humanoid[`${side}Foot`])))),
  );
}

/** From the last key on the ground before the feet are highest to the first one after; `null` if they stay down. */
export function flightOf(rig: HumanoidRig, baked: Clip): Span | null {
  const heights = clearances(rig, baked);
  const isDown = (height: number): boolean => height < AIRBORNE * rig.stance.legLength;
  const peak = heights.indexOf(extent(heights)[1]);
  if (peak < 0 || isDown(heights[peak])) return null;
  const times = keyTimes(baked);
  const [leaves, lands] = [
    heights.slice(0, peak).findLastIndex(isDown),
    heights.slice(peak).findIndex(isDown),
  ];
  return [times[Math.max(leaves, 0)], lands < 0 ? baked.end : times[peak + lands]];
}

/** Lowers or lifts a clip whose feet never meet the ground, or sink into it. */
export function grounded(rig: HumanoidRig, baked: Clip): Clip {
  const heights = clearances(rig, baked);
  // Not the very lowest, since a foot may dip through the ground for a frame.
  const lowest = heights.toSorted((a, b) => a - b)[Math.floor(heights.length * 0.15)];
  if (Math.abs(lowest) < GROUND_TOLERANCE * rig.stance.legLength) return baked;
  return shift(rig, baked, heights.map(() => [0, -lowest, 0]));
}

/** Keeps the hips from rising above tiptoe, since the motor does the jumping. */
export function withoutRise(rig: HumanoidRig, baked: Clip): Clip {
  const { pose, humanoid, legLength } = rig.stance;
  const standing = pose.position(humanoid.hips)[1];
  const slack = TIPTOE * legLength;
  return shift(
    rig,
    baked,
    pathOf(rig, baked).map(([, y]): vec3 => {
      const rise = Math.max(y - standing, 0);
      return [0, slack * Math.tanh(rise / slack) - rise, 0];
    }),
  );
}
