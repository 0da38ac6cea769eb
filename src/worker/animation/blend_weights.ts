import { weigh } from "./blend_space.ts";
import type { State } from "./program.ts";
import { Spring } from "./spring.ts";
import type { Storable } from "./storable.ts";

const point = new Float64Array(2);
const spring = new Spring();

/**
 * How much each of a state's sources counts, for one instance. It is the weights that are smoothed, and not the
 * parameters, since a point that crosses the middle of a blend space changes them all at once however slowly it goes.
 */
export class BlendWeights implements Storable {
  /** By source, summing to 1. Any beyond the state's own are left over from another. */
  readonly values: Float64Array;
  readonly #velocities: Float64Array;
  #count = 0;

  constructor(mostSources: number) {
    this.values = new Float64Array(mostSources);
    this.#velocities = new Float64Array(mostSources);
  }

  get mostNumbers(): number {
    return 1 + 2 * this.values.length;
  }

  load(numbers: Float64Array, at: number): number {
    this.#count = numbers[at++] | 0;
    for (let index = 0; index < this.#count; index++) {
      this.values[index] = numbers[at++];
      this.#velocities[index] = numbers[at++];
    }
    return at;
  }

  save(numbers: Float64Array, at: number): number {
    numbers[at++] = this.#count;
    for (let index = 0; index < this.#count; index++) {
      numbers[at++] = this.values[index];
      numbers[at++] = this.#velocities[index];
    }
    return at;
  }

  /** With no `frame` it arrives at once. */
  follow({ plan, space, weights }: State, parameters: Spring[], frame: { seconds: number } | null): void {
    const axes = plan.parameters;
    if (axes.length > 0) {
      point[0] = axes.length === 2 ? parameters[axes[0]].value : 0;
      point[1] = parameters[axes[axes.length - 1]].value;
      weigh(weights, space, point);
    }
    this.#count = weights.length;
    spring.response = plan.smoothing;
    for (let index = 0; index < weights.length; index++) {
      spring.target = weights[index];
      if (frame) {
        spring.value = this.values[index];
        spring.velocity = this.#velocities[index];
        spring.advance(frame);
      } else spring.arrive();
      this.values[index] = spring.value;
      this.#velocities[index] = spring.velocity;
    }
  }
}
