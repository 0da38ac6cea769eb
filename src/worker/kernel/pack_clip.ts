// Lays a clip's keys out for assembly/sample.ts. Keys keep their own times, so nothing is resampled.
import { groupBy } from "../group_by.ts";
import type { Channel } from "../import/model.ts";
import { type Arena, heap } from "./arena.ts";
import type { Address } from "./kernel.ts";
import { EVERY_BIT, LANES, poseIndex, widthOf } from "./pose.ts";

const INTERPOLATIONS: Channel["interpolation"][] = ["STEP", "LINEAR", "CUBICSPLINE"];

/** A channel's value at its first key. */
export function firstValue({ path, interpolation, values }: Channel): Float64Array {
  const width = widthOf(path);
  const at = interpolation === "CUBICSPLINE" ? width : 0;
  const value = Float64Array.from(values.subarray(at, at + width));
  const length = path === "rotation" ? Math.hypot(...value) || 1 : 1;
  return value.map((component) => component / length);
}

export function packBundles(arena: Arena, channels: readonly Channel[]): { bundles: Address; count: number } {
  const timeKeys = new Map<Float32Array, string>();
  const bundles = groupBy(channels, ({ times, interpolation, path }) => {
    if (!timeKeys.has(times)) timeKeys.set(times, times.join());
    return `${interpolation} ${widthOf(path)} ${timeKeys.get(times)}`;
  });
  const fields = [...bundles.values()].flatMap((tracks) => packBundle(arena, tracks));
  return { bundles: arena.words(fields), count: bundles.size };
}

/** Returns the fields of a `Bundle`. */
function packBundle(arena: Arena, tracks: Channel[]): number[] {
  const { times, interpolation, path, values } = tracks[0];
  const width = widthOf(path);
  const batches = groupBy(tracks, ({ node, path }) => poseIndex(node - node % LANES, path));
  const rowCount = values.length / width;
  const keys = arena.allocate(rowCount * batches.size * width * LANES);
  const lanes = arena.allocate(batches.size * LANES);
  // A cubic is normalised after it is evaluated, since its tangents go with the keys as they are.
  const normalize = path === "rotation" && interpolation !== "CUBICSPLINE";

  for (const [batch, members] of [...batches.values()].entries()) {
    for (const { node, values } of members) {
      heap.words[(lanes >> 2) + batch * LANES + node % LANES] = EVERY_BIT;
      for (let row = 0, from = 0; row < rowCount; row++, from += width) {
        const to = (keys >> 2) + (row * batches.size + batch) * width * LANES + node % LANES;
        const length = normalize
          ? Math.hypot(values[from], values[from + 1], values[from + 2], values[from + 3])
          : 1;
        for (let axis = 0; axis < width; axis++) {
          heap.floats[to + axis * LANES] = values[from + axis] / (length || 1);
        }
      }
    }
  }
  const targets = arena.words([...batches.keys()].map((index) => index * 4));
  const kind = INTERPOLATIONS.indexOf(interpolation);
  return [arena.floats(times), times.length, kind, width, batches.size, targets, lanes, keys];
}
