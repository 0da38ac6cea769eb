// Inertialized transitions: cut to the new state, add back how far and how fast the old one differed from it,
// and let that difference die away.
import { ease } from "../../math/scalars.ts";
import { type Address, kernel } from "../kernel/kernel.ts";
import type { Skeleton } from "../kernel/skeleton.ts";

/** The difference between an old state and a new one. */
export interface Offset {
  /** At the last frame before the cut. */
  position: Address;
  /** How it changed over the first frame after. */
  change: Address;
  frameSeconds: number;
  elapsed: number;
  duration: number;
}

/** Offsets are wanted only during a transition, so the instances of a model share a few. */
export class OffsetPool {
  readonly #free: Offset[] = [];

  constructor(readonly skeleton: Skeleton) {}

  take(): Offset {
    return this.#free.pop() ?? {
      position: this.skeleton.createDifference(),
      change: this.skeleton.createDifference(),
      frameSeconds: 0,
      elapsed: 0,
      duration: 0,
    };
  }

  give(offset: Offset): void {
    this.#free.push(offset);
  }
}

/** Radians a second: more than two poses differ by, even where one has a knee whipping through at a sprint. */
const FASTEST_TURN = 90;

/**
 * A joint that changed faster than any limb can has jumped, as one does between poses half a turn apart. Carried on as
 * a velocity, that would spin it round several times.
 */
export function limitChange({ change, frameSeconds }: Offset, layout: Address): void {
  kernel.dropTurns(change, layout, Math.cos(Math.min(FASTEST_TURN * frameSeconds, Math.PI) / 2));
}

/** Seconds in which the velocity is spent. Kept for longer, a sprinting knee's would fold the leg through the hip. */
const COAST_SECONDS = 0.12;

/** Adds what is left of an offset, along cubics that start with its velocity and end at rest. */
export function addOffset(pose: Address, offset: Offset, layout: Address): void {
  const { position, change, elapsed, duration, frameSeconds } = offset;
  if (elapsed >= duration) return;
  const t = elapsed / duration;
  kernel.addPose(pose, position, layout, (1 - t) * (1 - t) * (1 + 2 * t), 0);
  const coast = 1 - ease(elapsed / COAST_SECONDS);
  if (frameSeconds > 0 && coast > 0) {
    kernel.addPose(pose, change, layout, coast * (1 - t) * (1 - t) * elapsed / frameSeconds, 0);
  }
}
