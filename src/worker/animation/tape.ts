import type { Spring } from "../../math/spring.ts";

/**
 * A run of numbers that is written in one frame and read in the next. Whatever is kept on it has one `exchange`
 * method for both, which passes each of its fields through `next`, so the two can never disagree.
 */
export class Tape {
  isWriting = true;
  /** The index of the next number. */
  at = 0;
  #numbers = new Float64Array(32);

  /** Writing, it takes `value` and gives it back. Reading, it gives what was written in its place. */
  next(value: number): number {
    if (!this.isWriting) return this.#numbers[this.at++];
    if (this.at === this.#numbers.length) this.#grow();
    return this.#numbers[this.at++] = value;
  }

  /** A spring's target and response are left to whoever advances it. */
  exchangeSpring(spring: Spring): void {
    spring.value = this.next(spring.value);
    spring.velocity = this.next(spring.velocity);
  }

  #grow(): void {
    const grown = new Float64Array(2 * this.#numbers.length);
    grown.set(this.#numbers);
    this.#numbers = grown;
  }
}
