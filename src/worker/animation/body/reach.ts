// Takes the right hand to the hilt on the back, so that the sword can change sockets without moving.
import type { HeroInfo, Humanoid, Socket } from "../../../protocol/hero.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { ease } from "../scalars.ts";
import {
  about,
  add,
  addScaled,
  after,
  arcBetween,
  cross,
  dot,
  length,
  partOf,
  rotate,
  rotation,
  subtract,
  type Vector,
  vector,
} from "../vectors.ts";
import { type LimbGoal, solveLimb } from "./limb.ts";
import { directionOf, pointOf, positionOf } from "./posture.ts";

/** Metres from the hilt within which the hand is pulled all the way, and beyond which it is left alone. */
const NEAR = 0.3, FAR = 0.9;
/** The cosine of half the widest angle that the hand is turned all the way through. */
const WHOLLY_TURNED = 0.8;

/** A socket's axes and origin, in its node's space. */
interface Grip {
  node: number;
  guard: Vector;
  blade: Vector;
  origin: Vector;
}

const [wrist, gap, from, to, blade, normal] = Array.from({ length: 6 }, () => vector());
const turn = rotation(), roll = rotation();
const goal: LimbGoal = { end: vector(), rotation: turn, bend: null, swivel: 0 };

function gripOf({ node, offset }: Socket): Grip {
  const column = (at: number): Vector => vector(offset[at], offset[at + 1], offset[at + 2]);
  return { node, guard: column(0), blade: column(4), origin: column(12) };
}

export class Reach {
  readonly #back: Grip;
  readonly #hand: Grip;

  constructor(
    readonly skeleton: Skeleton,
    readonly humanoid: Humanoid,
    { back, hand }: NonNullable<HeroInfo["sockets"]>,
  ) {
    this.#back = gripOf(back);
    this.#hand = gripOf(hand);
  }

  apply(weight: number): void {
    const { skeleton, humanoid: { rightUpperArm, rightLowerArm, rightHand } } = this;
    const back = this.#back, hand = this.#hand;
    // The turn that lays the hand's blade on the back's, and then rolls one guard onto the other.
    arcBetween(
      turn,
      directionOf(from, skeleton, hand.node, hand.blade),
      directionOf(blade, skeleton, back.node, back.blade),
    );
    rotate(from, directionOf(from, skeleton, hand.node, hand.guard), turn);
    directionOf(to, skeleton, back.node, back.guard);
    after(turn, about(roll, blade, Math.atan2(dot(cross(normal, from, to), blade), dot(from, to))), turn);

    subtract(gap, positionOf(wrist, skeleton, rightHand), pointOf(from, skeleton, hand.node, hand.origin));
    subtract(gap, add(gap, pointOf(to, skeleton, back.node, back.origin), rotate(gap, gap, turn)), wrist);
    // The clip brings the hand near, and this only closes the gap. A far pull would go through the shoulder, and
    // a turn near 180 degrees could flip to the other way round.
    addScaled(goal.end, wrist, gap, weight * ease((FAR - length(gap)) / (FAR - NEAR)));
    partOf(turn, turn, weight * ease(Math.abs(turn[3]) / WHOLLY_TURNED));
    solveLimb(skeleton, rightUpperArm, rightLowerArm, rightHand, goal);
  }
}
