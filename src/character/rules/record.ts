import type { Vec3 } from "../../math/vector.ts";
import { copyPlacement, createPlacement, type Placement } from "../../math/placement.ts";
import type { Moveset } from "../../protocol/hero.ts";
import { RADIANS } from "../../math/angles.ts";
import { createMachine, type Machine, restart } from "./machine.ts";
import type { BodyShape } from "../motor/shape.ts";
import { createMotor, type Motor } from "../motor/motor.ts";
import type { LocomotionState, Tuning } from "../tuning.ts";
import type { ViewAngles } from "../view.ts";
import { type Controls, createControls } from "./controls.ts";
import { createDuel, type Duel } from "./duel.ts";
import type { Travel } from "./travel.ts";
import { createWeapon, resetWeapon, type Weapon } from "./weapon.ts";
import type { Surroundings } from "../motor/surroundings.ts";
import { Odometer } from "./odometer.ts";
import type { ClipInfo } from "../../protocol/model.ts";
import type { ClipEvent } from "../../protocol/graph.ts";

/** All that the rules know of one character. Angles are in radians and are never wrapped, so they can be interpolated. */
export interface CharacterRecord extends Placement {
  surroundings: Surroundings;
  readonly tuning: Tuning;
  /** It may be replaced at any time, as when the hero's model changes. */
  moveset: Moveset;
  readonly motor: Motor;
  /** The motor's own two vectors. */
  readonly position: Vec3;
  readonly velocity: Vec3;
  /** Where he was one step ago. */
  readonly previous: Placement;
  /** Where he returns to after falling out of the world. Write to it for a checkpoint. */
  readonly spawn: Placement;
  /** Changes whenever he is moved without travelling. Anything that trails him should then start afresh. */
  teleports: number;
  /** The yaw that he is turning to, and how fast, without what a platform adds. */
  heading: number;
  turnRate: number;
  readonly view: ViewAngles;
  /** How far a platform or the lock turned the view in the last step. */
  viewCarried: number;
  readonly controls: Controls;
  readonly locomotion: Machine<LocomotionState>;
  readonly weapon: Weapon;
  readonly duel: Duel;
  /** The root motion that is moving him, in a dodge, a lunge or an action. */
  travel: Travel | null;
  /** The clip that a caller has asked him to play. */
  action: Action | null;
  readonly odometer: Odometer;
  /** Seconds since he last left the ground or came down on it. */
  contactSeconds: number;
  /** He is in the air because he jumped or was struck, so there is no coyote time. */
  launched: boolean;
  /** Predicted seconds: 0 on the ground, and Infinity over a void. */
  timeToGround: number;
}

export interface Action {
  readonly clip: ClipInfo;
  readonly isWholeBody: boolean;
  readonly hasRootMotion: boolean;
  readonly loop: boolean;
  readonly speed: number;
  readonly fade: number;
  /** In order of time. */
  readonly events: readonly ClipEvent[];
  /** Of the clip, at the end of the last step. They run on through a loop. */
  seconds: number;
}

export interface RecordOptions {
  tuning: Tuning;
  moveset: Moveset;
  spawn?: Placement;
  shape?: Partial<BodyShape>;
  armed?: boolean;
}

export function createRecord(surroundings: Surroundings, options: RecordOptions): CharacterRecord {
  const motor = createMotor(options.shape);
  const character: CharacterRecord = {
    surroundings,
    tuning: options.tuning,
    moveset: options.moveset,
    motor,
    position: motor.position,
    velocity: motor.velocity,
    yaw: 0,
    previous: createPlacement(),
    spawn: createPlacement(options.spawn?.position, options.spawn?.yaw),
    teleports: 0,
    heading: 0,
    turnRate: 0,
    view: { yaw: 0, pitch: 0 },
    viewCarried: 0,
    controls: createControls(),
    locomotion: createMachine("idle"),
    weapon: createWeapon(options.armed ?? false),
    duel: createDuel(),
    travel: null,
    action: null,
    odometer: new Odometer(),
    contactSeconds: 0,
    launched: false,
    timeToGround: 0,
  };
  respawn(character);
  return character;
}

/** Puts him somewhere else, at rest, with the view behind him. The dead stay dead. */
export function teleport(character: CharacterRecord, to: Placement): void {
  const { motor, locomotion } = character;
  character.surroundings.place(motor, to.position);
  character.yaw = character.heading = character.view.yaw = to.yaw;
  character.view.pitch = character.tuning.camera.pitch * RADIANS;
  character.turnRate = character.viewCarried = character.contactSeconds = 0;
  character.travel = character.action = character.duel.target = null;
  character.launched = !motor.grounded;
  character.timeToGround = motor.grounded ? 0 : Infinity;
  character.teleports++;
  copyPlacement(character.previous, character);
  if (locomotion.state !== "dead") restart(locomotion, motor.grounded ? "idle" : "fall");
}

/** Starts him afresh at his spawn, alive. */
export function respawn(character: CharacterRecord): void {
  restart(character.locomotion, "idle");
  resetWeapon(character.weapon);
  teleport(character, character.spawn);
}
