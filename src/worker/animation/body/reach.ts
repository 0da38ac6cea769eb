// Takes the right hand to the hilt on the back, so that the sword can change sockets without moving.
import { ease } from "../../../math/scalars.ts";
import type { HeroInfo, Humanoid, Socket } from "../../../protocol/hero.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import * as v from "../../../math/frame_vectors.ts";
import { Limb, type LimbGoal } from "./limb.ts";
import { directionOf, pointOf, positionOf } from "./posture.ts";

/** Metres from the hilt within which the hand is pulled all the way, and beyond which it is left alone. */
const NEAR = 0.3, FAR = 0.9;
/** The cosine of half the widest angle that the hand is turned all the way through. */
const WHOLLY_TURNED = 0.8;

/** A socket's axes and origin, in its node's space. */
interface Grip {
  node: number;
  guard: v.Vector;
  blade: v.Vector;
  origin: v.Vector;
}

const [wrist, gap, from, to, blade, normal] = Array.from({ length: 6 }, () => v.vector());
const roll = v.rotation();

function gripOf({ node, offset }: Socket): Grip {
  const column = (at: number): v.Vector => v.vector(offset[at], offset[at + 1], offset[at + 2]);
  return { node, guard: column(0), blade: column(4), origin: column(12) };
}

export class Reach {
  readonly #back: Grip;
  readonly #hand: Grip;
  readonly #arm: Limb;
  readonly #goal: LimbGoal = { end: v.vector(), rotation: v.rotation(), bend: null, swivel: 0 };

  constructor(
    readonly skeleton: Skeleton,
    readonly humanoid: Humanoid,
    { back, hand }: NonNullable<HeroInfo["sockets"]>,
  ) {
    this.#back = gripOf(back);
    this.#hand = gripOf(hand);
    this.#arm = new Limb(skeleton, humanoid.rightUpperArm, humanoid.rightLowerArm, humanoid.rightHand);
  }

  apply(weight: number): void {
    const { skeleton, humanoid: { rightHand } } = this;
    const back = this.#back, hand = this.#hand, goal = this.#goal, turn = goal.rotation;
    // The turn that lays the hand's blade on the back's, and then rolls one guard onto the other.
    v.arcBetween(
      turn,
      directionOf(from, skeleton, hand.node, hand.blade),
      directionOf(blade, skeleton, back.node, back.blade),
    );
    v.rotate(from, directionOf(from, skeleton, hand.node, hand.guard), turn);
    directionOf(to, skeleton, back.node, back.guard);
    v.after(
      turn,
      v.about(roll, blade, Math.atan2(v.dot(v.cross(normal, from, to), blade), v.dot(from, to))),
      turn,
    );

    v.subtract(gap, positionOf(wrist, skeleton, rightHand), pointOf(from, skeleton, hand.node, hand.origin));
    v.subtract(
      gap,
      v.add(gap, pointOf(to, skeleton, back.node, back.origin), v.rotate(gap, gap, turn)),
      wrist,
    );
    // The clip brings the hand near, and this only closes the gap. A far pull would go through the shoulder, and
    // a turn near 180 degrees could flip to the other way round.
    v.addScaled(goal.end, wrist, gap, weight * ease((FAR - v.length(gap)) / (FAR - NEAR)));
    v.partOf(turn, turn, weight * ease(Math.abs(turn[3]) / WHOLLY_TURNED));
    this.#arm.solve(goal);
  }
}
