// Clips that we make. A baked clip starts at 0, and its channels are LINEAR and share evenly spaced times.
import type { Channel, Clip } from "../../../model/model.ts";
import { withWeightsOf } from "../../../model/weight_channels.ts";
import { best, median, range } from "../../../../math/expressions.ts";
import type { Transform } from "../rig/pose.ts";
import type { Mover } from "../rig/rig.ts";

/** Keys a second. A clip's own rate is kept if it is in this range, so that its keys are kept exactly. */
const MIN_RATE = 23;
const MAX_RATE = 121;
const MAX_KEYS = 1800;
/** For a clip whose feet are solved. Joints are interpolated between keys, so feet drift if these are far apart. */
export const FINE_RATE = 47;

const PATHS = ["translation", "rotation", "scale"] as const;

export type Target = Pick<Channel, "node" | "path">;

/** Seconds on a clip's own axis. */
export type Span = readonly [number, number];

export const durationOf = (clip: Clip): number => clip.end - clip.start;

export const widthOf = ({ path }: Target): number => path === "rotation" ? 4 : 3;

export function keyOf(channel: Channel, key: number): Float32Array {
  return channel.values.subarray(key * widthOf(channel), (key + 1) * widthOf(channel));
}

/** Whether a channel holds one value throughout. */
export function isConstant({ values, times }: Channel): boolean {
  const stride = values.length / times.length;
  return values.every((value, at) => Math.abs(value - values[at % stride]) < 1e-5);
}

export function evenTimes([from, to]: Span, intervals: number): number[] {
  return range(intervals + 1).map((key) => from + (to - from) * key / intervals);
}

/** At least two times across `span`, as close together as the clip's keys, or closer. */
export function frameTimes(clip: Clip, span: Span = [clip.start, clip.end], minRate = MIN_RATE): number[] {
  const times = best(clip.channels, ({ times }) => times.length)?.times ?? [];
  const step = median(range(Math.max(times.length - 1, 0)).map((key) => times[key + 1] - times[key]));
  const rate = step > 0 ? Math.min(Math.ceil(minRate * step) / step, MAX_RATE) : minRate;
  return evenTimes(span, Math.min(Math.max(Math.round((span[1] - span[0]) * rate), 1), MAX_KEYS));
}

/** A baked clip of whatever `poseAt` gives for each of `times`. */
export function record(
  name: string,
  targets: readonly Target[],
  times: readonly number[],
  poseAt: (time: number, key: number) => (node: number) => Transform,
): Clip {
  const keyTimes = Float32Array.from(times, (time) => time - times[0]);
  const channels = targets.map(({ node, path }): Channel => {
    const values = new Float32Array(times.length * widthOf({ node, path }));
    return { node, path, interpolation: "LINEAR", times: keyTimes, values };
  });
  times.forEach((time, key) => {
    const local = poseAt(time, key);
    let [node, transform]: [number, Transform | null] = [-1, null];
    for (const channel of channels) {
      if (channel.node !== node) [node, transform] = [channel.node, local(channel.node)];
      channel.values.set(transform![channel.path], key * widthOf(channel));
    }
  });
  return { name, start: 0, end: keyTimes.at(-1)!, channels };
}

/** Channels for the whole transform of each of `nodes`, with keys at `times` on a clip's own axis. */
export function recordOver(
  nodes: readonly number[],
  times: readonly number[],
  poseAt: (time: number) => (node: number) => Transform,
): Channel[] {
  const targets = nodes.flatMap((node) => PATHS.map((path) => ({ node, path })));
  const keyTimes = Float32Array.from(times);
  return record("", targets, times, poseAt).channels.map((channel) => ({ ...channel, times: keyTimes }));
}

export function bake({ poser }: Mover, clip: Clip, span?: Span, minRate?: number): Clip {
  const baked = record(clip.name, clip.channels, frameTimes(clip, span, minRate), (time) => {
    poser.pose(clip, time);
    return (node) => poser.local(node);
  });
  return withWeightsOf(baked, clip, span?.[0] ?? clip.start);
}

export function keyTimes(baked: Clip): number[] {
  return [...baked.channels[0]?.times ?? [0, baked.end]];
}

/** `clip` with these channels in place of any that it has for the same targets. */
export function withChannels(clip: Clip, channels: readonly Channel[]): Clip {
  const replaced = new Set(channels.map(({ node, path }) => `${node} ${path}`));
  const kept = clip.channels.filter(({ node, path }) => !replaced.has(`${node} ${path}`));
  return { ...clip, channels: [...kept, ...channels] };
}

/** Channels that hold each target at its value in `local` for the whole of a baked clip. */
export function held(
  baked: Clip,
  targets: readonly Target[],
  local: (node: number) => Transform,
): readonly Channel[] {
  return record("", targets, keyTimes(baked), () => local).channels;
}
