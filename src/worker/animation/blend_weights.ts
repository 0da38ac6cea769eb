import { weigh } from "./blend_space.ts";
import type { State } from "./program.ts";
import { Spring } from "./spring.ts";

/**
 * How much each of a state's sources counts, for one instance. It is the weights that are smoothed, and not the
 * parameters, since a point that crosses the middle of a blend space changes them all at once however slowly it goes.
 */
export class BlendWeights {
  /** By source, summing to 1. Any beyond the state's own are left over from another. */
  readonly springs: Spring[] = [];

  /** With `seconds` of Infinity it arrives at once. */
  follow({ plan, space, weights }: State, parameters: Spring[], seconds: number): void {
    const axes = plan.parameters;
    if (axes.length === 1) weigh(weights, space, 0, parameters[axes[0]].value);
    if (axes.length === 2) weigh(weights, space, parameters[axes[0]].value, parameters[axes[1]].value);
    const response = seconds === Infinity ? 0 : plan.smoothing;
    for (let index = 0; index < weights.length; index++) {
      (this.springs[index] ??= new Spring()).follow(weights[index], response, seconds);
    }
  }
}
