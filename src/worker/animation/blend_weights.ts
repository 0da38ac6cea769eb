import type { Elapsed } from "../../math/spring.ts";
import { weigh } from "./blend_space.ts";
import type { CompiledState } from "./compiled_graph.ts";

/**
 * How much each of a state's sources counts, for one instance. It is the weights that are smoothed, and not the
 * parameters, since a point that crosses the middle of a blend space changes them all at once however slowly it goes.
 */
export class BlendWeights {
  /** By source, summing to 1. Any beyond the state's own are left over from another. */
  readonly values: number[] = [1, -0];
  /** The -0 has V8 hold both as fractions from the start. Arrays that change kind later make each store allocate. */
  readonly #velocities: number[] = [-0];

  /** With nothing `elapsed` it arrives at once. */
  follow(
    { plan, space, point, weights, spring }: CompiledState,
    parameters: readonly number[],
    elapsed: Elapsed | null,
  ): void {
    const axes = plan.parameters;
    if (axes.length > 0) {
      point[0] = axes.length === 2 ? parameters[axes[0]] : 0;
      point[1] = parameters[axes[axes.length - 1]];
      weigh(weights, space, point);
    }
    const { values } = this, velocities = this.#velocities;
    for (let index = 0; index < weights.length; index++) {
      // Most of a large blend space is at rest, at nothing.
      if (elapsed && values[index] === weights[index] && velocities[index] === 0) continue;
      spring.target = weights[index];
      if (elapsed) {
        spring.value = values[index];
        spring.velocity = velocities[index];
        spring.advance(elapsed);
      } else spring.arrive();
      values[index] = spring.value;
      velocities[index] = spring.velocity;
    }
  }
}
