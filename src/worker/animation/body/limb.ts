// Two-bone inverse kinematics, for legs and arms.
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "gl-matrix";
import { isWithin } from "../../kernel/hierarchy.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { clamp } from "../scalars.ts";
import { arcBetween, carry, positionOf } from "./posture.ts";

/** Fractions of a limb's length: past the first it straightens ever more slowly, and it never gets to the second. */
const SOFT = 0.97, STRAIGHT = 0.998;
/** Metres: a joint counts as at least this far from the limb's line in the direction of `bend`. */
const LEAST_BEND = 0.03;

export interface LimbGoal {
  /** Where the ankle or wrist should be. Solving leaves here where it got to. */
  end: vec3;
  /** Applied to the foot or hand as it was animated. */
  rotation: ReadonlyQuat;
  /** The way that a knee must bend, even where a blend has left it straight or bent backward. */
  bend: ReadonlyVec3 | null;
  /** Radians to swing the knee or elbow round the limb's line. */
  swivel: number;
}

const [root, middle, end, upper, lower, line, aim, pole, bent, turned] = Array.from(
  { length: 10 },
  vec3.create,
);
const [swing, upperTurn, lowerTurn, correction] = Array.from({ length: 4 }, quat.create);

export function solveLimb(skeleton: Skeleton, top: number, joint: number, tip: number, goal: LimbGoal): void {
  positionOf(root, skeleton, top);
  vec3.subtract(upper, positionOf(middle, skeleton, joint), root);
  vec3.subtract(lower, positionOf(end, skeleton, tip), middle);
  vec3.add(line, upper, lower);
  const a = vec3.length(upper), b = vec3.length(lower), animated = vec3.length(line);
  const wanted = vec3.length(vec3.subtract(aim, goal.end, root));
  if (a * b * animated * wanted < 1e-12) return;
  vec3.scale(line, line, 1 / animated);
  vec3.scale(aim, aim, 1 / wanted);
  const reach = Math.max(soften(wanted, animated, a + b), Math.abs(a - b) + 0.05 * (a + b));
  vec3.scaleAndAdd(goal.end, root, aim, reach);

  vec3.scaleAndAdd(pole, upper, line, -vec3.dot(upper, line));
  if (goal.bend) vec3.scaleAndAdd(pole, pole, goal.bend, Math.max(LEAST_BEND - vec3.dot(pole, goal.bend), 0));
  vec3.normalize(pole, vec3.scaleAndAdd(pole, pole, line, -vec3.dot(pole, line)));
  quat.multiply(swing, quat.setAxisAngle(correction, aim, goal.swivel), arcBetween(swing, line, aim));
  vec3.transformQuat(pole, pole, swing);
  const along = clamp((a * a - b * b + reach * reach) / (2 * reach), -a, a);
  vec3.scaleAndAdd(bent, vec3.scale(bent, aim, along), pole, Math.sqrt(a * a - along * along));

  quat.multiply(upperTurn, arcBetween(upperTurn, vec3.transformQuat(turned, upper, swing), bent), swing);
  carry(skeleton, top, upperTurn, root, root);
  vec3.add(middle, root, bent);
  arcBetween(lowerTurn, vec3.transformQuat(turned, lower, upperTurn), vec3.subtract(lower, goal.end, middle));
  carry(skeleton, joint, lowerTurn, middle, middle);

  // Some rigs hang their feet from the root, where nothing above has moved them.
  if (!isWithin(skeleton.hierarchy, tip, joint)) return carry(skeleton, tip, goal.rotation, end, goal.end);
  quat.conjugate(correction, quat.multiply(correction, lowerTurn, upperTurn));
  carry(skeleton, tip, quat.multiply(correction, goal.rotation, correction), goal.end, goal.end);
}

/** Whatever length the animation itself has is allowed. */
function soften(wanted: number, animated: number, full: number): number {
  const comfortable = Math.max(animated, SOFT * full);
  const slack = STRAIGHT * full - comfortable;
  if (wanted <= comfortable) return wanted;
  return slack > 0 ? comfortable + slack * (1 - Math.exp((comfortable - wanted) / slack)) : comfortable;
}
