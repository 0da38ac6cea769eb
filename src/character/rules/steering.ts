// How a character's velocity and yaw follow his controls.
import { RADIANS, wrapAngle } from "../../math/angles.ts";
import { clamp } from "../../math/scalars.ts";
import { horizontalLength, type Vec3 } from "../../math/vector.ts";
import { STEP_SECONDS } from "../intent.ts";
import type { CharacterRecord } from "./record.ts";
import { isInControl } from "./locomotion.ts";
import { closeIn } from "./lunge.ts";
import { followTravel } from "./travel.ts";

/** How fast the ground slows someone who was knocked back, in m/s². */
const SKID = 14;
/** And how fast he stops for a whole-body action, whose feet do not take steps. */
const ACTION_BRAKE = 60;
/** A turn plans to brake at this share of its limit, so that whole steps do not make it overshoot. */
const BRAKING_SHARE = 0.7;
/** His pace behind a guard, as a share of a run. */
const GUARDED_PACE = 0.4;

export function facesView(character: CharacterRecord): boolean {
  const { state } = character.weapon;
  return character.tuning.faces === "view" || (state !== "sheathed" && state !== "sheathing");
}

/** Sets his velocity and heading for this step, and turns him. `travelled`: root motion moved him in the last. */
export function steer(character: CharacterRecord, travelled: boolean): void {
  const { controls, travel, velocity } = character;
  if (travel?.kind === "lunge" && character.duel.lunge) closeIn(character);
  else if (travel) {
    if (travel.kind === "lunge") travel.direction = character.view.yaw;
    character.heading = followTravel(travel, velocity);
  } else if (isInControl(character)) {
    followStick(character, travelled);
    if (facesView(character)) character.heading = character.view.yaw;
    else if (controls.push > 0) character.heading = controls.direction;
  } else if (character.motor.grounded) {
    accelerate(velocity, 0, 0, character.action ? ACTION_BRAKE : SKID);
  }
  turn(character);
}

function followStick({ controls, tuning, motor, velocity, duel }: CharacterRecord, travelled: boolean): void {
  const fastest = controls.sprint ? tuning.sprintSpeed : tuning.runSpeed;
  const speed = controls.push * (duel.isGuarding ? GUARDED_PACE * tuning.runSpeed : fastest);
  if (motor.grounded) {
    // Root motion leaves him no more speed than the stick asks for, or he would skid on past its distance.
    if (travelled) accelerate(velocity, 0, 0, Math.max(horizontalLength(velocity) - speed, 0) / STEP_SECONDS);
    const seconds = speed < horizontalLength(velocity) - 1e-9 ? tuning.stopSeconds : tuning.startSeconds;
    accelerate(velocity, controls.direction, speed, seconds > 0 ? tuning.runSpeed / seconds : Infinity);
  } else if (speed > 0) {
    accelerate(velocity, controls.direction, speed, tuning.jump.steering);
  }
}

/** Brings the level part of `velocity` toward `speed` along the yaw `direction`. */
function accelerate(velocity: Vec3, direction: number, speed: number, acceleration: number): void {
  const x = Math.sin(direction) * speed - velocity[0], z = Math.cos(direction) * speed - velocity[2];
  const gap = Math.sqrt(x * x + z * z), most = acceleration * STEP_SECONDS;
  const share = gap <= most ? 1 : most / gap;
  velocity[0] += x * share;
  velocity[2] += z * share;
}

/** Turns him toward his heading, for one step. */
export function turn(character: CharacterRecord): void {
  const { speed, acceleration, seconds } = character.tuning.turn;
  const error = wrapAngle(character.heading - character.yaw), size = Math.abs(error);
  const stoppable = size > 0 ? Math.sqrt(2 * BRAKING_SHARE * acceleration * RADIANS * size) : 0;
  const wanted = Math.sign(error) *
    Math.min(speed * RADIANS, stoppable, size / Math.max(seconds, STEP_SECONDS));
  const most = acceleration * RADIANS * STEP_SECONDS;
  character.turnRate = clamp(wanted, character.turnRate - most, character.turnRate + most);
  character.yaw += character.turnRate * STEP_SECONDS;
}
