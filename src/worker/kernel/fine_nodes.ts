import type { Clip, Model } from "../model/model.ts";
import { strays } from "./fold_constants.ts";
import type { Levers } from "./levers.ts";

/** Metres: a lever that takes in a person's fingers and toes, and leaves out the hands. */
const LONGEST_LEVER = 0.14;
/** A clip that moves or scales a node by more than this may be throwing it, or hiding it. */
const NOTICED_METRES = 0.03, NOTICED_SCALE = 0.1;

/**
 * By node: 1 for a fine one, which moves so little of the model that a far instance can leave it at rest. All that is
 * below a fine node is fine too. A node that moves no mesh, such as a socket, is fine only in that way.
 */
export function findFineNodes(
  { nodes, palette }: Pick<Model, "nodes" | "palette">,
  parentsFirst: Uint32Array,
  clips: readonly Clip[],
  { lever, unit }: Levers,
): Uint8Array {
  const fleshed = palette.nodes.filter((_, entry) => palette.reaches[entry] >= 0);
  const isFine = new Uint8Array(nodes.length);
  for (const node of fleshed) isFine[node] = lever[node] < LONGEST_LEVER && nodes[node].parent >= 0 ? 1 : 0;
  for (const channel of clips.flatMap(({ channels }) => channels)) {
    const { node, path } = channel;
    if (!isFine[node] || path === "rotation") continue;
    const noticed = path === "scale" ? NOTICED_SCALE : NOTICED_METRES / unit[nodes[node].parent];
    if (strays(channel, nodes[node][path], noticed)) isFine[node] = 0;
  }
  for (const node of parentsFirst) if (isFine[nodes[node].parent]) isFine[node] = 1;
  return isFine;
}
