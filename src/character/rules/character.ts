import type { Vec3 } from "../../math/vector.ts";
import type { CollisionWorld } from "../../collision/world.ts";
import { copyPlacement, createPlacement, type Placement } from "../../math/placement.ts";
import type { Moveset } from "../../protocol/hero.ts";
import { RADIANS } from "../../math/angles.ts";
import { createMachine, type Machine, restart } from "./machine.ts";
import type { BodyShape } from "../motor/shape.ts";
import { createMotor, type Motor, placeMotor } from "../motor/motor.ts";
import type { LocomotionState, Tuning } from "../tuning.ts";
import type { ViewAngles } from "../view.ts";
import { type Controls, createControls } from "./controls.ts";
import type { Travel } from "./travel.ts";
import { createWeapon, resetWeapon, type Weapon } from "./weapon.ts";

/** Anyone whom an Intent drives. Angles are in radians and are never wrapped, so they can be interpolated. */
export interface Character extends Placement {
  tuning: Tuning;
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
  /** How far a platform turned the view in the last step. */
  viewCarried: number;
  readonly controls: Controls;
  readonly locomotion: Machine<LocomotionState>;
  readonly weapon: Weapon;
  /** The root motion that is moving him, in a dodge or a lunge. */
  travel: Travel | null;
  /** Seconds since he last left the ground or came down on it. */
  contactSeconds: number;
  /** He is in the air because he jumped or was struck, so there is no coyote time. */
  launched: boolean;
  /** Predicted seconds: 0 on the ground, and Infinity over a void. */
  timeToGround: number;
}

export interface CharacterOptions {
  tuning: Tuning;
  moveset: Moveset;
  /** The origin, facing +Z, by default. */
  spawn?: Placement;
  /** A human's by default. */
  shape?: BodyShape;
  /** He starts, and respawns, with his weapon drawn. */
  armed?: boolean;
}

export function createCharacter(world: CollisionWorld, options: CharacterOptions): Character {
  const motor = createMotor(options.shape);
  const character: Character = {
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
    travel: null,
    contactSeconds: 0,
    launched: false,
    timeToGround: 0,
  };
  respawn(character, world);
  return character;
}

/** Puts him somewhere else, at rest, with the view behind him. The dead stay dead. */
export function teleport(character: Character, world: CollisionWorld, to: Placement): void {
  const { motor, locomotion } = character;
  placeMotor(motor, world, to.position);
  character.yaw = character.heading = character.view.yaw = to.yaw;
  character.view.pitch = character.tuning.camera.pitch * RADIANS;
  character.turnRate = character.viewCarried = character.contactSeconds = 0;
  character.travel = null;
  character.launched = !motor.grounded;
  character.timeToGround = motor.grounded ? 0 : Infinity;
  character.teleports++;
  copyPlacement(character.previous, character);
  if (locomotion.state !== "dead") restart(locomotion, motor.grounded ? "idle" : "fall");
}

/** Starts him afresh at his spawn, alive. */
export function respawn(character: Character, world: CollisionWorld): void {
  restart(character.locomotion, "idle");
  resetWeapon(character.weapon);
  teleport(character, world, character.spawn);
}
