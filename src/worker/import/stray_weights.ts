import type { Model } from "../model/model.ts";
import { strayWeights } from "../model/weight_channels.ts";
import { listNames } from "./hero/names.ts";

/** Says which morph targets and expressions are keyed by the clips of `source`, and are not in `model`. */
export function strayWeightWarnings(model: Model, source: Model): string[] {
  const strays = strayWeights(model.face?.weights ?? [], source.clips);
  return strays.length > 0 ? [`the model has no morph target or expression for ${listNames(strays)}`] : [];
}
