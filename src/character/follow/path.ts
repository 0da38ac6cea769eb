// Makes a steady path of positions that come late and unevenly. Over a network they come some ten times a second, and
// from a physics engine in every frame; the caller need not say which.
import { vec3 } from "gl-matrix";
import { median, sum } from "../../math/expressions.ts";
import { clamp } from "../../math/scalars.ts";
import type { Numbers, Vec3 } from "../../math/vector.ts";

interface Point {
  /** When it is taken to have been sent, in seconds. */
  time: number;
  value: Vec3;
}

/** Seconds between points, until they have been timed. A longer gap than `LONGEST_GAP` is always a rest. */
const FIRST_INTERVAL = 0.1, LONGEST_GAP = 1.1;
const GAPS_KEPT = 24;
/** A gap of this many usual ones was a rest too. */
const REST_GAPS = 3.2;
/** The share of a point's lateness that is believed. The rest is put down to the network. */
const TRUST = 0.15;
/** How much of the worst lateness is still allowed for after each point. */
const LATENESS_KEPT = 0.98;
/** The delay changes over about these seconds, and never changes the path's pace by more than this share. */
const DELAY_SECONDS = 0.3, MOST_HURRY = 0.35;
/** So many points in as many frames mean that each is on time. */
const STEADY_FRAMES = 3;
/** In intervals: where the path is sampled, to round its corners. */
const TAPS = [-0.4, -0.2, 0, 0.2, 0.4];

const tap: Vec3 = [0, 0, 0];

export class Path {
  #points: Point[];
  readonly #gaps = [FIRST_INTERVAL, FIRST_INTERVAL];
  #interval = FIRST_INTERVAL;
  #lateness = 0;
  #arrivedAt = -Infinity;
  #changedFrames = 0;
  #hadRested = false;
  #isEveryFrame = false;
  /** Seconds by which reading is behind giving, and the furthest time that has been read. */
  #delay = 0;
  #readTo = -Infinity;

  constructor(time: number, value: Numbers) {
    this.#points = [{ time, value: [value[0], value[1], value[2]] }];
  }

  get latest(): Vec3 {
    return this.#points.at(-1)!.value;
  }

  /** Call it in every frame, with the latest value, whether or not that is new. */
  give(time: number, value: Numbers): void {
    const last = this.#points.at(-1)!;
    const isNew = !vec3.exactEquals(value, last.value);
    this.#changedFrames = isNew ? this.#changedFrames + 1 : 0;
    if (!isNew) return;
    // Nothing has time between two frames of no length.
    if (time === this.#arrivedAt) return void vec3.copy(last.value, value);

    const gap = time - this.#arrivedAt, hasRested = !this.#timeGap(gap);
    this.#arrivedAt = time;
    if (!hasRested) this.#isEveryFrame = this.#changedFrames >= (this.#isEveryFrame ? 2 : STEADY_FRAMES);
    let sent = time;
    // Two in a row after a rest may be the start of a steady feed, whose points must not be put off.
    const isStarting = hasRested || (this.#hadRested && this.#changedFrames > 1);
    this.#hadRested = hasRested;
    if (!isStarting && !this.#isEveryFrame) {
      const late = time - last.time - this.#interval;
      sent -= clamp((1 - TRUST) * late, -2 * this.#interval, 2 * this.#interval);
      this.#lateness = Math.max(this.#lateness * LATENESS_KEPT, late);
    }
    // What has been read stays as it was read.
    const leaves = Math.max(hasRested ? time - this.#interval : last.time, this.#readTo);
    if (leaves > last.time) this.#points.push({ time: leaves, value: [...last.value] });
    const earliest = leaves + Math.min(gap, this.#interval) / 2;
    this.#points.push({ time: Math.max(sent, earliest), value: [value[0], value[1], value[2]] });
  }

  /** Where the path is at `time`, which is `seconds` after it was last read. Its height is not rounded. */
  read(out: Vec3, time: number, seconds: number): Vec3 {
    const spread = this.#isEveryFrame ? 0 : this.#interval;
    const reach = TAPS.at(-1)! * spread;
    const wanted = this.#isEveryFrame ? 0 : this.#interval + reach + this.#lateness;
    const isAtRest = this.#points.at(-1)!.time <= time - Math.max(wanted, this.#delay) - reach;
    this.#delay += isAtRest || this.#readTo === -Infinity
      ? wanted - this.#delay
      : clamp((wanted - this.#delay) / DELAY_SECONDS, -MOST_HURRY, MOST_HURRY) * seconds;
    const at = time - this.#delay;
    this.#readTo = at + Math.min(reach, this.#delay);
    while (this.#points.length > 2 && this.#points[1].time < at - LONGEST_GAP) this.#points.shift();

    this.#valueAt(out, at);
    // A window that is as wide as the delay allows changes as gently as the delay does.
    const width = Math.min(this.#interval, this.#delay);
    const [x, , z] = out;
    for (const offset of TAPS) {
      this.#valueAt(tap, at + offset * width);
      out[0] += (tap[0] - x) / TAPS.length;
      out[2] += (tap[2] - z) / TAPS.length;
    }
    return out;
  }

  /** Learns from the seconds between two points. Returns false if they were a rest. */
  #timeGap(gap: number): boolean {
    if (gap > LONGEST_GAP) return false;
    const gaps = this.#gaps;
    if (gaps.push(gap) > GAPS_KEPT) gaps.shift();
    const longest = REST_GAPS * median(gaps);
    const usual = gaps.filter((each) => each <= longest);
    this.#interval = sum(usual) / usual.length;
    return gap <= longest;
  }

  #valueAt(out: Vec3, time: number): void {
    const points = this.#points;
    let index = points.length - 1;
    while (index > 0 && points[index].time > time) index--;
    const before = points[index], after = points[index + 1] ?? before;
    const share = after.time > before.time
      ? clamp((time - before.time) / (after.time - before.time), 0, 1)
      : 0;
    vec3.lerp(out, before.value, after.value, share);
  }
}
