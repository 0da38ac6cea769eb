// Starts, stops, pivots and hard landings. Each is a clip laid over the gaits, whose frame is chosen by the distance
// or the angle that is left, so it never holds the motor up and anything may cut it short.
import { RADIANS, wrapAngle } from "../../math/angles.ts";
import { clamp, mix } from "../../math/scalars.ts";
import { horizontalLength } from "../../math/vector.ts";
import type { RootMotion, TransitionRole } from "../../protocol/hero.ts";
import type { Instance } from "../../runtime/instance.ts";
import type { Playhead } from "../../runtime/playhead.ts";
import type { CharacterRecord } from "../rules/record.ts";
import { type Course, STANDING_SPEED } from "./course.ts";
import type { Ahead } from "./synced_layer.ts";

/** In m/s: the least that is a run, the least that is worth braking from, and the least fall that lands hard. */
const RUNNING = 2.6, WALKING = 1, HARD_FALL = 11.5;
/** In m/s: a stop from this speed shows in full, and one from less in proportion, down to `GENTLEST` of it. */
const HARDEST_STOP = 5.5, GENTLEST = 0.3;
/** Metres from rest within which a start may begin, and by which it is over. */
const SETTING_OFF = 0.45, UNDER_WAY = 1.4;
/** A start or a stop is within the first of these angles of straight ahead. A pivot is for a turn of the second, or more. */
const AHEAD = 45 * RADIANS, REVERSAL = 115 * RADIANS;
/** The last of a turn takes long, so from here a pivot runs on time, and for no more than these seconds. */
const NEARLY_ROUND = 20 * RADIANS, DRIVE_SECONDS = 0.13;
/** Clip seconds a second, between which a frame chases its place. */
const SLOWEST = 0.4, FASTEST = 4;
/** The seconds in which it makes up a gap, and the most that its speed changes by in a second. */
const CHASE_SECONDS = 0.04, HURRY = 40;
/** Seconds before its end at which a clip that ends at rest fades into the hero's own stance. */
const SETTLE_SECONDS = 0.35;

export class Transitions {
  #role: TransitionRole | null = null;
  /** Seconds into its clip, at the frame that was last asked for, and at which it ends. */
  #time = 0;
  #end = 0;
  /** There is one start for each setting off, and one stop for each run. */
  #mayStart = true;
  #mayStop = false;
  #dueFoot: "runStopLeft" | "runStopRight" = "runStopLeft";
  readonly #footfalls = [0, 0];
  readonly #playhead: Playhead;
  readonly #paths: Partial<Record<TransitionRole, RootMotion>>;

  constructor(readonly instance: Instance, readonly course: Course) {
    this.#playhead = instance.layer("transition");
    this.#paths = instance.model.hero!.paths ?? {};
  }

  get isPlaying(): boolean {
    return this.#role !== null;
  }

