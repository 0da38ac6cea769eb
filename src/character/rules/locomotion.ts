// Which state a character's body is in. The tuning's table has the last word on every change.
import { clamp } from "../../math/scalars.ts";
import { createHit } from "../../collision/queries.ts";
import { enter } from "./machine.ts";
import type { LocomotionState } from "../tuning.ts";
import type { CharacterRecord } from "./record.ts";
import { usePress, wasPressed } from "./controls.ts";
import { planDodge } from "./travel.ts";
import { cancelSlash } from "./weapon.ts";
import { endAction } from "./action.ts";
import type { Numbers } from "../../math/vector.ts";

/** A landing that recedes by this many seconds, or metres, is given up. Less would flicker over rough ground. */
const MISSED_LANDING_SECONDS = 0.15;
const MISSED_LANDING_HEIGHT = 1;
/** Even a clip that starts at its touchdown gets this many seconds to blend in. */
const MIN_LANDING_LEAD = 0.05;

const ground = createHit();

export function change(character: CharacterRecord, state: LocomotionState): boolean {
  if (!enter(character.locomotion, character.tuning.transitions, state)) return false;
  if (character.travel?.kind !== "action") character.travel = null;
  if (state === "dodge" || state === "hit" || state === "dead") endAction(character);
  return true;
}

/** Whether the stick and the buttons move him, as they do not in a dodge, a stagger, death or a whole-body action. */
export function isInControl({ locomotion: { state }, action }: CharacterRecord): boolean {
  return state !== "dodge" && state !== "hit" && state !== "dead" && !action?.isWholeBody;
}

/** The changes that his controls and timers ask for, before he moves. */
export function chooseState(character: CharacterRecord): void {
  const { controls, tuning, motor, locomotion } = character;
  if (hasFinished(character)) {
    change(character, !motor.grounded ? "fall" : controls.push > 0 ? "run" : "idle");
  }
  if (character.action?.isWholeBody) return;
  if (locomotion.state === "idle" && controls.push > 0) change(character, "run");

  const hasCoyoteTime = !character.launched && character.contactSeconds < tuning.jump.coyoteSeconds;
  const wantsJump = wasPressed(controls.jump, tuning.bufferSeconds);
  const wantsDodge = wasPressed(controls.dodge, tuning.bufferSeconds);
  if (wantsJump && (motor.grounded || hasCoyoteTime) && change(character, "jump")) {
    usePress(controls.jump);
    character.velocity[1] = tuning.jump.speed;
    character.launched = true;
  } else if (wantsDodge && motor.grounded && change(character, "dodge")) {
    usePress(controls.dodge);
    cancelSlash(character.weapon);
    const direction = controls.push > 0 ? controls.direction : character.yaw;
    character.travel = planDodge(character.moveset.dodge, tuning.dodge.distance, direction);
  }
}

function hasFinished(
  { locomotion, controls, tuning, moveset, motor, contactSeconds, travel, duel }: CharacterRecord,
): boolean {
  switch (locomotion.state) {
    case "run":
      return controls.releasedSeconds > tuning.idleDelay;
    case "land": {
      const most = controls.push > 0 ? tuning.landing.movingSeconds : tuning.landing.standingSeconds;
      return motor.grounded &&
        contactSeconds >= Math.min(most, moveset.jumpEnd.duration - moveset.jumpEnd.touchDown);
    }
    case "dodge":
      return !travel || travel.seconds >= travel.duration;
    case "hit":
      return locomotion.seconds >= (duel.staggerSeconds ?? moveset.hit.duration);
    default:
      return false;
  }
}

/** The changes that follow from where the motor ended up. */
export function followGround(character: CharacterRecord): void {
  const { motor, locomotion: { state } } = character;
  const falling = character.velocity[1] < 0;
  if (state === "idle" || state === "run") {
    if (!motor.grounded) change(character, "fall");
  } else if (state === "jump" || state === "fall") {
    if (motor.grounded || (falling && isAboutToLand(character, 0, 0))) change(character, "land");
    else if (falling && state === "jump") change(character, "fall");
  } else if (state === "land" && !motor.grounded) {
    if (!isAboutToLand(character, MISSED_LANDING_SECONDS, MISSED_LANDING_HEIGHT)) {
      change(character, "fall");
    }
  }
}

function isAboutToLand(
  character: CharacterRecord,
  seconds: number,
  metres: number,
): boolean {
  const { height, lead } = character.tuning.landing;
  const due = clamp(character.moveset.jumpEnd.touchDown, MIN_LANDING_LEAD, lead);
  return character.timeToGround <= due + seconds ||
    (height > 0 && character.surroundings.probe(ground, character.position, height + metres));
}

/** Seconds into the landing clip, such that its touchdown comes as he meets the ground. */
export function landingClipSeconds(
  { moveset, motor, contactSeconds, timeToGround }: CharacterRecord,
  ahead = 0,
): number {
  const { touchDown, duration } = moveset.jumpEnd;
  return clamp(touchDown + ahead + (motor.grounded ? contactSeconds : -timeToGround), 0, duration);
}

export function isInvulnerable({ travel, tuning }: CharacterRecord): boolean {
  if (travel?.kind !== "dodge") return false;
  const [from, to] = tuning.dodge.invulnerable;
  return travel.seconds >= from * travel.duration && travel.seconds <= to * travel.duration;
}

/** Staggers him, and throws him at `velocity`. Returns false, and does nothing, if he is dead or dodging it. */
export function knockBack(character: CharacterRecord, velocity: Numbers): boolean {
  if (isInvulnerable(character) || !change(character, "hit")) return false;
  cancelSlash(character.weapon);
  character.duel.flinch = "hit";
  character.duel.staggerSeconds = null;
  character.velocity[0] = velocity[0];
  character.velocity[2] = velocity[2];
  if (velocity[1] > 0) {
    character.velocity[1] = velocity[1];
    character.launched = true;
  }
  return true;
}

/** He slides to rest and stays down until `respawn`. */
export function kill(character: CharacterRecord): void {
  if (change(character, "dead")) cancelSlash(character.weapon);
}
