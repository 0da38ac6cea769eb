// Finite numbers can still multiply to infinity, and from there to a pose of NaNs.
import type { Channel, Clip, Palette } from "../../model/model.ts";
import type { NodeTree } from "./nodes.ts";
import { inverseBindOf } from "./palette.ts";
import { label, type Report } from "./report.ts";

/** Its square still fits in a 32-bit float. */
const MAX_EXTENT = 1e18;
/** The most that a Hermite curve's two tangents add to it, for unit tangents over one second. */
const MAX_OVERSHOOT = 0.25;

function largestMagnitude(values: Float32Array): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) {
    const magnitude = Math.abs(values[at]);
    if (magnitude > largest) largest = magnitude;
  }
  return largest;
}

/** The largest component that sampling the channel can give. */
function channelExtent({ path, interpolation, times, values }: Channel): number {
  if (interpolation !== "CUBICSPLINE") return largestMagnitude(values);
  const width = path === "rotation" ? 4 : 3;
  let [value, tangent, gap] = [0, 0, 0];
  values.forEach((number, at) => {
    if (Math.floor(at / width) % 3 === 1) value = Math.max(value, Math.abs(number));
    else tangent = Math.max(tangent, Math.abs(number));
  });
  for (let key = 1; key < times.length; key++) gap = Math.max(gap, times[key] - times[key - 1]);
  return value + tangent * gap * MAX_OVERSHOOT;
}

/** Refuses a model that any blend of its clips could carry beyond what a float can hold. */
export function checkExtent(
  { nodes, parentsFirst }: NodeTree,
  clips: Clip[],
  palette: Palette,
  report: Report,
): void {
  const extents = {
    translation: nodes.map((node) => Math.max(...node.translation.map(Math.abs))),
    rotation: nodes.map(() => 1),
    scale: nodes.map((node) => Math.max(...node.scale.map(Math.abs))),
  };
  const known = new Map<Float32Array, number>();
  for (const { channels } of clips) {
    for (const channel of channels) {
      const { node, path, values, interpolation } = channel;
      if (path === "rotation" && interpolation !== "CUBICSPLINE") continue;
      if (!known.has(values)) known.set(values, channelExtent(channel));
      extents[path][node] = Math.max(extents[path][node], known.get(values)!);
    }
  }

  const check = (node: number, extent: number): void => {
    if (extent <= MAX_EXTENT) return;
    report.refuse(
      `${label("node", node, nodes[node].name)} is too large or too far away: its numbers can reach ${
        extent.toPrecision(2)
      }`,
    );
  };
  const { translation: distances, rotation: turns, scale: sizes } = extents;
  for (const node of parentsFirst) {
    const { parent } = nodes[node];
    check(node, Math.max(distances[node], turns[node], sizes[node]));
    if (parent < 0) continue;
    distances[node] = distances[parent] + sizes[parent] * distances[node];
    sizes[node] *= sizes[parent];
    check(node, Math.max(distances[node], sizes[node]));
  }
  palette.nodes.forEach((node, entry) => {
    check(
      node,
      Math.max(1, sizes[node]) *
        Math.max(largestMagnitude(inverseBindOf(palette, entry)), palette.reaches[entry]),
    );
  });
}
