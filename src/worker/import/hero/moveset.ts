// The clocks that the rules read, measured from the prepared clips.
import { vec3 } from "gl-matrix";
import type { Moveset, RootMotion, SlashTiming } from "../../../protocol/hero.ts";
import { evenTimes } from "./clips/bake.ts";
import { best, range, smoothstep, transformed } from "../../../math/expressions.ts";
import { isHumanoid, measure, type Rig } from "./rig/rig.ts";
import type { Filled } from "./roles/fill_roles.ts";
import type { Prepared } from "./roles/prepare.ts";
import { findHandover } from "./sword/handover.ts";
import { gripOf } from "./sword/socket.ts";
import type { Sockets } from "./sword/sockets.ts";

/** Seconds, for a hero that has no clip for the job. */
const USUAL = { draw: 0.4, slash: 0.6, dodge: 0.5, jumpStart: 0.2, jumpEnd: 0.2, hit: 0.4 };
/** Metres, for a dodge that does not travel. */
const DODGE_DISTANCE = 3;
/** The blade cuts while its tip has this share of its greatest speed, and for at least these seconds. */
const CUTTING_SPEED = 0.4;
const MIN_CUT = 0.12;
const SWING_SAMPLES = 90;
const BLADE_SAMPLES = 24;

/** `reach` is the sword's, in metres from fist to tip. */
export function measureMoveset(rig: Rig, roles: Filled, sockets: Sockets, reach: number): Moveset {
  const seconds = (role: keyof typeof USUAL): number => roles[role]?.clip.end ?? USUAL[role];
  const { draw, slash, slash2 = slash, finisher = slash, heavy = slash, dodge, jumpStart, jumpEnd } = roles;
  const handover = draw && isHumanoid(rig)
    ? findHandover(rig, draw.clip, sockets.hand, sockets.back).time
    : seconds("draw") / 2;
  const travels = dodge?.motion?.samples.slice(-3, -1).some((distance) => distance !== 0);
  return {
    draw: { duration: seconds("draw"), handover },
    slashes: [slash, slash2].map((slash) => timeSlash(rig, slash, sockets, reach)),
    finisher: timeSlash(rig, finisher, sockets, reach),
    heavy: timeSlash(rig, heavy, sockets, reach),
    dodge: travels ? dodge!.motion! : easedTravel(seconds("dodge"), DODGE_DISTANCE),
    // A start whose feet stay down ends as they are about to leave.
    jumpStart: {
      duration: seconds("jumpStart"),
      takeOff: jumpStart ? jumpStart.flight?.[0] ?? jumpStart.clip.end : 0,
    },
    jumpEnd: { duration: seconds("jumpEnd"), touchDown: jumpEnd?.flight?.[0] === 0 ? jumpEnd.flight[1] : 0 },
    hit: { duration: seconds("hit") },
  };
}

function easedTravel(duration: number, distance: number): RootMotion {
  // It is over a little early, since such clips end by standing up.
  const samples = evenTimes([0, 1], 30).flatMap((share) => [0, distance * smoothstep(0, 0.85, share), 0]);
  return { duration, samples: Float32Array.from(samples) };
}

function timeSlash(rig: Rig, slash: Prepared | undefined, { hand }: Sockets, reach: number): SlashTiming {
  const duration = slash?.clip.end ?? USUAL.slash;
  const motion = slash?.motion ?? easedTravel(duration, 0);
  const times = evenTimes([0, duration], SWING_SAMPLES);
  const tips = slash
    ? measure(rig, slash.clip, times, (global) => transformed([0, reach, 0], gripOf(hand, global)))
    : [];
  const steps = tips.slice(1).map((tip, index) => vec3.distance(tip, tips[index]));
  // A wind-up can be as quick as the cut, but it is behind or above the hero.
  const inFront = (step: number): number => 0.2 + smoothstep(0, reach, tips[step][2]);
  const peak = best(
    range(steps.length),
    (step) => steps[step] > 1e-4 ? steps[step] * inFront(step) : -Infinity,
  );
  if (peak === undefined) return { duration, active: [0.3 * duration, 0.6 * duration], motion };

  let [first, last] = [peak, peak];
  while (steps[first - 1] > CUTTING_SPEED * steps[peak]) first--;
  while (steps[last + 1] > CUTTING_SPEED * steps[peak]) last++;
  const padding = Math.max(MIN_CUT - (times[last + 1] - times[first]), 0) / 2;
  const active: [number, number] = [
    Math.max(times[first] - padding, 0),
    Math.min(times[last + 1] + padding, duration),
  ];
  const blade = measure(
    rig,
    slash!.clip,
    evenTimes(active, BLADE_SAMPLES),
    (global) => [0, reach].flatMap((along) => [...transformed([0, along, 0], gripOf(hand, global))]),
  );
  return { duration, active, motion, blade: Float32Array.from(blade.flat()) };
}
