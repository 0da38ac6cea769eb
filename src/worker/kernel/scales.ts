import type { Clip, ModelNode } from "../model/model.ts";

export function largest(values: ArrayLike<number>): number {
  let result = 0;
  for (let at = 0; at < values.length; at++) result = Math.max(result, Math.abs(values[at]));
  return result;
}

/** By node: the most that it is scaled, at rest or in any of `clips`, and the most that one of its units is in model space. */
export function greatestScales(
  nodes: readonly ModelNode[],
  parentsFirst: Iterable<number>,
  clips: readonly Clip[],
): { local: number[]; global: number[] } {
  const local = nodes.map(({ scale }) => largest(scale));
  for (const { channels } of clips) {
    for (const { node, path, values } of channels) {
      if (path === "scale") local[node] = Math.max(local[node], largest(values));
    }
  }
  const global = [...local];
  for (const node of parentsFirst) global[node] *= global[nodes[node].parent] ?? 1;
  return { local, global };
}
