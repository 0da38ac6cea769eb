// Making a baked clip end as it begins.
import { quat } from "gl-matrix";
import type { Channel, Clip } from "../../../model/model.ts";
import {
  after,
  angleBetween,
  best,
  median,
  NO_TURN,
  range,
  sum,
  undone,
} from "../../../../math/expressions.ts";
import { keyOf, keyTimes, type Span, widthOf } from "./bake.ts";

/** A seam as wide as this many ordinary frames means that the clip was never cut to loop. */
const OPEN_SEAM_FRAMES = 2.5;
/** Seconds. No whole gait cycle is shorter, and a longer search finds nothing new. */
const MIN_CYCLE = 0.4;
const MAX_CYCLE = 2.5;
const MAX_SEARCHED_KEYS = 240;

/** Radians between the poses at two keys, summed over the joints. */
function poseGap(baked: Clip, a: number, b: number): number {
  const rotations = baked.channels.filter(({ path }) => path === "rotation");
  return sum(rotations.map((channel) => angleBetween(keyOf(channel, a), keyOf(channel, b))));
}

/** The gap from a clip's last key to its first, in ordinary frames' worth of movement. */
function seamWidth(baked: Clip): number {
  const last = keyTimes(baked).length - 1;
  const stride = Math.ceil(last / 16);
  const frame = median(
    range(Math.floor(last / stride)).map((at) => poseGap(baked, at * stride, at * stride + 1)),
  );
  return frame > 1e-4 ? poseGap(baked, last, 0) / frame : 0;
}

/** Whether a baked clip ends about where it began. */
export const loops = (baked: Clip): boolean => seamWidth(baked) < OPEN_SEAM_FRAMES;

/** The span of one cycle in a recording of some steps; the whole clip if that already loops. */
export function gaitCycle(baked: Clip): Span {
  const times = keyTimes(baked);
  const whole: Span = [0, baked.end];
  if (loops(baked)) return whole;
  const keys = range(Math.min(times.length, MAX_SEARCHED_KEYS));
  const cuts = keys.filter((from) => from % 3 === 0).flatMap((from) =>
    keys.filter((to) => times[to] - times[from] >= MIN_CYCLE && times[to] - times[from] <= MAX_CYCLE)
      .map((to) => [from, to])
  );
  // Halfway through a true cycle the other foot leads, which rules out standing still and half cycles.
  const flaw = ([from, to]: number[]): number =>
    (poseGap(baked, from, to) + poseGap(baked, from + 1, Math.min(to + 1, times.length - 1))) /
    (poseGap(baked, from, (from + to) >> 1) + 1e-6);
  const cut = best(cuts, (cut) => -flaw(cut));
  return cut && flaw(cut) < 0.5 ? [times[cut[0]], times[cut[1]]] : whole;
}

/** Adds the closing key where an exporter left it out, and spreads any other gap over the whole clip. */
export function closeLoop(baked: Clip): Clip {
  const times = keyTimes(baked);
  const last = times.length - 1;
  const width = seamWidth(baked);
  // One frame short, the last key is moving toward the first.
  const lacksClosingKey = width > 0.4 && width < OPEN_SEAM_FRAMES &&
    poseGap(baked, last - 1, 0) > poseGap(baked, last, 0);
  if (!lacksClosingKey) return { ...baked, channels: baked.channels.map(spreadSeam) };

  const longer = Float32Array.from([...times, baked.end + times[1]]);
  const channels = baked.channels.map((channel) => {
    const values = new Float32Array(longer.length * widthOf(channel));
    values.set(channel.values);
    values.set(keyOf(channel, 0), channel.values.length);
    return { ...channel, times: longer, values };
  });
  return { ...baked, end: longer[last + 1], channels };
}

function spreadSeam(channel: Channel): Channel {
  const closed = { ...channel, values: channel.values.slice() };
  const last = channel.times.length - 1;
  const [from, to] = [keyOf(channel, last), keyOf(channel, 0)];
  const turn = channel.path === "rotation" ? after(to, undone(from)) : null;
  for (let key = 1; key < last; key++) {
    const value = keyOf(closed, key);
    if (turn) quat.multiply(value, quat.slerp([], NO_TURN, turn, key / last), value);
    else value.forEach((_, axis) => value[axis] += (to[axis] - from[axis]) * key / last);
  }
  keyOf(closed, last).set(to);
  return closed;
}