  /** `impact` is the speed that he has met the ground with since the last call, or 0. */
  direct(character: CharacterRecord, ahead: Ahead, impact: number): void {
    const { course } = this, seconds = ahead.next - ahead.now;
    this.#noteFootfalls();
    this.#mayStart ||= course.gone === 0;
    this.#mayStop ||= !course.isStopping && course.speed > WALKING;
    const role = hasFreeLegs(character) ? this.#choose(character, impact) : null;
    if (role !== this.#role) this.#enter(role && this.#paths[role] ? role : null, character, ahead);
    if (course.speed < STANDING_SPEED) this.#mayStop = false;

    if (!this.#role?.startsWith("runStop")) {
      const isPartial = !this.#role && course.speed > WALKING;
      this.instance.set("effort", isPartial ? clamp(course.pace / HARDEST_STOP, GENTLEST, 1) : 1);
    }
    if (!this.#role || seconds <= 0) return;
    const place = this.#place(character, ahead.next);
    const behind = place === null ? 0 : place - this.#time - seconds;
    const wanted = clamp(1 + behind / Math.max(CHASE_SECONDS, seconds), SLOWEST, FASTEST);
    const speed = this.#playhead.speed +
      clamp(wanted - this.#playhead.speed, -HURRY * seconds, HURRY * seconds);
    this.#playhead.seek(this.#time);
    this.#playhead.speed = speed;
    this.#time += speed * seconds;
  }

  /** What should play now, which may be what is playing. */
  #choose(character: CharacterRecord, impact: number): TransitionRole | null {
    const { course } = this, { yaw, heading, velocity, weapon } = character;
    const playing = this.#time < this.#end ? this.#role : null;
    const offFacing = ([x, , z]: number[]): number => Math.abs(wrapAngle(Math.atan2(x, z) - yaw));
    if (course.isStopping) {
      if (impact > HARD_FALL) return "hardLanding";
      if (playing === "hardLanding" || playing?.startsWith("runStop")) return playing;
      const isAhead = course.speed < STANDING_SPEED || offFacing(velocity) < AHEAD;
      return this.#mayStop && isAhead && course.pace > WALKING && impact === 0 ? this.#dueFoot : null;
    }

    const wantsToRun = horizontalLength(course.goal) > RUNNING, turn = wrapAngle(heading - yaw);
    const facesGoal = Math.abs(wrapAngle(Math.atan2(course.goal[0], course.goal[2]) - heading)) < AHEAD;
    if (!wantsToRun || !facesGoal) return null;
    const pivot = turn > 0 ? "pivotLeft" : "pivotRight";
    if (playing?.startsWith("pivot") && (playing === pivot || Math.abs(turn) < NEARLY_ROUND)) return playing;
    const isSettingOff = this.#mayStart && course.gone < SETTING_OFF;
    if (Math.abs(turn) > AHEAD) {
      const isSharp = Math.abs(turn) > REVERSAL || isSettingOff;
      return isSharp && weapon.state === "sheathed" ? pivot : null;
    }
    return playing === "runStart" || (isSettingOff && !this.#role?.startsWith("pivot")) ? "runStart" : null;
  }

  #enter(role: TransitionRole | null, character: CharacterRecord, { now }: Ahead): void {
    if (role === this.#role) return;
    const hasSettled = !role && this.course.isStopping && this.#time >= this.#end;
    if (hasSettled) this.#playhead.crossfade(null, SETTLE_SECONDS);
    else this.#playhead.play(role);
    this.#role = role;
    if (!role) return;
    const path = this.#paths[role]!;
    this.#time = this.#place(character, now) ?? 0;
    this.#mayStart = this.#mayStop = false;
    if (role === "runStart") this.#end = timeAt(path, distanceOf, UNDER_WAY);
    else if (role.startsWith("pivot")) {
      this.#end = Math.min(
        timeAt(path, angleOf, totalOf(path, angleOf) - NEARLY_ROUND) + DRIVE_SECONDS,
        path.duration,
      );
    } else this.#end = path.duration - SETTLE_SECONDS;
  }

  /** The clip's time that suits where he will be in `ahead` seconds, or `null` where it runs on time. */
  #place({ yaw, heading, turnRate }: CharacterRecord, ahead: number): number | null {
    const { speed, gone, toStop } = this.course, role = this.#role!, path = this.#paths[role]!;
    if (role === "hardLanding") return null;
    if (role === "runStart") return timeAt(path, distanceOf, gone);
    if (role === "pivotLeft" || role === "pivotRight") {
      const left = Math.abs(wrapAngle(heading - yaw - turnRate * ahead));
      return left < NEARLY_ROUND ? null : timeAt(path, angleOf, totalOf(path, angleOf) - left);
    }
    return speed < WALKING
      ? null
      : timeAt(path, distanceOf, totalOf(path, distanceOf) - toStop + speed * ahead);
  }

  /** The foot that brakes is the one that did not land last. */
  #noteFootfalls(): void {
    for (let side = 0; side < 2; side++) {
      const count = this.instance.footfalls(side as 0 | 1);
      if (count !== this.#footfalls[side]) this.#dueFoot = side === 0 ? "runStopRight" : "runStopLeft";
      this.#footfalls[side] = count;
    }
  }
}

function hasFreeLegs({ motor, locomotion: { state }, weapon, action, travel }: CharacterRecord): boolean {
  const isAfoot = motor.grounded && (state === "idle" || state === "run" || state === "land");
  return isAfoot && !travel && !action?.isWholeBody && weapon.state !== "slashing";
}

/** Something that only grows along a path, at one of its keys. */
type Progress = (samples: Float32Array, key: number) => number;

const distanceOf: Progress = (samples, key) => Math.hypot(samples[3 * key], samples[3 * key + 1]);
const angleOf: Progress = (samples, key) => Math.abs(samples[3 * key + 2]);

function totalOf({ samples }: RootMotion, progress: Progress): number {
  return progress(samples, samples.length / 3 - 1);
}

/** Seconds into a clip at which it first gets as far as `value`. */
function timeAt(path: RootMotion, progress: Progress, value: number): number {
  const { samples, duration } = path,
    last = samples.length / 3 - 1,
    wanted = Math.min(value, totalOf(path, progress));
  let key = 1;
  while (key < last && progress(samples, key) < wanted) key++;
  const from = progress(samples, key - 1), to = progress(samples, key);
  return duration * mix(key - 1, key, to > from ? clamp((wanted - from) / (to - from), 0, 1) : 0) / last;
}
