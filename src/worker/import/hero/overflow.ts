// A file's numbers are each finite, but their products need not be.
import { FileError } from "../../../protocol/file_error.ts";
import type { Model } from "../../model/model.ts";
import { Tree } from "./rig/tree.ts";

/** Leaves room below the largest 32-bit float for a socket, a sword and a world transform. */
const MAX_MAGNITUDE = 1e18;

/** NaN if any value is. */
function magnitude(values: Iterable<number>): number {
  let largest = 0;
  for (const value of values) largest = Math.max(largest, Math.abs(value));
  return largest;
}

/** Refuses a model if any blend of its clips could overflow, or if any of the `measured` numbers has. */
export function checkOverflow({ file, nodes, clips }: Model, measured: Iterable<number>[]): void {
  const bounds = nodes.map(({ translation, rotation, scale }) => (
    { translation: magnitude(translation), rotation: magnitude(rotation), scale: magnitude(scale) }
  ));
  for (const { node, path, values } of clips.flatMap(({ channels }) => channels)) {
    bounds[node][path] = Math.max(bounds[node][path], magnitude(values));
  }
  for (const node of new Tree(nodes).order) {
    const above = bounds[nodes[node].parent];
    if (!above) continue;
    bounds[node].translation = above.translation + above.scale * bounds[node].translation;
    bounds[node].scale *= above.scale;
  }
  const largest = magnitude([...bounds.map((bound) => Object.values(bound)), ...measured].map(magnitude));
  if (!(largest < MAX_MAGNITUDE)) {
    throw new FileError(file, "its transforms are too large or too small to pose");
  }
}
