import { type Elapsed, Spring } from "../../math/spring.ts";
import { weigh } from "./blend_space.ts";
import type { CompiledState } from "./compiled_graph.ts";

/**
 * How much each of a state's sources counts, for one instance. It is the weights that are smoothed, and not the
 * parameters, since a point that crosses the middle of a blend space changes them all at once however slowly it goes.
 */
export class BlendWeights {
  /** By source, with values that sum to 1. Any beyond the state's own are left over from another. */
  readonly springs: Spring[] = [];

  /** With nothing `elapsed` it arrives at once. */
  follow(
    { plan, space, point, weights }: CompiledState,
    parameters: Spring[],
    elapsed: Elapsed | null,
  ): void {
    const axes = plan.parameters;
    if (axes.length > 0) {
      point[0] = axes.length === 2 ? parameters[axes[0]].value : 0;
      point[1] = parameters[axes[axes.length - 1]].value;
      weigh(weights, space, point);
    }
    for (let index = 0; index < weights.length; index++) {
      const spring = this.springs[index] ??= new Spring();
      spring.response = plan.smoothing;
      spring.target = weights[index];
      if (elapsed) spring.advance(elapsed);
      else spring.arrive();
    }
  }
}
