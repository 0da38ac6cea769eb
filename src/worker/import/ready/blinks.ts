import { groupBy } from "../../group_by.ts";
import type { Weight } from "../../model/face.ts";

const EYES = "(?:eyes?|(?:eye)?lids?)";
/** In lower case, and without punctuation. VRoid begins its names with `Fcl`, and Maya with the deformer's. */
const BLINK = new RegExp(
  `^(?:.*(?:blendshapes?\\d*|fcl))?(left|right)?` +
    `(?:${EYES}?blink(?:ing)?|${EYES}(?:closed?|shut)|closed?${EYES}|まばたき)(left|right|l|r)?$`,
);

/** "both", "l" or "r": the eyes that a name says are closed. */
function closedBy(name: string): string | undefined {
  const match = BLINK.exec(name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  return match ? (match[1] ?? match[2])?.[0] ?? "both" : undefined;
}

/** The weights that make a blink: a VRM's expressions if it has them, or else each mesh's targets. No eye closes twice. */
export function findBlinks(weights: readonly Weight[]): number[] {
  const blinksAmong = (indices: number[]): number[] => {
    const closing = (eyes: string): number[] =>
      indices.filter((index) => closedBy(weights[index].name) === eyes).slice(0, 1);
    return closing("both").length > 0 ? closing("both") : [...closing("l"), ...closing("r")];
  };
  const byNode = groupBy(weights.keys(), (index) => weights[index].node);
  const expressions = blinksAmong(byNode.get(-1) ?? []);
  return expressions.length > 0 ? expressions : [...byNode.values()].flatMap(blinksAmong);
}
