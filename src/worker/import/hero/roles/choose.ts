// Choosing a clip for each role.
import { vec3 } from "gl-matrix";
import { type Role, ROLES, type TransitionRole } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { bake, durationOf, evenTimes, isConstant } from "../clips/bake.ts";
import { loops } from "../clips/loop.ts";
import { best, minus, positionOf, sum } from "../../../../math/expressions.ts";
import { SIDES, withoutNamespace } from "../names.ts";
import { type Overrides, unknownName } from "../overrides.ts";
import { type HumanoidRig, isHumanoid, measure, type Rig } from "../rig/rig.ts";
import { reachesBack } from "../sword/handover.ts";
import { isDuelRole, isNamedForDuel } from "./duel_names.ts";
import { type Movement, movementOf } from "./gait.ts";
import { isGait, isTransition, isUpright, WAYS } from "./kinds.ts";
import { nameFit, saysNothing } from "./role_names.ts";
import { flawOfTransition, isNamedFor } from "./transitions.ts";

/** Below this fit a clip is used only if there is none to borrow. */
const GOOD_FIT = 0.5;
/** The fit of a clip whose name says nothing, but whose motion is right. */
const MOTION_FIT = 0.55;
const POOR_FIT = 0.2;
/** A hard landing serves for every landing only if there is no other. */
const LAST_CHOICE = 0.75;
/** Seconds. Anything shorter is a pose. */
const MIN_DURATION = 0.1;
/** A move that goes less than this share of the hero's height is in place. */
const MIN_TRAVEL = 0.08;
/** An attack is the other arm's if the sword's hand goes less than this share as far. */
const MIN_SWING = 0.4;

export interface Choice {
  clip: Clip;
  good: boolean;
  /** Why a clip that is named for the role does not suit it, as in "stands still". */
  flaw?: string;
}

export type Choices = Partial<Record<Role, Choice>>;

/** From 0 for none to 1 at best. */
type Fit = { fit: number; flaw?: string };

/** The best of `clips` for each role that any of them could fill. */
export function chooseRoles(rig: Rig, clips: readonly Clip[], overrides: Overrides): Choices {
  const choices: Choices = {};
  const candidates = clips.map((clip) => ({ clip, fitFor: fitsOf(rig, clip, choices) }));
  for (const role of ROLES) {
    const named = overrides.roles?.[role];
    if (named) choices[role] = { clip: clipNamed(clips, named, role, overrides), good: true };
    if (named !== undefined) continue;
    const rival = role === "slash2" ? choices.slash : role === "sprint" ? choices.run : undefined;
    const fits = candidates.filter(({ clip }) => !rival || !isSameMove(clip, rival.clip))
      .map(({ clip, fitFor }) => ({ clip, ...fitFor(role === "slash2" ? "slash" : role) }));
    const winner = best(fits, ({ fit }) => fit > 0 ? fit : -Infinity);
    if (winner) choices[role] = { clip: winner.clip, good: winner.fit >= GOOD_FIT, flaw: winner.flaw };
  }
  return choices;
}

/** Libraries ship a move twice, with and without root motion. */
function isSameMove(a: Clip, b: Clip): boolean {
  const move = ({ name }: Clip): string => name.replace(/[ _-]*(rm|root ?motion|in ?place)$/i, "");
  return move(a) === move(b);
}

function clipNamed(clips: readonly Clip[], name: string, role: Role, overrides: Overrides): Clip {
  const loosely = (name: string): string => withoutNamespace(name).toLowerCase();
  const clip = clips.find((clip) => clip.name === name) ??
    clips.find((clip) => loosely(clip.name) === loosely(name));
  if (!clip) throw unknownName(overrides, `roles.${role}`, "clip", name, clips.map((clip) => clip.name));
  return clip;
}

