// The sword's state machine. It runs beside locomotion, so starting or stopping does not disturb it.
import { clamp } from "../../math/scalars.ts";
import type { Moveset, SlashTiming } from "../../protocol/hero.ts";
import { STEP_SECONDS } from "../intent.ts";
import { createMachine, enter, type Machine, restart, type Transitions } from "./machine.ts";

export type WeaponState = "sheathed" | "drawing" | "drawn" | "slashing" | "sheathing";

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
  /** Presses that wait for the present action to end. */
  queuedSlashes: number;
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

export function createWeapon(startsDrawn: boolean): Weapon {
  return {
    ...createMachine<WeaponState>("sheathed"),
    slash: 0,
    queuedSlashes: 0,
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
  weapon.queuedToggle = false;
  if (weapon.state === "slashing") enter(weapon, WEAPON_TRANSITIONS, "drawn");
}

export function requestSlash({ weapon, moveset }: Wielder): void {
  const most = weapon.state === "slashing" ? 1 : moveset.slashes.length;
  weapon.queuedSlashes = Math.min(weapon.queuedSlashes + 1, most);
  weapon.queuedToggle = false;
}

/** Asks to draw or to sheathe. A second request takes back one that is still waiting. */
export function requestToggle({ weapon }: Wielder): void {
  weapon.queuedToggle = !weapon.queuedToggle;
  weapon.queuedSlashes = 0;
}

/** Runs the machine for a step. Nothing new starts unless he is `free`. Returns whether a slash began. */
export function stepWeapon(wielder: Wielder, free: boolean): boolean {
  const { weapon } = wielder;
  const serial = weapon.serial;
  changeState(wielder, free);
  weapon.seconds += STEP_SECONDS;
  return weapon.serial !== serial && weapon.state === "slashing";
}

function changeState(wielder: Wielder, free: boolean): void {
  const { weapon, moveset } = wielder;
  const slashes = free && weapon.queuedSlashes > 0 && moveset.slashes.length > 0;
  const toggles = free && weapon.queuedToggle;
  switch (weapon.state) {
    case "sheathed":
      if (slashes || toggles) toggle(weapon, "drawing");
      return;
    case "drawing":
      if (weapon.seconds < drawSeconds(moveset)) return;
      if (slashes) return startSlash(weapon, 0);
      return void enter(weapon, WEAPON_TRANSITIONS, "drawn");
    case "drawn":
      if (slashes) startSlash(weapon, 0);
      else if (toggles) toggle(weapon, "sheathing");
      return;
    case "slashing": {
      const timing = slashTiming(wielder);
      const next = weapon.slash + 1;
      if (timing && weapon.seconds < timing.duration) {
        const chains = next < moveset.slashes.length && weapon.seconds >= timing.active[1] + CHAIN_DELAY;
        if (slashes && chains) startSlash(weapon, next);
      } else if (slashes) startSlash(weapon, next % moveset.slashes.length);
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

function startSlash(weapon: Weapon, slash: number): void {
  weapon.slash = slash;
  weapon.queuedSlashes--;
  enter(weapon, WEAPON_TRANSITIONS, "slashing");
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
  if (timing) return clamp(wielder.weapon.seconds + ahead, 0, timing.duration);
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
  return weapon.state === "slashing" ? moveset.slashes[weapon.slash] : undefined;
}

/** Whether any of the last step was in a slash's active window. `weapon.serial` tells one slash from the next. */
export function isBladeActive(wielder: Wielder): boolean {
  const active = slashTiming(wielder)?.active;
  const { seconds } = wielder.weapon;
  return active !== undefined && seconds >= active[0] && seconds - STEP_SECONDS < active[1];
}
