// Lays a clip's keys out for assembly/sample.ts. Keys keep their own times, so nothing is resampled.
import { groupBy } from "../group_by.ts";
import type { Channel, Clip } from "../model/model.ts";
import type { PackedBundle, PackedClip, PackedSkeleton } from "../model/ready_model.ts";
import { bindWeights } from "../model/weight_channels.ts";
import { findConstants, firstValue } from "./fold_constants.ts";
import { batchIndex, EVERY_BIT, type Keyed, LANES, poseIndex, weightPlace, widthOf } from "./pose.ts";

/** As assembly/sample.ts numbers them. */
const KINDS = { STEP: 0, LINEAR: 1, CUBICSPLINE: 2, NEAR: 3 } as const;
/** The least cosine between neighbouring keys in a NEAR bundle: a turn of 60 degrees. */
const NEAR_COSINE = 0.866;

/** A channel whose `node` is its place in a pose. */
type Track = Omit<Channel, "path"> & { path: Keyed };

export function packClip(skeleton: PackedSkeleton, clip: Clip): PackedClip {
  const constants = findConstants(skeleton, skeleton.hierarchy, clip);
  const base = skeleton.rest.slice();
  const heldIndices: number[] = [];
  const moving: Track[] = [];
  for (const channel of clip.channels) {
    const place = skeleton.places[channel.node], constant = constants.get(channel);
    if (constant === "rest") continue;
    if (!constant) {
      moving.push({ ...channel, node: place, values: unitKeys(channel) });
      continue;
    }
    firstValue(channel).forEach((component, axis) => {
      const index = poseIndex(place, channel.path) + axis * LANES;
      base[index] = component;
      heldIndices.push(index);
    });
  }
  for (const [weight, { interpolation, times, values }] of bindWeights(skeleton.weights, clip)) {
    const place = weightPlace(skeleton.nodes.length, weight), index = poseIndex(place, "weight");
    // A file keys all of a mesh's targets to move one. A cubic's values may be equal and its tangents not flat.
    const isConstant = values.every((value) => value === (interpolation === "CUBICSPLINE" ? 0 : values[0]));
    if (isConstant && values[0] === base[index]) continue;
    if (isConstant) {
      base[index] = values[0];
      heldIndices.push(index);
    } else moving.push({ node: place, path: "weight", interpolation, times, values });
  }
  const { timelines, timelineOf } = shareTimes(moving);
  return {
    start: clip.start,
    end: clip.end,
    held: {
      indices: new Uint32Array(heldIndices),
      values: new Float32Array(heldIndices.map((at) => base[at])),
    },
    timelines,
    bundles: packBundles(base, moving, timelineOf),
  };
}

/** Tracks with equal times share one copy of them, which the kernel then searches once. */
function shareTimes(
  channels: readonly Track[],
): { timelines: Float32Array[]; timelineOf: Map<Float32Array, number> } {
  const timelines: Float32Array[] = [];
  const timelineOf = new Map<Float32Array, number>(), bySum = new Map<number, number>();
  for (const { times } of channels) {
    if (timelineOf.has(times)) continue;
    const sum = times.reduce((sum, time, key) => sum + time * (key + 1), times.length);
    const like = timelines[bySum.get(sum) ?? timelines.length];
    // A copy, since a view would take its whole file along to another thread.
    if (like?.length !== times.length || like.some((time, key) => time !== times[key])) {
      bySum.set(sum, timelines.push(times.slice()) - 1);
    }
    timelineOf.set(times, bySum.get(sum)!);
  }
  return { timelines, timelineOf };
}

/** `base` is the pose that the bundles will be sampled over. */
function packBundles(
  base: Float32Array,
  channels: readonly Track[],
  timelineOf: Map<Float32Array, number>,
): PackedBundle[] {
  const bundles = groupBy(channels, (channel) => {
    const { times, interpolation, path } = channel;
    return `${isNear(channel) ? "NEAR" : interpolation} ${widthOf(path)} ${timelineOf.get(times)}`;
  });
  // A NEAR bundle overwrites whole groups, so there is one at most, the largest, and it goes first.
  return [...bundles].map(([key, tracks]) => ({ tracks, gain: key.startsWith("NEAR") ? tracks.length : 0 }))
    .sort((a, b) => b.gain - a.gain)
    .map(({ tracks, gain }, index) => ({
      timeline: timelineOf.get(tracks[0].times)!,
      interpolation: KINDS[index === 0 && gain > 0 ? "NEAR" : tracks[0].interpolation],
      ...interleave(base, tracks),
    }));
}

function dotKeys(values: Float32Array, a: number, b: number): number {
  return values[a] * values[b] + values[a + 1] * values[b + 1] + values[a + 2] * values[b + 2] +
    values[a + 3] * values[b + 3];
}

/** Rotation keys of unit length, each in the hemisphere of the one before. A cubic's stay as its tangents have them. */
function unitKeys(channel: Channel): Float32Array {
  if (channel.path !== "rotation" || channel.interpolation === "CUBICSPLINE") return channel.values;
  const values = channel.values.slice();
  for (let at = 0; at < values.length; at += 4) {
    const sign = at > 0 && dotKeys(values, at - 4, at) < 0 ? -1 : 1;
    const scale = sign / (Math.sqrt(dotKeys(values, at, at)) || 1);
    for (let axis = 0; axis < 4; axis++) values[at + axis] *= scale;
  }
  return values;
}

function isNear({ path, interpolation, values }: Track): boolean {
  if (path !== "rotation" || interpolation !== "LINEAR") return false;
  for (let at = 4; at < values.length; at += 4) if (dotKeys(values, at - 4, at) < NEAR_COSINE) return false;
  return true;
}

/** Puts tracks in their lanes, and the `base` in the lanes that are left. */
function interleave(base: Float32Array, tracks: Track[]): Omit<PackedBundle, "timeline" | "interpolation"> {
  const width = widthOf(tracks[0].path), rowCount = tracks[0].values.length / width;
  const batches = [...groupBy(tracks, ({ node, path }) => batchIndex(node, path))].sort(([a], [b]) => a - b);
  const rowFloats = batches.length * width * LANES;
  const keys = new Float32Array(rowCount * rowFloats), lanes = new Uint32Array(batches.length * LANES);
  batches.forEach(([target], batch) => {
    for (let at = 0; at < width * LANES; at++) keys[batch * width * LANES + at] = base[target + at];
  });
  for (let row = 1; row < rowCount; row *= 2) keys.copyWithin(row * rowFloats, 0, row * rowFloats);

  batches.forEach(([, members], batch) => {
    for (const { node, values } of members) {
      lanes[batch * LANES + node % LANES] = EVERY_BIT;
      for (let row = 0, to = batch * width * LANES + node % LANES; row < rowCount; row++, to += rowFloats) {
        for (let axis = 0; axis < width; axis++) keys[to + axis * LANES] = values[row * width + axis];
      }
    }
  });
  return { width, targets: new Uint32Array(batches.map(([target]) => target * 4)), lanes, keys };
}
