// Takes a foot or a hand to a goal, and keeps as much of the limb's animation as it can.
import { mix } from "../../../math/scalars.ts";
import { createTwoBones, solveTwoBones, type TwoBoneGoal } from "../../../math/two_bones.ts";
import { isWithin } from "../../model/hierarchy.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import * as v from "../../../math/frame_vectors.ts";
import { carry, positionOf } from "./posture.ts";

/** Fractions of a limb's length: past the first it straightens ever more slowly, and it never gets to the second. */
const SOFT = 0.97, STRAIGHT = 0.998;
/** Metres: a joint counts as at least this far from the limb's line in the direction of `bend`. */
const LEAST_BEND = 0.12;
/** Metres that a joint may move out, for each that a slack limb is shortened by. A straight one's would jump. */
const QUICKEST_BEND = 2.5;

export interface LimbGoal {
  /** Where the ankle or wrist should be, in model space. */
  end: v.Vector;
  /** Applied to the foot or hand as it was animated. */
  rotation: v.Rotation;
  /** The way that a knee must bend, even where a blend has left it straight or bent backward. */
  bend: v.Vector | null;
  /** Radians to swing the knee or elbow round the limb's line. */
  swivel: number;
  /** From 0 to 1: how far the tip may overshoot, to bend a straight limb gently. 0 by default. */
  slack?: number;
}

/** A leg or an arm of a skeleton, from its `top` through its middle `joint` to its `tip`. */
export class Limb {
  /** Where the tip got to in the last `solve`, in model space. */
  readonly reached: v.Vector = v.vector();
  /** The joints and the bones as animated. */
  readonly #root = v.vector();
  readonly #middle = v.vector();
  readonly #end = v.vector();
  readonly #upper = v.vector();
  readonly #lower = v.vector();
  readonly #line = v.vector();
  readonly #aim = v.vector();
  /** From the animated line to the aim, with the swivel. */
  readonly #swing = v.rotation();
  readonly #upperTurn = v.rotation();
  readonly #lowerTurn = v.rotation();
  readonly #goal: TwoBoneGoal = {
    upperLength: 0,
    lowerLength: 0,
    target: v.vector(),
    pole: v.vector(),
    shortest: 0,
    longest: 0,
  };
  readonly #solved = createTwoBones();

  constructor(
    readonly skeleton: Skeleton,
    readonly top: number,
    readonly joint: number,
    readonly tip: number,
  ) {}

  /** Changes the skeleton's globals. */
  solve(goal: Readonly<LimbGoal>): void {
    v.copy(this.reached, goal.end);
    if (!this.#plan(goal)) return;
    solveTwoBones(this.#solved, this.#goal);
    this.#turnBones(goal.rotation);
  }

  /** Sets the two bones' goal from the limb as animated, unless that has collapsed. */
  #plan({ end, bend, swivel, slack = 0 }: LimbGoal): boolean {
    const { skeleton } = this, goal = this.#goal, { target, pole } = goal;
    const root = positionOf(this.#root, skeleton, this.top);
    const upper = v.subtract(this.#upper, positionOf(this.#middle, skeleton, this.joint), root);
    const lower = v.subtract(this.#lower, positionOf(this.#end, skeleton, this.tip), this.#middle);
    const line = v.add(this.#line, upper, lower);
    const a = v.length(upper), b = v.length(lower), animated = v.length(line);
    const wanted = v.length(v.subtract(target, end, root));
    if (a * b * animated * wanted < 1e-12) return false;
    goal.upperLength = a;
    goal.lowerLength = b;
    goal.shortest = Math.abs(a - b) + 0.05 * (a + b);
    goal.longest = soften(wanted, animated, a + b);

    v.scale(line, line, 1 / animated);
    v.addScaled(pole, upper, line, -v.dot(upper, line));
    if (slack > 0 && wanted < animated && animated > SOFT * (a + b)) {
      const out = Math.min(v.length(pole) + QUICKEST_BEND * (animated - wanted), a, b);
      const gentle = Math.sqrt(a * a - out * out) + Math.sqrt(b * b - out * out);
      if (gentle > wanted && out < Math.min(a, b)) goal.shortest = mix(wanted, gentle, slack);
    }
    if (bend) v.addScaled(pole, pole, bend, Math.max(LEAST_BEND - v.dot(pole, bend), 0));
    const aim = v.scale(this.#aim, target, 1 / wanted), swing = this.#swing;
    v.after(swing, v.about(this.#upperTurn, aim, swivel), v.arcBetween(swing, line, aim));
    v.rotate(pole, pole, swing);
    return true;
  }

  #turnBones(rotation: v.Rotation): void {
    const { skeleton, reached, top, joint, tip } = this;
    const root = this.#root, upper = this.#upper, lower = this.#lower, solved = this.#solved;
    const swing = this.#swing, upperTurn = this.#upperTurn, lowerTurn = this.#lowerTurn;
    v.after(upperTurn, v.arcBetween(upperTurn, v.rotate(upper, upper, swing), solved.joint), swing);
    carry(skeleton, top, upperTurn, root, root);
    const middle = v.add(this.#middle, root, solved.joint);
    v.add(reached, root, solved.tip);
    v.arcBetween(lowerTurn, v.rotate(lower, lower, upperTurn), v.subtract(this.#line, reached, middle));
    carry(skeleton, joint, lowerTurn, middle, middle);

    // Some rigs hang their feet from the root, where nothing above has moved them.
    if (!isWithin(skeleton.hierarchy, tip, joint)) return carry(skeleton, tip, rotation, this.#end, reached);
    const undone = v.inverse(lowerTurn, v.after(lowerTurn, lowerTurn, upperTurn));
    carry(skeleton, tip, v.after(undone, rotation, undone), reached, reached);
  }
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
