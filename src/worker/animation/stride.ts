// An instance's gait phase, and how its stride must be stretched and turned to fit the way that it really moves.
import { RADIANS, wrapAngle } from "../../math/angles.ts";
import { clamp } from "../../math/scalars.ts";
import type { Playing } from "./fade_stack.ts";
import type { Motion } from "./motion.ts";
import type { CompiledState } from "./compiled_graph.ts";
import { Spring } from "../../math/spring.ts";

/** Stride scales that look right, and the one that is put up with to keep the cadence human. */
const SHORTEST = 0.6, LONGEST = 1.25, STRAINED = 1.5;
/** Cycles a second: 216 steps a minute is a sprint, 96 a stroll, and past the last the legs are a blur. */
const BRISK = 1.8, SLOW = 0.8, FRANTIC = 3;
/** Cycles a second past which legs that can stride no further stay longer in the air. */
const BOUNDING = 1.95;
/** The most of a cycle that a foot is taken to be down for in a bound, so that even a shuffle has a flight to lengthen. */
const LONGEST_STANCE = 0.38;
const WIDEST_TWIST = 100 * RADIANS;
/** Steps are shorter on stairs and slopes, by this much of the rise over the run. */
const GRADE_SHORTENING = 0.5, STEEPEST_GRADE = 0.7;
/** Seconds. */
const SCALE_RESPONSE = 0.2, TWIST_RESPONSE = 0.3;
/** After this long at rest, no layer or fade still shows a gait, and the phase may be moved. */
const FADED_SECONDS = 0.5;
/** The most cycles a second at which an unseen phase is moved, and in what time. An arm may still be swinging to it. */
const CATCHING_UP = 2.2, CATCH_UP_SECONDS = 0.06;
/** Metres a second below which there is no direction of travel. */
const CREEPING = 0.2;

export class Stride {
  phase = 0.0;
  /** The way that the instance travels, in radians to its left. */
  heading = 0.0;
  /** The line that steps are stretched along. It follows `heading` smoothly, and has no front or back. */
  readonly axis: Spring = new Spring(SCALE_RESPONSE);
  /** How much longer than the clips' the steps must be. */
  readonly scale: Spring = new Spring(SCALE_RESPONSE);
  /** Radians that the hips must turn to the left, for the clips to go the way that the instance does. */
  readonly twist: Spring = new Spring(TWIST_RESPONSE);
  /** Metres a second that it rises on average, kept by whatever plants its feet. */
  climb = 0.0;
  /** Each step is this much longer again, as a share of itself, and all of that is flight. */
  bound = 0.0;
  /** An arc over the flight of a bound, from 0 on the ground to 1. */
  flight = 0.0;
  /** From 0 to 1: how much of the stretching and turning is wanted. */
  share = 1.0;
  /** It is the first frame of a gait after a rest. */
  isSettingOff = false;
  readonly #catchUp = new Spring(CATCH_UP_SECONDS);
  #restSeconds = 0.0;

  /** Bounds need a body, to lift them. As a parameter property, it cost a crowd's member 29 bytes a frame in Deno. */
  readonly canBound: boolean;

  constructor(canBound: boolean) {
    this.canBound = canBound;
    this.scale.value = 1;
  }

  /** Says what phase would suit the feet, which is its own while a gait shows on the legs. */
  fallInWith(phase: number): void {
    const gap = wrapAngle(2 * Math.PI * (phase - this.phase)) / (2 * Math.PI);
    if (this.isSettingOff) this.phase += gap;
    this.#catchUp.target = this.isSettingOff ? 0 : clamp(gap / CATCH_UP_SECONDS, -CATCHING_UP, CATCHING_UP);
    this.isSettingOff = false;
  }

  /** Moves toward that phase. It goes with the other clocks, so that an inertial transition sees it. */
  catchUp(motion: Motion): void {
    this.#catchUp.advance(motion);
    this.phase += this.#catchUp.value * Math.min(motion.seconds, CATCH_UP_SECONDS / 2);
  }

  /** With no gait playing. */
  relax(motion: Motion): void {
    this.scale.target = 1;
    this.twist.target = this.bound = 0;
    this.scale.advance(motion);
    this.twist.advance(motion);
  }

