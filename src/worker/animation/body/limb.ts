// Two-bone inverse kinematics, for legs and arms.
import { clamp } from "../../../math/scalars.ts";
import { isWithin } from "../../model/hierarchy.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import * as v from "../vectors.ts";
import { carry, positionOf } from "./posture.ts";

/** Fractions of a limb's length: past the first it straightens ever more slowly, and it never gets to the second. */
const SOFT = 0.97, STRAIGHT = 0.998;
/** Metres: a joint counts as at least this far from the limb's line in the direction of `bend`. */
const LEAST_BEND = 0.12;

export interface LimbGoal {
  /** Where the ankle or wrist should be. Solving leaves here where it got to. */
  end: v.Vector;
  /** Applied to the foot or hand as it was animated. */
  rotation: v.Rotation;
  /** The way that a knee must bend, even where a blend has left it straight or bent backward. */
  bend: v.Vector | null;
  /** Radians to swing the knee or elbow round the limb's line. */
  swivel: number;
}

const [root, middle, end, upper, lower, line, aim, pole, bent, turned] = Array.from(
  { length: 10 },
  () => v.vector(),
);
const [swing, upperTurn, lowerTurn, correction] = Array.from({ length: 4 }, () => v.rotation());

export function solveLimb(skeleton: Skeleton, top: number, joint: number, tip: number, goal: LimbGoal): void {
  positionOf(root, skeleton, top);
  v.subtract(upper, positionOf(middle, skeleton, joint), root);
  v.subtract(lower, positionOf(end, skeleton, tip), middle);
  v.add(line, upper, lower);
  const a = v.length(upper), b = v.length(lower), animated = v.length(line);
  const wanted = v.length(v.subtract(aim, goal.end, root));
  if (a * b * animated * wanted < 1e-12) return;
  v.scale(line, line, 1 / animated);
  v.scale(aim, aim, 1 / wanted);
  const reach = Math.max(soften(wanted, animated, a + b), Math.abs(a - b) + 0.05 * (a + b));
  v.addScaled(goal.end, root, aim, reach);

  v.addScaled(pole, upper, line, -v.dot(upper, line));
  if (goal.bend) v.addScaled(pole, pole, goal.bend, Math.max(LEAST_BEND - v.dot(pole, goal.bend), 0));
  v.normalize(pole, v.addScaled(pole, pole, line, -v.dot(pole, line)));
  v.after(swing, v.about(correction, aim, goal.swivel), v.arcBetween(swing, line, aim));
  v.rotate(pole, pole, swing);
  const along = clamp((a * a - b * b + reach * reach) / (2 * reach), -a, a);
  v.addScaled(bent, v.scale(bent, aim, along), pole, Math.sqrt(a * a - along * along));

  v.after(upperTurn, v.arcBetween(upperTurn, v.rotate(turned, upper, swing), bent), swing);
  carry(skeleton, top, upperTurn, root, root);
  v.add(middle, root, bent);
  v.arcBetween(lowerTurn, v.rotate(turned, lower, upperTurn), v.subtract(lower, goal.end, middle));
  carry(skeleton, joint, lowerTurn, middle, middle);

  // Some rigs hang their feet from the root, where nothing above has moved them.
  if (!isWithin(skeleton.hierarchy, tip, joint)) return carry(skeleton, tip, goal.rotation, end, goal.end);
  v.inverse(correction, v.after(correction, lowerTurn, upperTurn));
  carry(skeleton, tip, v.after(correction, goal.rotation, correction), goal.end, goal.end);
}

/** The longest that a limb can be without being softened. Whatever length the animation itself has is allowed. */
export function comfortableLength(animated: number, full: number): number {
  return Math.max(animated, SOFT * full);
}

function soften(wanted: number, animated: number, full: number): number {
  const comfortable = comfortableLength(animated, full);
  const slack = STRAIGHT * full - comfortable;
  if (wanted <= comfortable) return wanted;
  return slack > 0 ? comfortable + slack * (1 - Math.exp((comfortable - wanted) / slack)) : comfortable;
}
