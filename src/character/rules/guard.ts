// The guard, and what comes of a blow that meets a character.
import { RADIANS, wrapAngle } from "../../math/angles.ts";
import { STEP_SECONDS } from "../intent.ts";
import { bearingTo, type Flinch } from "./duel.ts";
import { isInControl, isInvulnerable, knockBack } from "./locomotion.ts";
import type { CharacterRecord } from "./record.ts";
import { cancelSlash, isRecovering, requestDrawn } from "./weapon.ts";

/** `broken` is a guard that a heavy blow has beaten down. After `parried`, it is the attacker who reels. */
export type BlowOutcome = "missed" | "guarded" | "parried" | "broken" | "hit";

export interface BlowOptions {
  /** Whether his guard parries it, in place of its timing. It is for an enemy, who reads a blow or does not. */
  parries?: boolean;
  /** How long a hit staggers him, in seconds. With 0 he stands firm. */
  stagger?: number;
}

/** A guard parries for its first `seconds`, if it had been down for `rest`. So drumming on the button does not. */
const PARRY = { seconds: 0.22, rest: 0.25 };
/** Degrees to each side of straight ahead. */
const GUARD_ARC = 100;
/** How long each outcome leaves someone open, and how fast it throws him back, in m/s. */
const REELING = {
  hit: { seconds: 0.4, speed: 3 },
  broken: { seconds: 1, speed: 4 },
  parried: { seconds: 1.1, speed: 2.5 },
};
const GUARDED_SPEED = 3.5;

/** Raises or lowers the guard. It cuts short the recovery from a blow, and a tap keeps it up for a whole parry. */
export function stepGuard(character: CharacterRecord): void {
  const { duel, controls: { guard }, weapon, motor } = character;
  const isFree = isInControl(character) && motor.grounded;
  if (guard.held && isFree) {
    requestDrawn(character);
    if (isRecovering(character) && weapon.queuedSlashes === 0) cancelSlash(weapon);
  }
  const wants = guard.held || (duel.isGuarding && duel.guardSeconds < PARRY.seconds);
  const isGuarding = wants && isFree && weapon.state === "drawn";
  duel.guardSeconds += STEP_SECONDS;
  if (isGuarding === duel.isGuarding) return;
  // A button that was held all along, as through a stagger, was not timed.
  duel.canParry = isGuarding && duel.guardSeconds >= PARRY.rest && guard.waited < PARRY.seconds;
  duel.isGuarding = isGuarding;
  duel.guardSeconds = 0;
}

/** Settles a blow of `attacker`'s that has met `defender`, and staggers whoever it should. */
export function receiveBlow(
  defender: CharacterRecord,
  attacker: CharacterRecord,
  options: BlowOptions,
): BlowOutcome {
  const { parries, stagger = REELING.hit.seconds } = options,
    { duel } = defender;
  if (defender.locomotion.state === "dead" || isInvulnerable(defender)) return "missed";
  const toward = bearingTo(defender.position, attacker), side = wrapAngle(toward - defender.yaw);
  if (!duel.isGuarding || Math.abs(side) > GUARD_ARC * RADIANS) {
    if (stagger > 0) reel(defender, toward, { ...REELING.hit, seconds: stagger }, flinchFrom(side, attacker));
    return "hit";
  }
  if (attacker.weapon.blow === "heavy") {
    reel(defender, toward, REELING.broken, "hit");
    return "broken";
  }
  if (parries ?? (duel.canParry && duel.guardSeconds <= PARRY.seconds)) {
    reel(attacker, toward + Math.PI, REELING.parried, "hit");
    return "parried";
  }
  defender.velocity[0] = -Math.sin(toward) * GUARDED_SPEED;
  defender.velocity[2] = -Math.cos(toward) * GUARDED_SPEED;
  return "guarded";
}

function reel(
  character: CharacterRecord,
  from: number,
  { seconds, speed }: typeof REELING.hit,
  flinch: Flinch,
): void {
  if (!knockBack(character, [-Math.sin(from) * speed, 0, -Math.cos(from) * speed])) return;
  Object.assign(character.duel, { flinch, staggerSeconds: seconds, isGuarding: false });
}

/** Away from an attacker who is `side` radians to his left; or, from one in front, the way that the blade is going. */
function flinchFrom(side: number, { weapon, moveset }: CharacterRecord): Flinch {
  if (Math.abs(side) > 3 * Math.PI / 4) return "flinchForward";
  if (Math.abs(side) > Math.PI / 4) return side > 0 ? "flinchRight" : "flinchLeft";
  const blade = (weapon.blow === "slash" ? moveset.slashes[weapon.slash] : moveset[weapon.blow])?.blade;
  if (!blade) return "hit";
  const across = blade.at(-3)! - blade[3], down = blade[4] - blade.at(-2)!;
  if (Math.abs(across) < down / 2) return "hit";
  return across > 0 ? "flinchRight" : "flinchLeft";
}
