// Lays a clip's keys out for assembly/sample.ts. Keys keep their own times, so nothing is resampled.
import type { Channel } from "../import/model.ts";
import { type Arena, heap } from "./arena.ts";
import type { Address } from "./kernel.ts";
import { LANES, poseIndex, widthOf } from "./pose.ts";

const INTERPOLATIONS: Channel["interpolation"][] = ["STEP", "LINEAR", "CUBICSPLINE"];

/** A channel's value at its first key. */
export function firstValue({ path, interpolation, values }: Channel): number[] {
  const width = widthOf(path);
  const at = interpolation === "CUBICSPLINE" ? width : 0;
  const value = [...values.subarray(at, at + width)];
  const length = path === "rotation" ? Math.hypot(...value) || 1 : 1;
  return value.map((component) => component / length);
}

export function packBundles(arena: Arena, channels: readonly Channel[]): { bundles: Address; count: number } {
  const timeKeys = new Map<Float32Array, string>();
  const bundles = new Map<string, Channel[]>();
  for (const channel of channels) {
    if (!timeKeys.has(channel.times)) timeKeys.set(channel.times, channel.times.join());
    const key = `${channel.interpolation} ${widthOf(channel.path)} ${timeKeys.get(channel.times)}`;
    if (!bundles.has(key)) bundles.set(key, []);
    bundles.get(key)!.push(channel);
  }
  const fields = [...bundles.values()].flatMap((tracks) => packBundle(arena, tracks));
  return { bundles: arena.words(fields), count: bundles.size };
}

/** Returns the fields of a `Bundle`. */
function packBundle(arena: Arena, tracks: Channel[]): number[] {
  const { times, interpolation, path, values } = tracks[0];
  const width = widthOf(path);
  const batchCount = Math.ceil(tracks.length / LANES);
  // Spare lanes repeat the last track, which writes the same value to the same place.
  const lanes = Array.from(
    { length: batchCount * LANES },
    (_, lane) => tracks[Math.min(lane, tracks.length - 1)],
  );
  const rowCount = values.length / width;
  const keys = arena.allocate(rowCount * lanes.length * width);
  // A cubic is normalised after it is evaluated, since its tangents go with the keys as they are.
  const normalize = path === "rotation" && interpolation !== "CUBICSPLINE";

  lanes.forEach(({ values }, lane) => {
    for (let row = 0, from = 0; row < rowCount; row++, from += width) {
      const to = (keys >> 2) + (row * batchCount + (lane >> 2)) * width * LANES + (lane & 3);
      const length = normalize
        ? Math.hypot(values[from], values[from + 1], values[from + 2], values[from + 3])
        : 1;
      for (let axis = 0; axis < width; axis++) {
        heap.floats[to + axis * LANES] = values[from + axis] / (length || 1);
      }
    }
  });
  const targets = arena.words(lanes.map((track) => poseIndex(track.node, track.path) * 4));
  return [
    arena.floats(times),
    times.length,
    INTERPOLATIONS.indexOf(interpolation),
    width,
    batchCount,
    targets,
    keys,
  ];
}
