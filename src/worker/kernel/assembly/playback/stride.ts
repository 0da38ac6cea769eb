// An instance's gait phase, and how its stride must be stretched and turned to fit the way that it really moves.
import { V } from "../points";
import { clamp, greater, lesser, RADIANS, wrapAngle } from "../scalars";
import { follow, Spring, valueOf } from "../spring";
import { State } from "./graph";
import { Motion } from "./motion";
import { Entry } from "./stack";

/** Stride scales that look right, and the one that is put up with to keep the cadence human. */
const SHORTEST: f32 = 0.6, LONGEST: f32 = 1.25, STRAINED: f32 = 1.5;
/** Cycles a second: 216 steps a minute is a sprint, 96 a stroll, and past the last the legs are a blur. */
const BRISK: f32 = 1.8, SLOW: f32 = 0.8, FRANTIC: f32 = 3;
/** Cycles a second past which legs that can stride no further stay longer in the air. */
const BOUNDING: f32 = 1.95;
/** The most of a cycle that a foot is taken to be down for in a bound, so that even a shuffle has a flight to lengthen. */
const LONGEST_STANCE: f32 = 0.38;
const WIDEST_TWIST: f32 = 100 * RADIANS;
/** Steps are shorter on stairs and slopes, by this much of the rise over the run. */
const GRADE_SHORTENING: f32 = 0.5, STEEPEST_GRADE: f32 = 0.7;
/** Seconds. */
const SCALE_RESPONSE: f32 = 0.2, TWIST_RESPONSE: f32 = 0.3;
/** After this long at rest, no layer or fade still shows a gait, and the phase may be moved. */
const FADED_SECONDS: f32 = 0.5;
/** The most cycles a second at which an unseen phase is moved, and in what time. An arm may still be swinging to it. */
const CATCHING_UP: f32 = 2.2, CATCH_UP_SECONDS: f32 = 0.06;
/** Metres a second below which there is no direction of travel. */
const CREEPING: f32 = 0.2;

@unmanaged
export class Stride {
  /** The line that steps are stretched along. It follows `heading` smoothly, and has no front or back. */
  axis: Spring;
  /** How much longer than the clips' the steps must be, as a share of those. */
  stretch: Spring;
  /** Radians that the hips must turn to the left, for the clips to go the way that the instance does. */
  twist: Spring;
  /** Cycles a second at which the phase is being moved to suit the feet, and at which it should be. */
  private shift: Spring;
  private wantedShift: f32;
  /** The way that the instance travels, in radians to its left. */
  private heading: f32;
  phase: f64;
  /** Each step is this much longer again, as a share of itself, and all of that is flight. */
  bound: f32;
  /** An arc over the flight of a bound, from 0 on the ground to 1. */
  flight: f32;
  /** A body keeps these: the metres a second that it rises on average, and how much of its pose needs no fitting. */
  climb: f32;
  matched: f32;
  private restSeconds: f32;
  /** It is the first frame of a gait after a rest. */
  isSettingOff: bool;

  /** Says what phase would suit the feet, which is its own while a gait shows on the legs. */
  fallInWith(phase: f64): void {
    const gap = phase - this.phase - nearest(phase - this.phase);
    if (this.isSettingOff) this.phase += gap;
    this.wantedShift = this.isSettingOff ? 0 : clamp(<f32> gap / CATCH_UP_SECONDS, -CATCHING_UP, CATCHING_UP);
    this.isSettingOff = false;
  }

  /** Moves toward that phase. It goes with the other clocks, so that an inertial transition sees it. */
  catchUp(seconds: f32): void {
    this.shift = follow(this.shift, this.wantedShift, CATCH_UP_SECONDS, seconds);
    this.phase += valueOf(this.shift) * lesser(seconds, CATCH_UP_SECONDS / 2);
  }

  /** With no gait playing. */
  relax(seconds: f32): void {
    this.bound = 0;
    this.stretch = follow(this.stretch, 0, SCALE_RESPONSE, seconds);
    this.twist = follow(this.twist, 0, TWIST_RESPONSE, seconds);
  }

  /** For a state that runs on time. */
  followTime(state: State, entry: Entry, seconds: f32): void {
    let share: f32 = 0, period: f32 = 0;
    for (let index: usize = 0; index < state.sourceCount; index++) {
      const gait = state.source(index).gait;
      if (!gait) continue;
      share += entry.weightOf(index);
      period += entry.weightOf(index) * gait.period;
    }
    if (period > 0) this.phase += entry.step * share / period;
    this.relax(seconds);
  }

