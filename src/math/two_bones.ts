// Two-bone inverse kinematics, for legs and arms. It finds where the bones point, and turning them is the caller's.
import * as v from "./frame_vectors.ts";
import { clamp } from "./scalars.ts";

export interface TwoBoneGoal {
  /** Of the bone from the root to the middle joint, and of the one from there to the tip. */
  upperLength: number;
  lowerLength: number;
  /** From the root to where the tip should be. */
  target: v.Vector;
  /** The way that the middle joint juts. Only its part across the line to `target` counts, and it must have one. */
  pole: v.Vector;
  /** The tip stays at least and at most this far from the root, and within what the bones allow. */
  shortest: number;
  longest: number;
}

/** Both are from the root. */
export interface TwoBones {
  joint: v.Vector;
  tip: v.Vector;
}

export function createTwoBones(): TwoBones {
  return { joint: v.vector(), tip: v.vector() };
}

/** A target that is out of range is pointed at. One at the root is taken to be below it. */
export function solveTwoBones(out: TwoBones, goal: Readonly<TwoBoneGoal>): TwoBones {
  const { upperLength: upper, lowerLength: lower, target, pole } = goal;
  const distance = v.length(target);
  const wanted = Math.max(Math.min(distance, goal.longest), goal.shortest);
  const reach = clamp(wanted, Math.abs(upper - lower), upper + lower);
  const along = reach > 0
    ? clamp((upper * upper - lower * lower + reach * reach) / (2 * reach), -upper, upper)
    : 0;

  const line = distance > 0 ? v.scale(out.tip, target, 1 / distance) : v.set(out.tip, 0, -1, 0);
  const across = v.normalize(out.joint, v.addScaled(out.joint, pole, line, -v.dot(pole, line)));
  v.addScaled(out.joint, v.scale(across, across, Math.sqrt(upper * upper - along * along)), line, along);
  v.scale(out.tip, line, reach);
  return out;
}
