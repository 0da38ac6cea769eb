// The sword's state machine. It runs beside locomotion, so starting or stopping does not disturb it.
import { clamp } from "../../math/scalars.ts";
import type { Moveset, SlashTiming } from "../../protocol/hero.ts";
import { STEP_SECONDS } from "../intent.ts";
import { createMachine, enter, type Machine, restart, type Transitions } from "./machine.ts";

export type WeaponState = "sheathed" | "drawing" | "drawn" | "slashing" | "sheathing";

export type Blow = "slash" | "finisher" | "heavy";

export const WEAPON_TRANSITIONS: Transitions<WeaponState> = {
  sheathed: ["drawing"],
  drawing: ["drawn", "slashing"],
  drawn: ["slashing", "sheathing"],
  slashing: ["drawn", "slashing"],
  sheathing: ["sheathed"],
};

export interface Weapon extends Machine<WeaponState> {
  /** Which of the moveset's slashes is playing, or played last. */
  slash: number;
  blow: Blow;
  /** The least seconds from the start of a slash to its cut, and those for which this one is still drawn out. */
  windUp: number;
  delay: number;
  /** Clip seconds a second, which is less than 1 while it is. */
  rate: number;
  /** Presses that wait for the present action to end. */
  queuedSlashes: number;
  queuedHeavy: boolean;
  queuedToggle: boolean;
  readonly startsDrawn: boolean;
}

/** A `CharacterRecord` is one. */
export interface Wielder {
  readonly weapon: Weapon;
  readonly moveset: Moveset;
}

/** The least time that a hand gets to reach the hilt. A clip that allows less is held at its start for the rest. */
export const REACH_SECONDS = 0.3;
/** The follow-through of a slash that must play before the next is chained. */
const CHAIN_DELAY = 0.08;
/** A heavy blow's wind-up lasts at least so many seconds, whatever its clip, and so many times a slash's. */
const HEAVY_WIND_UP = { seconds: 0.55, factor: 1.7 };
/** A wind-up that is drawn out rises briskly, and settles at this share of the way to the cut. */
const POISED = 0.85, SETTLING = 3;

export function createWeapon(startsDrawn: boolean): Weapon {
  return {
    ...createMachine<WeaponState>("sheathed"),
    slash: 0,
    blow: "slash",
    windUp: 0,
    delay: 0,
    rate: 1,
    queuedSlashes: 0,
    queuedHeavy: false,
    queuedToggle: false,
    startsDrawn,
  };
}

export function resetWeapon(weapon: Weapon): void {
  cancelSlash(weapon);
  restart(weapon, weapon.startsDrawn ? "drawn" : "sheathed");
}

/** Ends a slash at once, and forgets the presses that were waiting. */
export function cancelSlash(weapon: Weapon): void {
  weapon.queuedSlashes = 0;
  weapon.queuedToggle = weapon.queuedHeavy = false;
  if (weapon.state === "slashing") enter(weapon, WEAPON_TRANSITIONS, "drawn");
}

export function requestSlash({ weapon, moveset }: Wielder): void {
  const most = weapon.state === "slashing" ? 1 : moveset.slashes.length;
  weapon.queuedSlashes = Math.min(weapon.queuedSlashes + 1, most);
  weapon.queuedToggle = weapon.queuedHeavy = false;
}

export function requestHeavy({ weapon }: Wielder): void {
  weapon.queuedSlashes = 1;
  weapon.queuedHeavy = true;
  weapon.queuedToggle = false;
}

/** Asks for the sword in his hand, if it is not there or on its way. */
export function requestDrawn({ weapon }: Wielder): void {
  if (weapon.state === "sheathed" && weapon.queuedSlashes === 0) weapon.queuedToggle = true;
}

/** Asks to draw or to sheathe. A second request takes back one that is still waiting. */
export function requestToggle({ weapon }: Wielder): void {
  weapon.queuedToggle = !weapon.queuedToggle;
  weapon.queuedHeavy = false;
  weapon.queuedSlashes = 0;
}

/**
 * Runs the machine for a step. Nothing new starts unless he is `free`. A chain ends in the finisher if he
 * `hasFoe`. Returns whether a blow began.
 */
export function stepWeapon(wielder: Wielder, free: boolean, hasFoe: boolean): boolean {
  const { weapon } = wielder;
  const serial = weapon.serial;
  changeState(wielder, free, hasFoe);
  const timing = slashTiming(wielder);
  weapon.rate = timing && weapon.delay > 0
    ? clamp(SETTLING * (POISED * timing.active[0] - weapon.seconds) / weapon.delay, 0, 1)
    : 1;
  weapon.delay = timing ? Math.max(weapon.delay - STEP_SECONDS, 0) : 0;
  weapon.seconds += weapon.rate * STEP_SECONDS;
  return weapon.serial !== serial && weapon.state === "slashing";
}

