import type { Clip, ModelNode } from "../import/model.ts";
import { widthOf } from "./pose.ts";

/** Exporters' float noise. It decides only the order, so a wrong guess costs time and not accuracy. */
const NOISE = 1e-4;

/**
 * Each node's place in a pose. Those that no clip moves, such as fingertips, come last, where the kernel never has to
 * sample or blend them. Otherwise they keep their `order`.
 */
export function placeNodes(
  nodes: readonly ModelNode[],
  order: Uint32Array,
  clips: readonly Clip[],
): Uint32Array {
  const moves = new Uint8Array(nodes.length);
  for (const { node, path, values } of clips.flatMap(({ channels }) => channels)) {
    const rest = nodes[node][path], width = widthOf(path);
    for (let at = 0; at < values.length && !moves[node]; at++) {
      if (Math.abs(values[at] - rest[at % width]) > NOISE) moves[node] = 1;
    }
  }
  const places = new Uint32Array(nodes.length);
  [...order].sort((a, b) => moves[b] - moves[a]).forEach((node, place) => places[node] = place);
  return places;
}