  /** For a state that runs on time. */
  followTime({ sources }: CompiledState, { sources: { values }, step }: Playing, motion: Motion): void {
    let share = 0, period = 0;
    for (let index = 0; index < sources.length; index++) {
      const { gait } = sources[index];
      if (!gait) continue;
      share += values[index];
      period += values[index] * gait.period;
    }
    if (period > 0) this.phase += step * share / period;
    this.relax(motion);
  }

  /** For a state that runs on distance. */
  followDistance({ sources }: CompiledState, { sources: { values } }: Playing, motion: Motion): void {
    const { seconds } = motion;
    if (seconds <= 0) return;
    const travel = Math.sqrt(motion.x * motion.x + motion.z * motion.z);
    const isMoving = travel > CREEPING * seconds;
    if (isMoving) this.heading = Math.atan2(motion.x, motion.z);
    this.axis.target = this.axis.value + wrapAngle(2 * (this.heading - this.axis.value)) / 2;
    this.axis.advance(motion);

    let share = 0, period = 0, length = 0, turnRadius = 0, twist = 0, stance = 0;
    for (let index = 0; index < sources.length; index++) {
      const { gait, backwards } = sources[index];
      const weight = values[index];
      if (!gait || weight === 0) continue;
      share += weight;
      period += weight * gait.period;
      length += weight * gait.length;
      turnRadius += weight * gait.turnRadius;
      stance += weight * gait.stance;
      twist += weight * wrapAngle(this.heading - gait.heading - (backwards ? Math.PI : 0));
    }
    if (length < 1e-3) {
      this.phase += seconds * share / (period || 1);
      this.#restSeconds = share > 0 ? 0 : this.#restSeconds + seconds;
      // The next start is from the middle of a contact, where the feet are most nearly as they are at rest.
      if (this.#restSeconds > FADED_SECONDS) this.phase = Math.round(2 * this.phase) / 2;
      return this.relax(motion);
    }
    this.isSettingOff = this.#restSeconds > FADED_SECONDS;
    this.#restSeconds = 0;

    const distance = travel + Math.abs(motion.turn) * turnRadius;
    // Cycles a second if the stride were left alone, and the clips' own.
    const unscaled = distance / seconds / length, natural = share / period;
    const grade = Math.min(Math.abs(this.climb) * seconds / (travel + 1e-6), STEEPEST_GRADE);
    const shared = clamp(Math.sqrt(unscaled / natural), SHORTEST, LONGEST) * (1 - GRADE_SHORTENING * grade);
    const scale = clamp(clamp(shared, unscaled / BRISK, unscaled / SLOW), SHORTEST, STRAINED);
    this.scale.target = 1 + (scale - 1) * share * this.share;
    this.twist.target = isMoving ? this.share * clamp(twist, -WIDEST_TWIST, WIDEST_TWIST) : 0;
    this.scale.advance(motion);
    this.twist.advance(motion);
    const cycles = distance / (length * this.scale.value);
    this.bound = this.canBound ? Math.max(unscaled / STRAINED / BOUNDING - 1, 0) * share : 0;
    if (this.bound > 0) this.#leap(cycles, Math.min(stance / share, LONGEST_STANCE) / 2, seconds);
    else this.phase += Math.min(cycles, FRANTIC * seconds);
  }

  /** Keeps pace with the ground within `contact` cycles of a whole or half phase, where a foot is down, and lags between. */
  #leap(cycles: number, contact: number, seconds: number): void {
    const stretch = 1 + this.bound;
    const even = warp(this.phase, contact, contact / stretch) + Math.min(cycles / stretch, FRANTIC * seconds);
    this.phase = warp(even, contact / stretch, contact);
    const fromApex = (0.25 - Math.abs(this.phase - Math.round(2 * this.phase) / 2)) / (0.25 - contact);
    this.flight = Math.max(1 - fromApex * fromApex, 0);
  }
}

/** Stretches the `from` cycles to each side of a whole or half phase to `to`, and squeezes what lies between. */
function warp(phase: number, from: number, to: number): number {
  const middle = Math.round(2 * phase) / 2, size = Math.abs(phase - middle);
  const warped = size < from ? size * to / from : to + (size - from) * (0.25 - to) / (0.25 - from);
  return middle + Math.sign(phase - middle) * warped;
}
