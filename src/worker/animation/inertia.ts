// Inertialized transitions: cut to the new state, add back how far and how fast the old one differed from it,
// and let that difference die away.
import * as v from "../../math/frame_vectors.ts";
import { ease } from "../../math/scalars.ts";
import { readLocal, writeLocal } from "../kernel/pose.ts";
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

const turn = v.rotation();

/**
 * A joint that changed faster than any limb can has jumped, as one does between poses half a turn apart. Carried on as
 * a velocity, that would spin it round several times.
 */
export function limitChange({ change, frameSeconds }: Offset, { places }: Skeleton): void {
  const most = FASTEST_TURN * frameSeconds, leastCosine = Math.cos(Math.min(most, Math.PI) / 2);
  for (const place of places) {
    const cosine = Math.abs(readLocal(turn, change, place, "rotation")[3]);
    if (cosine < leastCosine) writeLocal(change, place, "rotation", v.setRotation(turn, 0, 0, 0, 1));
  }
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
