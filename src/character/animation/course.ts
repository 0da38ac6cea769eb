// Where a character's motion is heading: the velocity that he will settle at, and how far off a stop is.
import { vec3 } from "gl-matrix";
import { horizontalLength, type Vec3 } from "../../math/vector.ts";
import { isInControl } from "../rules/locomotion.ts";
import type { CharacterRecord } from "../rules/record.ts";

/** Metres a second below which he counts as standing. */
export const STANDING_SPEED = 0.3;
/** Seconds over which his acceleration is measured, and in which the speed that he had is forgotten. */
const RECENT_SECONDS = 0.06, MEMORY_SECONDS = 0.6;
/** In m/s²: with less than this toward the stick, he has got there or a wall holds him. */
const GAINING = 2;
/** One who is followed is taken to be stopping while he slows this hard, in m/s², and has lost this share of his speed. */
const BRAKING = 6, SPEED_LOST = 0.3;

const gap: Vec3 = [0, 0, 0];

/** Its vectors are level, and in world space. */
export class Course {
  /** In m/s: how fast he goes, the most that he lately did, and the velocity that he is making for. */
  speed = 0;
  pace = 0;
  readonly goal: Vec3 = [0, 0, 0];
  /** He is coming to rest of his own accord, or has, and not against a wall. */
  isStopping = true;
  /** Metres to where he would stop, and since he last stood. */
  toStop = 0;
  gone = 0;
  #teleports = 0;
  readonly #recent: Vec3 = [0, 0, 0];
  readonly #acceleration: Vec3 = [0, 0, 0];

  /** The motor's future is known. That of one who is `followed` is guessed from how his speed changes. */
  update(character: CharacterRecord, seconds: number, followed: boolean): void {
    const { velocity, controls, tuning, travel } = character,
      { goal } = this,
      acceleration = this.#acceleration;
    // Root motion is in the clip already, and must not set the legs running as well.
    vec3.set(goal, travel ? 0 : velocity[0], 0, travel ? 0 : velocity[2]);
    vec3.scale(acceleration, vec3.subtract(acceleration, goal, this.#recent), 1 / RECENT_SECONDS);
    vec3.lerp(this.#recent, goal, this.#recent, Math.exp(-seconds / RECENT_SECONDS));
    const speed = this.speed = horizontalLength(goal);
    const isAfresh = travel || character.teleports !== this.#teleports;
    this.#teleports = character.teleports;
    this.pace = isAfresh ? 0 : Math.max(speed, this.pace * Math.exp(-seconds / MEMORY_SECONDS));
    this.gone = speed < STANDING_SPEED ? 0 : this.gone + speed * seconds;

    let braking = tuning.runSpeed / tuning.stopSeconds;
    if (followed) {
      braking = speed > 0 ? -vec3.dot(acceleration, goal) / speed : Infinity;
      this.isStopping = speed < STANDING_SPEED || (braking > BRAKING && speed < (1 - SPEED_LOST) * this.pace);
    } else {
      this.isStopping = controls.push === 0;
      if (isInControl(character) && !travel) this.#followStick(character);
    }
    if (this.isStopping) vec3.zero(goal);
    this.toStop = braking > 0 ? speed * speed / (2 * braking) : 0;
  }

  #followStick({ controls: { push, direction, sprint }, tuning }: CharacterRecord): void {
    const { goal } = this, wanted = push * (sprint ? tuning.sprintSpeed : tuning.runSpeed);
    vec3.set(gap, wanted * Math.sin(direction) - goal[0], 0, wanted * Math.cos(direction) - goal[2]);
    if (vec3.dot(this.#acceleration, gap) > GAINING * vec3.length(gap)) vec3.add(goal, goal, gap);
  }
}
