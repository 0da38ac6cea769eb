// Lays a clip's keys out for assembly/sample.ts. Keys keep their own times, so nothing is resampled.
import { groupBy } from "../group_by.ts";
import type { Channel } from "../model/model.ts";
import { type Arena, heap } from "./arena.ts";
import type { Address } from "./kernel.ts";
import { batchIndex, EVERY_BIT, LANES, widthOf } from "./pose.ts";

/** As assembly/sample.ts numbers them. */
const KINDS = { STEP: 0, LINEAR: 1, CUBICSPLINE: 2, NEAR: 3 } as const;
/** The least cosine between neighbouring keys in a NEAR bundle: a turn of 60 degrees. */
const NEAR_COSINE = 0.866;

/** A channel's value at its first key. */
export function firstValue({ path, interpolation, values }: Channel): Float64Array {
  const width = widthOf(path);
  const at = interpolation === "CUBICSPLINE" ? width : 0;
  const value = Float64Array.from(values.subarray(at, at + width));
  const length = path === "rotation" ? Math.hypot(...value) || 1 : 1;
  return value.map((component) => component / length);
}

/** `base` is the pose that the bundles will be sampled over. A channel's `node` is a place in it. */
export function packBundles(
  arena: Arena,
  base: Address,
  channels: readonly Channel[],
): { bundles: Address; count: number } {
  // Tracks with equal times share one copy of them, which the kernel then searches once.
  const timelines = new Map<Float32Array, Address>();
  for (
    const equals of groupBy(new Set(channels.map(({ times }) => times)), (times) => times.join()).values()
  ) {
    const address = arena.floats(equals[0]);
    for (const times of equals) timelines.set(times, address);
  }
  const bundles = [
    ...groupBy(channels.map(withUnitKeys), (channel) => {
      const { times, interpolation, path } = channel;
      return `${isNear(channel) ? "NEAR" : interpolation} ${widthOf(path)} ${timelines.get(times)}`;
    }).values(),
  ];
  // A NEAR bundle overwrites whole groups, so there is one at most, the largest, and it goes first.
  const gain = (tracks: Channel[]): number => isNear(tracks[0]) ? tracks.length : 0;
  const ordered = bundles.map((tracks) => ({ tracks, gain: gain(tracks) })).sort((a, b) => b.gain - a.gain);
  const fields = ordered.flatMap((
    { tracks, gain },
    index,
  ) => [
    timelines.get(tracks[0].times)!,
    ...packBundle(arena, base, tracks, index === 0 && gain > 0 ? "NEAR" : tracks[0].interpolation),
  ]);
  return { bundles: arena.words(fields), count: bundles.length };
}

function dotKeys(values: Float32Array, a: number, b: number): number {
  return values[a] * values[b] + values[a + 1] * values[b + 1] + values[a + 2] * values[b + 2] +
    values[a + 3] * values[b + 3];
}

/** Rotation keys of unit length, each in the hemisphere of the one before. A cubic's stay as its tangents have them. */
function withUnitKeys(channel: Channel): Channel {
  if (channel.path !== "rotation" || channel.interpolation === "CUBICSPLINE") return channel;
  const values = channel.values.slice();
  for (let at = 0; at < values.length; at += 4) {
    const sign = at > 0 && dotKeys(values, at - 4, at) < 0 ? -1 : 1;
    const scale = sign / (Math.sqrt(dotKeys(values, at, at)) || 1);
    for (let axis = 0; axis < 4; axis++) values[at + axis] *= scale;
  }
  return { ...channel, values };
}

function isNear({ path, interpolation, values }: Channel): boolean {
  if (path !== "rotation" || interpolation !== "LINEAR") return false;
  for (let at = 4; at < values.length; at += 4) if (dotKeys(values, at - 4, at) < NEAR_COSINE) return false;
  return true;
}

/** Returns the fields of a `Bundle` that follow `times`. */
function packBundle(arena: Arena, base: Address, tracks: Channel[], kind: keyof typeof KINDS): number[] {
  const { times, path, values } = tracks[0];
  const width = widthOf(path);
  const batches = groupBy(tracks, ({ node, path }) => batchIndex(node, path));
  const rowCount = values.length / width;
  const keys = arena.allocate(rowCount * batches.size * width * LANES);
  const lanes = arena.allocate(batches.size * LANES);

  for (const [batch, [target, members]] of [...batches].entries()) {
    for (const { node } of members) heap.words[(lanes >> 2) + batch * LANES + node % LANES] = EVERY_BIT;
    for (let row = 0; row < rowCount; row++) {
      const to = (keys >> 2) + (row * batches.size + batch) * width * LANES;
      heap.floats.copyWithin(to, (base >> 2) + target, (base >> 2) + target + width * LANES);
      for (const { node, values } of members) {
        for (let axis = 0; axis < width; axis++) {
          heap.floats[to + axis * LANES + node % LANES] = values[row * width + axis];
        }
      }
    }
  }
  const targets = arena.words([...batches.keys()].map((index) => index * 4));
  return [times.length, KINDS[kind], width, batches.size, targets, lanes, keys];
}
