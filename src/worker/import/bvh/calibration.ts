// Converters of motion capture put a T-pose before the first frame, which would flash by in play. Some then smooth
// the whole clip, and so smear it over the next few frames.
import { RADIANS } from "../../../math/angles.ts";
import { angleBetween, median, NO_TURN, range, sum } from "../../../math/expressions.ts";
import type { Channel, Clip, Model } from "../../model/model.ts";

/** How far a T-pose's joints are from zero, on average. */
const NEAR_ZERO = 5 * RADIANS;
/** As multiples of the usual step between frames: one that is no motion, and one that is motion again. */
const LEAP = 10, SETTLED = 3;
/** Seconds. */
const LONGEST_CALIBRATION = 0.2;
/** How many frames show what the usual step is. */
const MAX_WITNESSES = 240;

/** A BVH's model without the first frames, if they are no part of its motion. */
export function withoutCalibration(model: Model): Model {
  return { ...model, clips: model.clips.map((clip) => fromKey(clip, firstKeyOfMotion(clip))) };
}

function firstKeyOfMotion({ channels }: Clip): number {
  const turns = channels.filter(({ path }) => path === "rotation");
  const at = ({ values }: Channel, key: number): Float32Array => values.subarray(key * 4, key * 4 + 4);
  if (sum(turns.map((turn) => angleBetween(at(turn, 0), NO_TURN))) > NEAR_ZERO * turns.length) return 0;

  const { times } = turns[0];
  const steps = range(Math.min(times.length - 1, MAX_WITNESSES))
    .map((key) => sum(turns.map((turn) => angleBetween(at(turn, key), at(turn, key + 1)))));
  const usual = median(steps);
  if (!(steps[0] > LEAP * usual)) return 0;
  return steps.findIndex((step, key) => step <= SETTLED * usual || times[key] >= LONGEST_CALIBRATION);
}

/** A BVH's channels all have the same times. */
function fromKey(clip: Clip, key: number): Clip {
  if (key <= 0) return clip;
  const times = clip.channels[0].times.subarray(key);
  const channels = clip.channels.map((channel) => ({
    ...channel,
    times,
    values: channel.values.subarray(key * channel.values.length / channel.times.length),
  }));
  return { ...clip, start: times[0], channels };
}
