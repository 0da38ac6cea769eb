import type { Storable } from "./storable.ts";

const step = { seconds: 0 };

/** A number that follows a target with no overshoot, and the same at any frame rate. */
export class Spring implements Storable {
  static readonly NUMBERS = 2;
  value = 0;
  velocity = 0;
  target = 0;
  /** It covers nine tenths of a step in about this many seconds. */
  response = 0;

  constructor(response = 0) {
    this.response = response;
  }

  get hasArrived(): boolean {
    return this.value === this.target && this.velocity === 0;
  }

  follow(target: number, response: number, seconds: number): number {
    this.target = target;
    this.response = response;
    step.seconds = seconds;
    this.advance(step);
    return this.value;
  }

  /** `follow` for code that runs for every instance: a fraction that is passed or returned may be allocated. */
  advance(frame: { readonly seconds: number }): void {
    const { target, response } = this, { seconds } = frame;
    const offset = this.value - target;
    // Arriving exactly lets a weight that has faded out cost nothing.
    if (response <= 0 || (Math.abs(offset) < 1e-4 && Math.abs(this.velocity) < 1e-2)) return this.arrive();
    const rate = 4 / response;
    const drift = this.velocity + rate * offset;
    // exp(-x), from six terms of its series, since a body has thirty springs and `Math.exp` is a slow call.
    const x = rate * seconds;
    const decay = 1 / (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120))))));
    this.velocity = (this.velocity - rate * drift * seconds) * decay;
    this.value = target + (offset + drift * seconds) * decay;
  }

  arrive(): void {
    this.velocity = 0;
    this.value = this.target;
  }

  /** Its target and response are left to whoever advances it. */
  load(numbers: Float64Array, at: number): number {
    this.value = numbers[at++];
    this.velocity = numbers[at++];
    return at;
  }

  save(numbers: Float64Array, at: number): number {
    numbers[at++] = this.value;
    numbers[at++] = this.velocity;
    return at;
  }
}
