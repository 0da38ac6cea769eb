/** How long a step is. It is a record because V8 may allocate a fraction that is passed to a function. */
export interface Elapsed {
  readonly seconds: number;
}

/** A number that follows a target. It is critically damped, and solved and not stepped, so it moves the same at any frame rate. */
export class Spring {
  value = 0;
  /** A second. */
  velocity = 0;
  target = 0;
  /** It covers nine tenths of a step in about this many seconds. At 0 it arrives at once. */
  response = 0;

  constructor(response = 0) {
    this.response = response;
  }

  /** Advances toward a new target, and returns the value. */
  follow(target: number, response: number, elapsed: Elapsed): number {
    this.target = target;
    this.response = response;
    this.advance(elapsed);
    return this.value;
  }

  advance({ seconds }: Elapsed): void {
    const { target, response, velocity } = this;
    const offset = this.value - target;
    // Arriving exactly lets a weight that has faded out cost nothing.
    if (response <= 0 || (Math.abs(offset) < 1e-4 && Math.abs(velocity) < 1e-2)) return this.arrive();
    const rate = 4 / response, x = rate * seconds;
    // Six terms of the series are within 2e-5 here.
    const decay = x < 0.5
      ? 1 / (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120))))))
      : Math.exp(-x);
    const drift = (velocity + rate * offset) * seconds;
    this.velocity = (velocity - rate * drift) * decay;
    this.value = target + (offset + drift) * decay;
  }

  arrive(): void {
    this.velocity = 0;
    this.value = this.target;
  }
}