  /** For a state that runs on distance. Bounds need a body, to lift them. */
  followDistance(state: State, entry: Entry, motion: Motion, canBound: bool): void {
    const seconds = motion.seconds;
    if (seconds <= 0) return;
    const travel = V.levelLength(motion.move),
      isMoving = travel > CREEPING * seconds,
      axis = valueOf(this.axis);
    if (isMoving) this.heading = Mathf.atan2(V.x(motion.move), V.z(motion.move));
    this.axis = follow(this.axis, axis + wrapAngle(2 * (this.heading - axis)) / 2, SCALE_RESPONSE, seconds);

    let share: f32 = 0,
      period: f32 = 0,
      length: f32 = 0,
      turnRadius: f32 = 0,
      twist: f32 = 0,
      stance: f32 = 0;
    for (let index: usize = 0; index < state.sourceCount; index++) {
      const weight = entry.weightOf(index), source = state.source(index), gait = source.gait;
      if (!gait || weight === 0) continue;
      share += weight;
      period += weight * gait.period;
      length += weight * gait.length;
      turnRadius += weight * gait.turnRadius;
      stance += weight * gait.stance;
      twist += weight * wrapAngle(this.heading - gait.heading - (source.backwards ? Mathf.PI : 0));
    }
    if (length < 1e-3) return this.rest(share, period, seconds);
    this.isSettingOff = this.restSeconds > FADED_SECONDS;
    this.restSeconds = 0;

    const distance = travel + abs(motion.turn) * turnRadius, fitted: f32 = 1 - this.matched;
    // Cycles a second if the stride were left alone, and the clips' own.
    const unscaled = distance / seconds / length, natural = share / period;
    const grade = lesser(abs(this.climb) * seconds / (travel + 1e-6), STEEPEST_GRADE);
    const shared = clamp(sqrt(unscaled / natural), SHORTEST, LONGEST) * (1 - GRADE_SHORTENING * grade);
    const scale = clamp(clamp(shared, unscaled / BRISK, unscaled / SLOW), SHORTEST, STRAINED);
    this.stretch = follow(this.stretch, (scale - 1) * share * fitted, SCALE_RESPONSE, seconds);
    twist = isMoving ? fitted * clamp(twist, -WIDEST_TWIST, WIDEST_TWIST) : 0;
    this.twist = follow(this.twist, twist, TWIST_RESPONSE, seconds);

    const cycles = distance / (length * (1 + valueOf(this.stretch)));
    this.bound = canBound ? greater(unscaled / STRAINED / BOUNDING - 1, 0) * share : 0;
    if (this.bound > 0) this.leap(cycles, lesser(stance / share, LONGEST_STANCE) / 2, seconds);
    else this.phase += lesser(cycles, FRANTIC * seconds);
  }

  /** The gaits, which have this `share` of the pose, go nowhere. */
  private rest(share: f32, period: f32, seconds: f32): void {
    if (period > 0) this.phase += seconds * share / period;
    this.restSeconds = share > 0 ? 0 : this.restSeconds + seconds;
    // The next start is from the middle of a contact, where the feet are most nearly as they are at rest.
    if (this.restSeconds > FADED_SECONDS) this.phase = nearestContact(this.phase);
    this.relax(seconds);
  }

  /** Keeps pace with the ground within `contact` cycles of a whole or half phase, where a foot is down, and lags between. */
  private leap(cycles: f32, contact: f32, seconds: f32): void {
    const longer = this.bound + 1;
    const even = warp(this.phase, contact, contact / longer) + lesser(cycles / longer, FRANTIC * seconds);
    this.phase = warp(even, contact / longer, contact);
    const fromApex = <f32> ((0.25 - abs(this.phase - nearestContact(this.phase))) / (0.25 - contact));
    this.flight = greater(1 - fromApex * fromApex, 0);
  }
}

function nearestContact(phase: f64): f64 {
  return nearest(phase * 2) / 2;
}

/** Stretches the `from` cycles to each side of a whole or half phase to `to`, and squeezes what lies between. */
function warp(phase: f64, from: f64, to: f64): f64 {
  const middle = nearestContact(phase), size = abs(phase - middle);
  const warped = size < from ? size * to / from : to + (size - from) * (0.25 - to) / (0.25 - from);
  return middle + copysign(warped, phase - middle);
}
