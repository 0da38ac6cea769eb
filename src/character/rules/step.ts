import type { CollisionWorld } from "../../collision/world.ts";
import { copyPlacement } from "../../math/placement.ts";
import { type Intent, STEP_SECONDS } from "../intent.ts";
import { predictLanding } from "../motor/landing.ts";
import { stepMotor } from "../motor/motor.ts";
import { type Pair, turnView, type ViewAngles } from "../view.ts";
import { type Character, teleport } from "./character.ts";
import { readIntent, wasPressed } from "./controls.ts";
import { chooseAction, followGround, isInControl } from "./locomotion.ts";
import { facesView, steer } from "./steering.ts";
import { planLunge } from "./travel.ts";
import { requestSlash, requestToggle, slashTiming, stepWeapon } from "./weapon.ts";

/** Runs the rules for one character for `STEP_SECONDS`. Move the world's platforms first. */
export function stepCharacter(character: Character, intent: Intent, world: CollisionWorld): void {
  copyPlacement(character.previous, character);
  turnView(character.view, intent.look[0], intent.look[1], character.tuning.camera.pitchRange);
  readIntent(character.controls, intent, character.view.yaw);
  const travelled = character.travel !== null;
  chooseAction(character);
  character.locomotion.seconds += STEP_SECONDS;
  wield(character);
  steer(character, travelled);
  move(character, world);
  followGround(character, world);
  if (character.position[1] < world.killHeight || character.motor.crushed) {
    teleport(character, world, character.spawn);
  }
}

function wield(character: Character): void {
  const { controls, locomotion, motor, tuning } = character;
  if (locomotion.state !== "dead") {
    if (wasPressed(controls.draw)) requestToggle(character);
    if (wasPressed(controls.attack)) requestSlash(character);
  }
  const began = stepWeapon(character, isInControl(character));
  const slash = slashTiming(character);
  const standing = motor.grounded && controls.push === 0 &&
    (locomotion.state === "idle" || locomotion.state === "land");
  if (slash && began && standing && tuning.lungeDistance > 0) {
    character.travel = planLunge(slash.motion, tuning.lungeDistance, character.view.yaw, slash.active[1]);
  } else if (character.travel?.kind === "lunge" && !(slash && standing)) {
    character.travel = null;
  }
}

function move(character: Character, world: CollisionWorld): void {
  const { motor, tuning } = character;
  const cutShort = character.locomotion.state === "jump" && motor.velocity[1] > 0 &&
    !character.controls.jump.held;
  const wasGrounded = motor.grounded;
  stepMotor(motor, world, tuning.gravity * (cutShort ? tuning.jump.releasedGravity : 1), STEP_SECONDS);
  character.contactSeconds = motor.grounded === wasGrounded ? character.contactSeconds + STEP_SECONDS : 0;
  if (motor.grounded) character.launched = false;
  character.timeToGround = predictLanding(motor, world, tuning.gravity);

  character.yaw += motor.platformTurn;
  character.heading += motor.platformTurn;
  // If he faces the view, it must turn with the platform too, or he would turn back to it.
  character.viewCarried = facesView(character) ? motor.platformTurn : 0;
  character.view.yaw += character.viewCarried;
}

/** The view to draw a frame with: the rules' own, turned by the degrees of `look` that they have yet to be given. */
export function drawnView(out: ViewAngles, character: Character, fraction: number, look: Pair): ViewAngles {
  out.yaw = character.view.yaw - character.viewCarried * (1 - fraction);
  out.pitch = character.view.pitch;
  turnView(out, look[0], look[1], character.tuning.camera.pitchRange);
  return out;
}