/** `chosen` holds the roles before the one that is asked about. */
function fitsOf(rig: Rig, clip: Clip, chosen: Choices): (role: Exclude<Role, "slash2">) => Fit {
  const byName = nameFit(clip.name);
  const isPose = durationOf(clip) < MIN_DURATION || clip.channels.every(isConstant);
  let measured: Movement | undefined;

  /** "Strafe" does not say which way, and "Walk_02" may go backward. A hero's only "Run" means forward. */
  function isVague(role: Role): boolean {
    if (saysNothing(clip.name)) return true;
    if (!isGait(role) || WAYS[role] === "forward") return false;
    return (["walk", "run", "walkBack", "strafeLeft", "strafeRight"] as const).some((named) =>
      byName(named) >= GOOD_FIT && (WAYS[named] !== "forward" || chosen[named]?.good)
    );
  }

  return (role) => {
    if (isDuelRole(role)) return { fit: Number(clip.channels.length > 0 && isNamedForDuel(role, clip.name)) };
    if (clip.channels.length === 0) return { fit: 0 };
    if (isTransition(role)) return isHumanoid(rig) && !isPose ? transitionFit(rig, clip, role) : { fit: 0 };
    const fit = byName(role) * (isNamedFor("hardLanding", clip.name) ? LAST_CHOICE : 1);
    if (isPose && role !== "fall") return { fit: Math.min(fit, POOR_FIT / 2) };
    if (!isHumanoid(rig)) return { fit };
    const movement = (): Movement => measured ??= movementOf(rig, clip);
    if (fit < GOOD_FIT) {
      return {
        fit: isUpright(role) && isVague(role) && movement().role === role && movement().isSteady
          ? MOTION_FIT
          : fit,
      };
    }
    const flaw = isUpright(role)
      ? flawOfStance(movement(), role)
      : role === "slash" && flawOfSlash(rig, clip);
    if (flaw) return { fit: fit * GOOD_FIT * 0.99, flaw };
    if (role === "fall") return { fit: loops(bake(rig, clip)) ? fit : POOR_FIT };
    if (role === "draw") return { fit: reachesBack(rig, clip) ? fit : 0 };
    return { fit: role === "dodge" || role === "slash" ? fit * travelFit(rig, clip, role) : fit };
  };
}

function transitionFit(rig: HumanoidRig, clip: Clip, role: TransitionRole): Fit {
  if (!isNamedFor(role, clip.name)) return { fit: 0 };
  const flaw = flawOfTransition(rig, clip, role);
  return { fit: flaw ? POOR_FIT : 1, flaw };
}

/** Walks and runs overlap, so between those the name is believed. */
function flawOfStance({ role: measured, standsStill, liesDown }: Movement, role: Role): string | undefined {
  if (liesDown) return "lies down";
  if (!isGait(role)) return undefined;
  if (standsStill) return "stands still";
  const way = measured && WAYS[measured];
  // Some strafes turn the whole body and run along the line.
  const isTurnedStrafe = way === "forward" && role.startsWith("strafe");
  return way && way !== WAYS[role] && !isTurnedStrafe ? `goes ${way}` : undefined;
}

function flawOfSlash(rig: HumanoidRig, clip: Clip): string | undefined {
  const hands = measure(
    rig,
    clip,
    evenTimes([clip.start, clip.end], 24),
    (global) => SIDES.map((side) => positionOf(global(rig.stance.humanoid[`${side}Hand`]))),
  );
  const [left, right] = [0, 1].map((side) =>
    sum(hands.slice(1).map((now, index) => vec3.distance(now[side], hands[index][side])))
  );
  return right < MIN_SWING * left ? "swings the arm that has no sword" : undefined;
}

/** A move that travels forward beats its twin that does not, and one that goes another way is poor. */
function travelFit(rig: Rig, clip: Clip, role: Role): number {
  const [from, to] = measure(rig, clip, [clip.start, clip.end], (global) => positionOf(global(rig.carrier)));
  const [x, , z] = minus(to, from);
  if (Math.hypot(x, z) < MIN_TRAVEL * rig.height) return 0.99;
  return z > Math.abs(x) ? 1 : role === "dodge" ? POOR_FIT : 0.9;
}
