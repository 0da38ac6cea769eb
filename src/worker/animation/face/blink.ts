import { seededRandom } from "../../../math/random.ts";
import { ease, mix } from "../../../math/scalars.ts";
import type { Elapsed } from "../../../math/spring.ts";

/** Seconds. Lids close faster than they open, and stay shut for a frame at 30 a second. */
const CLOSING = 0.06, SHUT = 0.04, OPENING = 0.12;
const SHORTEST_PAUSE = 1.5, LONGEST_PAUSE = 5.5;

/** Blinks at uneven intervals. */
export class Blink {
  readonly #random: () => number;
  /** Seconds since the lids began to close. Below 0 until they do. */
  #time: number;

  /** Each `seed` has its own rhythm, so that a crowd does not blink as one. */
  constructor(seed: number) {
    this.#random = seededRandom(seed);
    this.#time = -this.#pause();
  }

  /** How far the eyes are closed, from 0 to 1. */
  advance({ seconds }: Elapsed): number {
    this.#time += seconds;
    const left = CLOSING + SHUT + OPENING - this.#time;
    if (left < 0) this.#time = Math.min(-left, SHORTEST_PAUSE) - this.#pause();
    return this.#time <= 0 ? 0 : ease(Math.min(this.#time / CLOSING, left / OPENING));
  }

  #pause(): number {
    return mix(SHORTEST_PAUSE, LONGEST_PAUSE, this.#random());
  }
}
