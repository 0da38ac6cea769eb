// Two-bone inverse kinematics, for legs and arms.
import { isWithin } from "../../kernel/hierarchy.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { clamp } from "../scalars.ts";
import {
  about,
  add,
  addScaled,
  after,
  arcBetween,
  dot,
  inverse,
  length,
  normalize,
  rotate,
  type Rotation,
  rotation,
  scale,
  subtract,
  type Vector,
  vector,
} from "../vectors.ts";
import { carry, positionOf } from "./posture.ts";

/** Fractions of a limb's length: past the first it straightens ever more slowly, and it never gets to the second. */
const SOFT = 0.97, STRAIGHT = 0.998;
/** Metres: a joint counts as at least this far from the limb's line in the direction of `bend`. */
const LEAST_BEND = 0.03;

export interface LimbGoal {
  /** Where the ankle or wrist should be. Solving leaves here where it got to. */
  end: Vector;
  /** Applied to the foot or hand as it was animated. */
  rotation: Rotation;
  /** The way that a knee must bend, even where a blend has left it straight or bent backward. */
  bend: Vector | null;
  /** Radians to swing the knee or elbow round the limb's line. */
  swivel: number;
}

const [root, middle, end, upper, lower, line, aim, pole, bent, turned] = Array.from(
  { length: 10 },
  () => vector(),
);
const [swing, upperTurn, lowerTurn, correction] = Array.from({ length: 4 }, () => rotation());

export function solveLimb(skeleton: Skeleton, top: number, joint: number, tip: number, goal: LimbGoal): void {
  positionOf(root, skeleton, top);
  subtract(upper, positionOf(middle, skeleton, joint), root);
  subtract(lower, positionOf(end, skeleton, tip), middle);
  add(line, upper, lower);
  const a = length(upper), b = length(lower), animated = length(line);
  const wanted = length(subtract(aim, goal.end, root));
  if (a * b * animated * wanted < 1e-12) return;
  scale(line, line, 1 / animated);
  scale(aim, aim, 1 / wanted);
  const reach = Math.max(soften(wanted, animated, a + b), Math.abs(a - b) + 0.05 * (a + b));
  addScaled(goal.end, root, aim, reach);

  addScaled(pole, upper, line, -dot(upper, line));
  if (goal.bend) addScaled(pole, pole, goal.bend, Math.max(LEAST_BEND - dot(pole, goal.bend), 0));
  normalize(pole, addScaled(pole, pole, line, -dot(pole, line)));
  after(swing, about(correction, aim, goal.swivel), arcBetween(swing, line, aim));
  rotate(pole, pole, swing);
  const along = clamp((a * a - b * b + reach * reach) / (2 * reach), -a, a);
  addScaled(bent, scale(bent, aim, along), pole, Math.sqrt(a * a - along * along));

  after(upperTurn, arcBetween(upperTurn, rotate(turned, upper, swing), bent), swing);
  carry(skeleton, top, upperTurn, root, root);
  add(middle, root, bent);
  arcBetween(lowerTurn, rotate(turned, lower, upperTurn), subtract(lower, goal.end, middle));
  carry(skeleton, joint, lowerTurn, middle, middle);

  // Some rigs hang their feet from the root, where nothing above has moved them.
  if (!isWithin(skeleton.hierarchy, tip, joint)) return carry(skeleton, tip, goal.rotation, end, goal.end);
  inverse(correction, after(correction, lowerTurn, upperTurn));
  carry(skeleton, tip, after(correction, goal.rotation, correction), goal.end, goal.end);
}

/** Whatever length the animation itself has is allowed. */
function soften(wanted: number, animated: number, full: number): number {
  const comfortable = Math.max(animated, SOFT * full);
  const slack = STRAIGHT * full - comfortable;
  if (wanted <= comfortable) return wanted;
  return slack > 0 ? comfortable + slack * (1 - Math.exp((comfortable - wanted) / slack)) : comfortable;
}
