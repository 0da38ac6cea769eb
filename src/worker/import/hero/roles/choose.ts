// Choosing a clip for each role.
import { type Role, ROLES } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { bake, durationOf, isConstant } from "../clips/bake.ts";
import { loops } from "../clips/loop.ts";
import { best, minus, positionOf } from "../../../../math/expressions.ts";
import { withoutNamespace } from "../names.ts";
import { type Overrides, unknownName } from "../overrides.ts";
import { isHumanoid, measure, type Rig } from "../rig/rig.ts";
import { reachesBack } from "../sword/handover.ts";
import { gaitOf } from "./gait.ts";
import { nameFit, saysNothing } from "./role_names.ts";

/** Below this fit a clip is used only if there is none to borrow. */
const GOOD_FIT = 0.5;
/** The fit of a clip whose name says nothing, but whose motion is right. */
const MOTION_FIT = 0.55;
const POOR_FIT = 0.2;
/** Seconds. Anything shorter is a pose. */
const MIN_DURATION = 0.1;
/** A move that goes less than this share of the hero's height is in place. */
const MIN_TRAVEL = 0.08;

/** The ways that each gait may go. Walks and runs overlap, so between those the name is believed. */
const GAITS: Partial<Record<Role, Role[]>> = {
  walk: ["walk", "run"],
  run: ["walk", "run"],
  sprint: ["walk", "run"],
  swordRun: ["walk", "run"],
  walkBack: ["walkBack"],
  strafeLeft: ["strafeLeft"],
  strafeRight: ["strafeRight"],
};

export const isGait = (role: Role): boolean => role in GAITS;

export interface Choice {
  clip: Clip;
  good: boolean;
}

export type Choices = Partial<Record<Role, Choice>>;

/** The best of `clips` for each role that any of them could fill. */
export function chooseRoles(rig: Rig, clips: readonly Clip[], overrides: Overrides): Choices {
  const candidates = clips.map((clip) => ({ clip, fit: fitOf(rig, clip) }));
  const choices: Choices = {};
  for (const role of ROLES) {
    const named = overrides.roles?.[role];
    if (named) choices[role] = { clip: clipNamed(clips, named, role, overrides), good: true };
    if (named !== undefined) continue;
    const rival = role === "slash2" ? choices.slash : role === "sprint" ? choices.run : undefined;
    const fits = candidates.filter(({ clip }) => !rival || !isSameMove(clip, rival.clip))
      .map(({ clip, fit }) => ({ clip, fit: fit(role === "slash2" ? "slash" : role) }));
    const winner = best(fits, ({ fit }) => fit > 0 ? fit : -Infinity);
    if (winner) choices[role] = { clip: winner.clip, good: winner.fit >= GOOD_FIT };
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

function fitOf(rig: Rig, clip: Clip): (role: Exclude<Role, "slash2">) => number {
  const byName = nameFit(clip.name);
  const isPose = durationOf(clip) < MIN_DURATION || clip.channels.every(isConstant);
  const nameless = saysNothing(clip.name);
  let measured: Role | null | undefined;
  const gait = (): Role | null =>
    measured === undefined ? measured = isHumanoid(rig) ? gaitOf(rig, clip) : null : measured;

  return (role) => {
    const fit = byName(role);
    if (clip.channels.length === 0) return 0;
    if (isPose && role !== "fall") return Math.min(fit, POOR_FIT / 2);
    if (!isHumanoid(rig)) return fit;
    const ways = GAITS[role];
    if (ways || role === "idle") {
      // "Walk_02" may go backward, and "Strafe" does not say which way.
      const vague = nameless || (ways && role !== "walk" && role !== "run" && isPlainGait(byName));
      if (fit < GOOD_FIT && vague && gait() === role) return MOTION_FIT;
    }
    if (fit < GOOD_FIT) return fit;
    if (ways) return gait() && gait() !== "idle" && !ways.includes(gait()!) ? POOR_FIT : fit;
    if (role === "fall") return loops(bake(rig, clip)) ? fit : POOR_FIT;
    if (role === "draw") return reachesBack(rig, clip) ? fit : 0;
    if (role === "dodge" || role === "slash") return fit * travelFit(rig, clip, role);
    return fit;
  };
}

function isPlainGait(byName: ReturnType<typeof nameFit>): boolean {
  return (["walk", "run", "walkBack", "strafeLeft", "strafeRight"] as const).some((role) =>
    byName(role) >= GOOD_FIT
  );
}

/** A move that travels forward beats its twin that does not, and one that goes another way is poor. */
function travelFit(rig: Rig, clip: Clip, role: Role): number {
  const [from, to] = measure(rig, clip, [clip.start, clip.end], (global) => positionOf(global(rig.carrier)));
  const [x, , z] = minus(to, from);
  if (Math.hypot(x, z) < MIN_TRAVEL * rig.height) return 0.99;
  return z > Math.abs(x) ? 1 : role === "dodge" ? POOR_FIT : 0.9;
}
