// Rules run at a fixed step, and each frame is drawn between the last two steps.
import { STEP_SECONDS } from "./intent.ts";

export interface StepClock {
  /** How far the frame is from the step before last to the last, from 0 to 1. */
  fraction: number;
  /** A longer frame counts as this many seconds, so that a hidden tab does not come back with a leap. */
  readonly maxElapsed: number;
}

/** In steps. A frame that ends on a step takes that step, however the sum of the frame times was rounded. */
const ROUNDING = 1e-6;

export function createClock(maxElapsed = 0.1): StepClock {
  return { fraction: 0, maxElapsed };
}

/** Adds a frame's seconds, and returns how many steps are now due. */
export function advanceClock(clock: StepClock, elapsed: number): number {
  const due = clock.fraction + (elapsed > 0 ? Math.min(elapsed, clock.maxElapsed) : 0) / STEP_SECONDS;
  const steps = Math.floor(due + ROUNDING);
  clock.fraction = Math.max(due - steps, 0);
  return steps;
}
