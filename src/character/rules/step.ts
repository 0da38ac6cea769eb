import { copyPlacement } from "../../math/placement.ts";
import { type Intent, STEP_SECONDS } from "../intent.ts";
import { type Pair, turnView, type ViewAngles } from "../view.ts";
import { type CharacterRecord, teleport } from "./record.ts";
import { readIntent, wasPressed } from "./controls.ts";
import { chooseState, followGround, isInControl } from "./locomotion.ts";
import { facesView, steer } from "./steering.ts";
import { planLunge } from "./travel.ts";
import { stepGuard } from "./guard.ts";
import { followTarget, stepLock } from "./lock.ts";
import { foeOf, startLunge } from "./lunge.ts";
import { requestHeavy, requestSlash, requestToggle, slashTiming, stepWeapon } from "./weapon.ts";
import { stepAction } from "./action.ts";

/** Hears the events of an action's clip. */
export type Cue = (name: string) => void;

const ignoreCue: Cue = () => {};

/** Runs the rules for one character for `STEP_SECONDS`. Move the world's platforms first. */
export function stepCharacter(character: CharacterRecord, intent: Intent, cue: Cue = ignoreCue): void {
  const travelled = character.travel !== null;
  decide(character, intent, cue);
  steer(character, travelled);
  move(character);
  followTarget(character);
  followGround(character);
  if (character.position[1] < character.surroundings.solids.killHeight || character.motor.crushed) {
    teleport(character, character.spawn);
  }
  character.odometer.follow(character);
}

/** The part of a step that comes before he moves: reading the intent, and running the state machines. */
export function decide(character: CharacterRecord, intent: Intent, cue: Cue): void {
  copyPlacement(character.previous, character);
  look(character.view, character, intent.look[0], intent.look[1]);
  readIntent(character.controls, intent, character.view.yaw);
  if (character.tuning.duels !== false) stepLock(character, intent.look[0]);
  stepAction(character, cue);
  chooseState(character);
  character.locomotion.seconds += STEP_SECONDS;
  wield(character);
}

/** Turns a view of his by degrees. While he is locked on, his target has its yaw. */
export function look(view: ViewAngles, { duel, tuning }: CharacterRecord, right: number, up: number): void {
  turnView(view, duel.target ? 0 : right, up, tuning.camera.pitchRange);
}

/** Call it once the motor has moved. */
export function noteContact(character: CharacterRecord, wasGrounded: boolean): void {
  const { grounded } = character.motor;
  character.contactSeconds = grounded === wasGrounded ? character.contactSeconds + STEP_SECONDS : 0;
  if (grounded) character.launched = false;
}

function wield(character: CharacterRecord): void {
  const { controls, locomotion, motor, tuning, duel, weapon } = character, duels = tuning.duels !== false;
  if (locomotion.state !== "dead") {
    if (wasPressed(controls.draw)) requestToggle(character);
    if (wasPressed(controls.attack)) requestSlash(character);
    if (duels && wasPressed(controls.heavy)) requestHeavy(character);
  }
  const foe = duels && weapon.queuedSlashes > 0 ? foeOf(character) : null;
  const began = stepWeapon(character, isInControl(character), foe !== null);
  if (duels) stepGuard(character);
  const slash = slashTiming(character);
  if (duel.lunge && (began || !slash || !motor.grounded || !character.travel)) {
    duel.lunge = null;
    if (character.travel?.kind === "lunge") character.travel = null;
  }
  if (began && foe && motor.grounded && tuning.lungeDistance > 0) startLunge(character, foe);
  if (duel.lunge) return;
  const standing = motor.grounded && controls.push === 0 &&
    (locomotion.state === "idle" || locomotion.state === "land");
  if (slash && began && standing && tuning.lungeDistance > 0) {
    character.travel = planLunge(slash.motion, tuning.lungeDistance, character.view.yaw, slash.active[1]);
  } else if (character.travel?.kind === "lunge" && !(slash && standing)) {
    character.travel = null;
  }
}

function move(character: CharacterRecord): void {
  const { motor, tuning, surroundings } = character;
  const cutShort = character.locomotion.state === "jump" && motor.velocity[1] > 0 &&
    !character.controls.jump.held;
  const wasGrounded = motor.grounded;
  surroundings.step(motor, tuning.gravity * (cutShort ? tuning.jump.releasedGravity : 1), STEP_SECONDS);
  noteContact(character, wasGrounded);
  character.timeToGround = surroundings.secondsToLand(motor, tuning.gravity);

  character.yaw += motor.platformTurn;
  character.heading += motor.platformTurn;
  // If he faces the view, it must turn with the platform too, or he would turn back to it.
  character.viewCarried = facesView(character) ? motor.platformTurn : 0;
  character.view.yaw += character.viewCarried;
}

/** The view to draw a frame with: the rules' own, turned by the degrees of look that are `pending`. */
export function drawnView(
  out: ViewAngles,
  character: CharacterRecord,
  fraction: number,
  pending: Pair,
): ViewAngles {
  out.yaw = character.view.yaw - character.viewCarried * (1 - fraction);
  out.pitch = character.view.pitch;
  look(out, character, pending[0], pending[1]);
  return out;
}
