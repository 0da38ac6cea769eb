import type { Clip, Model } from "../model/model.ts";
import { greatestScales, largest } from "./scales.ts";

/** Each is by node, and holds at rest and in any of the clips that were measured. */
export interface Levers {
  /** The most that it is scaled, and that one of its units is in model space. */
  stretch: number[];
  unit: number[];
  /** How far from it lies anything that it moves, in model space, by way of the joints between. */
  lever: Float64Array;
}

export function measureLevers(
  { nodes, palette }: Pick<Model, "nodes" | "palette">,
  parentsFirst: Uint32Array,
  clips: readonly Clip[],
): Levers {
  const { local: stretch, global: unit } = greatestScales(nodes, parentsFirst, clips);
  const length = nodes.map((node) => largest(node.translation));
  for (const { node, path, values } of clips.flatMap(({ channels }) => channels)) {
    if (path === "translation") length[node] = Math.max(length[node], largest(values));
  }
  const lever = new Float64Array(nodes.length);
  palette.nodes.forEach((node, entry) =>
    lever[node] = Math.max(lever[node], palette.reaches[entry] * unit[node])
  );
  for (const node of parentsFirst.toReversed()) {
    const { parent } = nodes[node];
    if (parent >= 0) lever[parent] = Math.max(lever[parent], lever[node] + length[node] * unit[parent]);
  }
  return { stretch, unit, lever };
}
