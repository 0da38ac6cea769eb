/** A number that follows a target with no overshoot, and the same at any frame rate. */
export class Spring {
  value = 0;
  velocity = 0;

  /** It covers nine tenths of a step in about `response` seconds. */
  follow(target: number, response: number, seconds: number): number {
    const offset = this.value - target;
    // Arriving exactly lets a weight that has faded out cost nothing.
    if (response <= 0 || (Math.abs(offset) < 1e-4 && Math.abs(this.velocity) < 1e-2)) {
      this.velocity = 0;
      return this.value = target;
    }
    const rate = 4 / response;
    const drift = this.velocity + rate * offset;
    const decay = Math.exp(-rate * seconds);
    this.velocity = (this.velocity - rate * drift * seconds) * decay;
    return this.value = target + (offset + drift * seconds) * decay;
  }
}
