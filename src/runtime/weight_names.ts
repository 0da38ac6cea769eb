import type { Model } from "../protocol/model.ts";
import { indexOfName } from "./index_graph.ts";

export type WeightKind = "morph target" | "expression";

/** The indices among a face's weights that a name stands for, or an error that lists the names there are. */
export function findWeights(model: Model, kind: WeightKind, name: string): number[] {
  const { weightNames, morphTargets, expressions, file } = model;
  const targetCount = weightNames.length - expressions.length;
  if (kind === "expression") return [targetCount + indexOfName(kind, name, expressions, file)];
  indexOfName(kind, name, morphTargets, file);
  const found: number[] = [];
  for (let index = 0; index < targetCount; index++) if (weightNames[index] === name) found.push(index);
  return found;
}
