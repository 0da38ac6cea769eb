import { requireSeconds } from "../math/finite.ts";
import { STEP_SECONDS } from "./intent.ts";

/** In steps. A frame that ends on a step takes that step, however the sum of the frame times was rounded. */
const ROUNDING = 1e-6;

/**
 * Turns frames into fixed steps. Each frame is drawn at the very time that the one before asked the worker for, so
 * an uneven frame rate cannot put a pose and a position out of step. A `Character` has one of its own. Make one
 * when the rules of several must be stepped together.
 *
 * @example
 * ```ts ignore
 * for (let steps = clock.tick(seconds); steps > 0; steps--) {
 *   for (const each of fighters) each.rules.step(think(each));
 * }
 * for (const each of fighters) each.animate(clock);
 * runtime.update(clock.poseSeconds);
 * ```
 */
export class StepClock {
  /** Seconds, at the frame being drawn. */
  time = 0;
  /** Seconds from the frame before to this one, and from this one to the next. */
  elapsed = 0;
  ahead = 0;
  /** Set it after stepping to freeze every pose for this frame, as in a hit stop. */
  isHeld = false;
  #fraction = 0;

  /** A longer frame counts as `longestFrame` seconds, so that a hidden tab does not come back with a leap. */
  constructor(readonly longestFrame: number = 0.1) {}

  /** How far this frame is from the step before last to the last, from 0 to 1. */
  get fraction(): number {
    return this.isHeld ? 1 : this.#fraction;
  }

  /** What to give `Runtime.update`. */
  get poseSeconds(): number {
    return this.isHeld ? 0 : this.ahead;
  }

  /** Begins a frame, whose successor will be `seconds` after it. Returns how many steps are due. */
  tick(seconds: number): number {
    requireSeconds(seconds);
    this.elapsed = this.ahead;
    this.time += this.elapsed;
    this.ahead = Math.min(seconds, this.longestFrame);
    const due = this.#fraction + this.elapsed / STEP_SECONDS;
    const steps = Math.floor(due + ROUNDING);
    this.#fraction = Math.max(due - steps, 0);
    return steps;
  }
}
