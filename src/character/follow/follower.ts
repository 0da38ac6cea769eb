// Steps a character's rules along a path that something else decides, so that he is animated as if he had chosen it.
import { vec3 } from "gl-matrix";
import { wrapAngle } from "../../math/angles.ts";
import { copyPlacement } from "../../math/placement.ts";
import { horizontalLength, type Numbers, type Vec3 } from "../../math/vector.ts";
import { type Intent, STEP_SECONDS } from "../intent.ts";
import { fallSeconds } from "../motor/queried_ground.ts";
import { change, followGround } from "../rules/locomotion.ts";
import type { CharacterRecord } from "../rules/record.ts";
import { followTarget } from "../rules/lock.ts";
import { turn } from "../rules/steering.ts";
import { type Cue, decide, noteContact } from "../rules/step.ts";
import { followTravel } from "../rules/travel.ts";
import { moveAlong } from "../view.ts";
import { Path } from "./path.ts";
import { Support } from "./support.ts";

/** In m/s: the least that counts as moving, and the least rise with which leaving the ground is a jump. */
const MOVING_SPEED = 0.1, JUMPING_SPEED = 1;
/** Metres between two positions beyond which he has been put there, and has not travelled. */
const TELEPORT_DISTANCE = 10;

const place: Vec3 = [0, 0, 0], facing: Vec3 = [0, 0, 0], unused: Vec3 = [0, 0, 0];

export class Follower {
  readonly #positions: Path;
  /** In its first number. `null` while he faces the way that he goes. */
  #yaws: Path | null = null;
  readonly #support = new Support();
  readonly #teleports: number;

  /** Puts him exactly at `position`. */
  constructor(readonly character: CharacterRecord, time: number, position: Numbers) {
    this.#positions = new Path(time, position);
    this.#teleports = character.teleports;
    vec3.copy(character.position, position);
    copyPlacement(character.previous, character);
    character.motor.platform = null;
    character.motor.platformTurn = character.viewCarried = 0;
  }

  /** False if he has been teleported since, or would have to be to get to `position`. */
  reaches(position: Numbers): boolean {
    return this.#teleports === this.character.teleports &&
      vec3.distance(position, this.#positions.latest) < TELEPORT_DISTANCE;
  }

  /** Says where he is at `time`, as far as the caller knows. */
  give(time: number, position: Numbers, yaw?: number): void {
    this.#positions.give(time, position);
    if (yaw === undefined) return void (this.#yaws = null);
    const yaws = this.#yaws ??= new Path(time, [this.character.yaw, 0, 0]);
    const last = yaws.latest[0], turned = wrapAngle(yaw - last);
    yaws.give(time, [Math.abs(turned) < 1e-9 ? last : last + turned, 0, 0]);
  }

  /** Takes the step that ends at `time`. Of `intent`, only the sword's buttons and the dodge count. */
  step(time: number, intent: Intent, cue: Cue): void {
    const { character } = this, { position, velocity, motor, tuning } = character;
    this.#positions.read(place, time, STEP_SECONDS);
    vec3.scale(velocity, vec3.subtract(velocity, place, position), 1 / STEP_SECONDS);
    const speed = horizontalLength(velocity);
    // Root motion is in his path already, and must not read as a push on the stick, which would end it.
    const share = speed > MOVING_SPEED && !character.travel ? 1 / tuning.runSpeed : 0;
    moveAlong(intent.move, character.view, velocity[0] * share, velocity[2] * share);
    intent.jump = false;
    decide(character, intent, cue);
    if (character.travel) followTravel(character.travel, unused);
    vec3.copy(position, place);
    this.#face(time, speed);

    const wasGrounded = motor.grounded;
    motor.grounded = this.#support.isGrounded(character);
    noteContact(character, wasGrounded);
    character.timeToGround = motor.grounded
      ? 0
      : fallSeconds(this.#support.drop, velocity[1], tuning.gravity);
    if (wasGrounded && !motor.grounded && velocity[1] > JUMPING_SPEED) change(character, "jump");
    followGround(character);
    character.viewCarried = 0;
    followTarget(character);
    character.odometer.follow(character);
  }

  /** Gives him back to his motor, where he is and as he is moving. */
  release(): void {
    const { surroundings, motor, position, velocity, previous } = this.character;
    const [x, y, z] = velocity;
    surroundings.place(motor, [...position]);
    vec3.set(velocity, x, motor.grounded ? 0 : y, z);
    copyPlacement(previous, this.character);
  }

  #face(time: number, speed: number): void {
    const { character } = this;
    if (this.#yaws) {
      character.yaw = character.heading = this.#yaws.read(facing, time, STEP_SECONDS)[0];
      return;
    }
    if (speed > MOVING_SPEED) character.heading = Math.atan2(character.velocity[0], character.velocity[2]);
    turn(character);
  }
}
