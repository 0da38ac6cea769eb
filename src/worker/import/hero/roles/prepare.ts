// Making a clip ready for a role: from time 0, in place, on the ground, and seamless if it loops.
import { type Role, roleClipName, type RootMotion } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { bake, evenTimes, keyTimes, type Span } from "../clips/bake.ts";
import { facingForward, travellingAlong } from "../clips/facing.ts";
import { flightOf, grounded, withoutRise } from "../clips/feet.ts";
import { closeLoop, gaitCycle } from "../clips/loop.ts";
import { extractRootMotion, extractTurn, withoutSteadyTravel } from "../clips/travel.ts";
import { best } from "../../../../math/expressions.ts";
import { type HumanoidRig, isHumanoid, type Rig } from "../rig/rig.ts";
import { DIRECTIONS, isGait, isTransition, isUpright, WAYS } from "./kinds.ts";

/** Seconds for which a single pose is held, so that no clock divides by zero. */
const POSE_DURATION = 0.5;
/** Seconds of the air that are kept before a landing. */
const APPROACH = 0.15;

export interface Prepared {
  clip: Clip;
  /** The travel that was taken out of a dodge, a slash or a transition. */
  motion?: RootMotion;
  /** When the feet are off the ground in a jump's clip. */
  flight?: Span | null;
}

export function prepare(rig: Rig, role: Role, source: Clip): Prepared {
  const span: Span = [
    source.start,
    source.end - source.start > 1e-3 ? source.end : source.start + POSE_DURATION,
  ];
  const whole = { ...bake(rig, source, span), name: roleClipName(role) };
  const part = isGait(role) ? cut(rig, whole, gaitCycle(whole)) : whole;
  const baked = isHumanoid(rig) && !rig.isTurned ? aimed(rig, role, part) : part;
  const onGround = (clip: Clip): Clip => isHumanoid(rig) ? grounded(rig, clip) : clip;
  if (isUpright(role)) return { clip: onGround(closeLoop(withoutSteadyTravel(rig, baked))) };
  if (isTransition(role) && isHumanoid(rig)) return prepareTransition(rig, role, onGround(baked));
  switch (role) {
    case "fall": {
      const inPlace = withoutSteadyTravel(rig, baked);
      return { clip: closeLoop(isHumanoid(rig) ? withoutRise(rig, inPlace) : inPlace) };
    }
    case "jumpStart":
    case "jumpEnd":
      return isHumanoid(rig) ? prepareJump(rig, role, baked) : { clip: extractRootMotion(rig, baked).clip };
    case "slash":
    case "slash2":
    case "finisher":
    case "heavy":
    case "dodge":
      return extractRootMotion(rig, baked);
    default:
      return { clip: baked };
  }
}

/** A gait goes its role's way. Anything else faces forward: on the whole if it loops, or else as it begins. */
function aimed(rig: HumanoidRig, role: Role, baked: Clip): Clip {
  const way = WAYS[role];
  const along = way && travellingAlong(rig, baked, DIRECTIONS[way]);
  if (along || way === "left" || way === "right") return along ?? baked;
  return facingForward(rig, baked, isUpright(role) ? evenTimes([0, baked.end], 8) : [0]);
}

/** A part of a baked clip, between the keys nearest to `span`. */
function cut(rig: Rig, baked: Clip, span: Span): Clip {
  const [from, to] = span.map((time) => best(keyTimes(baked), (key) => -Math.abs(key - time))!);
  return to > from && to - from < baked.end ? bake(rig, baked, [from, to]) : baked;
}

/** A hard landing is played from the moment that its feet meet the ground. */
function prepareTransition(rig: HumanoidRig, role: Role, baked: Clip): Prepared {
  if (role === "pivotLeft" || role === "pivotRight") return extractTurn(rig, baked);
  const [, lands = 0] = role === "hardLanding" && flightOf(rig, baked) || [];
  return extractRootMotion(rig, cut(rig, baked, [lands, baked.end]));
}

/** Many rigs have one clip for the whole jump. Each role takes its own half. */
function prepareJump(rig: HumanoidRig, role: Role, baked: Clip): Prepared {
  const [leaves, lands] = flightOf(rig, baked) ?? [0, 0];
  const apex = (leaves + lands) / 2;
  const span: Span = role === "jumpStart"
    ? [0, lands > 0 && lands < baked.end ? apex : baked.end]
    : [leaves > 0 ? Math.max(apex, lands - APPROACH) : Math.max(lands - 2 * APPROACH, 0), baked.end];
  const half = cut(rig, baked, span);
  return { clip: withoutRise(rig, extractRootMotion(rig, half).clip), flight: flightOf(rig, half) };
}