function changeState(wielder: Wielder, free: boolean, hasFoe: boolean): void {
  const { weapon, moveset } = wielder;
  const slashes = free && weapon.queuedSlashes > 0 && moveset.slashes.length > 0;
  const toggles = free && weapon.queuedToggle;
  switch (weapon.state) {
    case "sheathed":
      if (slashes || toggles) toggle(weapon, "drawing");
      return;
    case "drawing":
      if (weapon.seconds < drawSeconds(moveset)) return;
      if (slashes) return startSlash(wielder, 0);
      return void enter(weapon, WEAPON_TRANSITIONS, "drawn");
    case "drawn":
      if (slashes) startSlash(wielder, 0);
      else if (toggles) toggle(weapon, "sheathing");
      return;
    case "slashing": {
      const timing = slashTiming(wielder);
      const next = weapon.slash + 1;
      if (timing && weapon.seconds < timing.duration) {
        if (!slashes || weapon.blow !== "slash" || !isRecovering(wielder)) return;
        if (next < moveset.slashes.length || weapon.queuedHeavy) startSlash(wielder, next);
        else if (hasFoe && moveset.finisher) startSlash(wielder, 0, "finisher");
      } else if (slashes) startSlash(wielder, weapon.blow === "slash" ? next % moveset.slashes.length : 0);
      else enter(weapon, WEAPON_TRANSITIONS, "drawn");
      return;
    }
    case "sheathing":
      if (weapon.seconds >= drawSeconds(moveset)) enter(weapon, WEAPON_TRANSITIONS, "sheathed");
  }
}

function toggle(weapon: Weapon, state: WeaponState): void {
  weapon.queuedToggle = false;
  enter(weapon, WEAPON_TRANSITIONS, state);
}

function startSlash(wielder: Wielder, slash: number, blow: Blow = "slash"): void {
  const { weapon } = wielder, isHeavy = weapon.queuedHeavy;
  weapon.slash = isHeavy ? 0 : slash;
  weapon.blow = isHeavy ? "heavy" : blow;
  weapon.queuedSlashes--;
  weapon.queuedHeavy = false;
  enter(weapon, WEAPON_TRANSITIONS, "slashing");
  const [cut] = slashTiming(wielder)!.active;
  const least = isHeavy
    ? Math.max(HEAVY_WIND_UP.seconds, HEAVY_WIND_UP.factor * weapon.windUp)
    : weapon.windUp;
  weapon.delay = least > cut ? least - (1 - POISED) * cut : 0;
}

function leadIn({ draw }: Moveset): number {
  return Math.max(REACH_SECONDS - draw.handover, 0);
}

/** How long drawing takes, lead-in included. Sheathing takes as long. */
export function drawSeconds(moveset: Moveset): number {
  return leadIn(moveset) + moveset.draw.duration;
}

// In what follows, `ahead` is the seconds from the end of the last step to the moment that is asked about.

/** Seconds along the draw, lead-in included. It runs backward in sheathing, and rests at either end. */
function drawProgress({ weapon, moveset }: Wielder, ahead: number): number {
  const whole = drawSeconds(moveset);
  const elapsed = clamp(weapon.seconds + ahead, 0, whole);
  if (weapon.state === "drawing") return elapsed;
  if (weapon.state === "sheathing") return whole - elapsed;
  return weapon.state === "sheathed" ? 0 : whole;
}

/** Seconds into the slash's clip while he slashes, and otherwise into the draw's. */
export function weaponClipSeconds(wielder: Wielder, ahead = 0): number {
  const timing = slashTiming(wielder);
  if (timing) return clamp(wielder.weapon.seconds + ahead * wielder.weapon.rate, 0, timing.duration);
  return Math.max(drawProgress(wielder, ahead) - leadIn(wielder.moveset), 0);
}

/** Negative while the sword is on the back and positive in the hand, in drawing and sheathing alike. */
export function secondsFromHandover(wielder: Wielder, ahead = 0): number {
  return drawProgress(wielder, ahead) - leadIn(wielder.moveset) - wielder.moveset.draw.handover;
}

export function isSwordInHand(wielder: Wielder, ahead = 0): boolean {
  const { state } = wielder.weapon;
  return state === "drawn" || state === "slashing" || secondsFromHandover(wielder, ahead) >= 0;
}

/** The slash that is playing, if any. */
export function slashTiming({ weapon, moveset }: Wielder): SlashTiming | undefined {
  if (weapon.state !== "slashing") return undefined;
  return (weapon.blow === "slash" ? undefined : moveset[weapon.blow]) ?? moveset.slashes[weapon.slash];
}

/** Until the blade of the blow that is playing begins to cut. It is negative after that, and Infinity with no blow. */
export function secondsToCut(wielder: Wielder): number {
  const cut = slashTiming(wielder)?.active[0] ?? Infinity, { delay, seconds } = wielder.weapon;
  return delay > 0 ? delay + (1 - POISED) * cut : cut - seconds;
}

/** Whether a blow has cut and followed through, so that another, or the guard, may take over. */
export function isRecovering(wielder: Wielder): boolean {
  const timing = slashTiming(wielder);
  return timing !== undefined && wielder.weapon.seconds >= timing.active[1] + CHAIN_DELAY;
}

/** Whether any of the last step was in a slash's active window. `weapon.serial` tells one slash from the next. */
export function isBladeActive(wielder: Wielder): boolean {
  const active = slashTiming(wielder)?.active;
  const { seconds, delay } = wielder.weapon;
  return active !== undefined && delay === 0 && seconds >= active[0] && seconds - STEP_SECONDS < active[1];
}
