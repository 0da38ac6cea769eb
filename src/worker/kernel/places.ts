import type { Clip, ModelNode } from "../model/model.ts";
import { strays } from "./fold_constants.ts";

/** Exporters' float noise. It decides only the order, so a wrong guess costs time and not accuracy. */
const NOISE = 1e-4;

/**
 * Each node's place in a pose. Those that no clip moves, such as fingertips, come last, where the kernel never has to
 * sample or blend them, and the fine ones just before those. Otherwise they keep their `order`.
 */
export function placeNodes(
  nodes: readonly ModelNode[],
  order: Uint32Array,
  clips: readonly Clip[],
  isFine: Uint8Array,
): { places: Uint32Array; coarseCount: number } {
  const moves = new Uint8Array(nodes.length);
  for (const channel of clips.flatMap(({ channels }) => channels)) {
    const { node, path } = channel;
    if (!moves[node] && strays(channel, nodes[node][path], NOISE)) moves[node] = 1;
  }
  const places = new Uint32Array(nodes.length);
  const rank = (node: number): number => moves[node] ? isFine[node] : 2;
  [...order].sort((a, b) => rank(a) - rank(b)).forEach((node, place) => places[node] = place);
  return { places, coarseCount: order.filter((node) => rank(node) === 0).length };
}
