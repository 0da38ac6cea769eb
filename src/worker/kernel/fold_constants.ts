// Exporters key every bone in every clip, with float noise. Tracks that only hold noise need no sampling.
import type { Channel, Clip, Model } from "../model/model.ts";
import type { Hierarchy } from "../model/hierarchy.ts";
import { widthOf } from "./pose.ts";
import { measureLevers } from "./levers.ts";
import { largest } from "./scales.ts";

/** How far folding may move the end of a chain, in model space: 0.1 mm, or less on a model under a metre. */
const TOLERANCE = 1e-4;

/** The clip's channels that never move anything by more than the tolerance: from the rest pose, or from their first key. */
export function findConstants(
  { nodes, palette }: Pick<Model, "nodes" | "palette">,
  { order, depths }: Hierarchy,
  clip: Clip,
): Map<Channel, "rest" | "first key"> {
  const { stretch, unit, lever } = measureLevers({ nodes, palette }, order, [clip]);
  const parentUnit = (node: number): number => nodes[node].parent < 0 ? 1 : unit[nodes[node].parent];
  const size = Math.min(1, largest(lever));
  // Errors add up along a chain, so its links share the tolerance.
  const allowed = TOLERANCE * size / (largest(depths) + 1);
  const constants = new Map<Channel, "rest" | "first key">();
  for (const channel of clip.channels) {
    const { node, path } = channel;
    // Something may be hung on any node, so no lever counts as shorter than the model's size.
    const arm = Math.max(lever[node], size);
    const effect = path === "translation"
      ? parentUnit(node)
      : path === "rotation"
      ? 2 * arm
      : arm / stretch[node];
    const holds = (value: ArrayLike<number>): boolean => !strays(channel, value, allowed / effect || 0);
    if (holds(nodes[node][path])) constants.set(channel, "rest");
    else if (holds(firstValue(channel))) constants.set(channel, "first key");
  }
  return constants;
}

/** Whether any component gets further than `limit` from `value`. A cubic with any slope is taken to. */
export function strays(
  { path, interpolation, values }: Channel,
  value: ArrayLike<number>,
  limit: number,
): boolean {
  const width = widthOf(path);
  const isCubic = interpolation === "CUBICSPLINE";
  for (let axis = 0; axis < width; axis++) {
    const expected = value[axis];
    for (let at = axis + (isCubic ? width : 0); at < values.length; at += isCubic ? 3 * width : width) {
      if (Math.abs(values[at] - expected) > limit) return true;
      if (isCubic && (values[at - width] !== 0 || values[at + width] !== 0)) return true;
    }
  }
  return false;
}

/** A channel's value at its first key. */
export function firstValue({ path, interpolation, values }: Channel): number[] {
  const at = interpolation === "CUBICSPLINE" ? widthOf(path) : 0;
  const x = values[at], y = values[at + 1], z = values[at + 2];
  if (path !== "rotation") return [x, y, z];
  const w = values[at + 3], length = Math.sqrt(x * x + y * y + z * z + w * w) || 1;
  return [x / length, y / length, z / length, w / length];
}
