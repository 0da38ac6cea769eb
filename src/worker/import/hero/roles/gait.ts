// What a humanoid clip's motion says of its job.
import { vec3 } from "gl-matrix";
import { clamp } from "../../../../math/scalars.ts";
import type { Role } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { durationOf, evenTimes } from "../clips/bake.ts";
import { facingOf } from "../clips/facing.ts";
import { bodyAxes, LEG, sided } from "../humanoid/bones.ts";
import {
  about,
  extent,
  level,
  mean,
  median,
  minus,
  positionOf,
  range,
  scaled,
  sum,
  transformed,
  turned,
  unit,
  UP,
} from "../../../../math/expressions.ts";
import { SIDES } from "../names.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { clearance } from "../rig/stance.ts";

const SAMPLE_RATE = 60;
const MAX_SECONDS = 4;
const GRAVITY = 9.81;
/** People break into a run at about this speed, in units of the square root of gravity x leg length. */
const RUNNING_SPEED = 0.8;
const MIN_PACE = 0.08;

/** Fractions of the leg's length. */
const MIN_STRIDE = 0.3;
const MAX_SHUFFLE = 0.2;
const PLANTED = 0.04;
const MAX_CROUCH = 0.3;
const MAX_FIDGET = 0.2;
/** The height of a unit vector up the body: below the first it stoops, and below the second it lies. */
const UPRIGHT = 0.75;
const LYING = 0.4;

export interface Movement {
  /** The role that it has by its motion alone: a gait, `idle`, or `null` for anything else. */
  role: Role | null;
  /** Whether its feet keep their places beside each other. */
  standsStill: boolean;
  liesDown: boolean;
  /** Whether it goes on in one way at one speed, as a recording of something else that has some steps does not. */
  isSteady: boolean;
}

interface Frame {
  hips: vec3;
  up: vec3;
  /** Each of these is left, then right. */
  hands: vec3[];
  balls: vec3[];
  heights: number[];
  /** Radians from straight. */
  knees: number[];
}

/** It is measured along the way that the clip faces. */
export function movementOf(rig: HumanoidRig, clip: Clip): Movement {
  const { humanoid, legLength, pose } = rig.stance;
  const seconds = Math.min(durationOf(clip), MAX_SECONDS);
  const frames = framesOf(rig, clip, seconds);
  const [, uprightness] = mean(frames.map(({ up }) => up));
  const spread = (way: vec3): number => {
    const [least, most] = extent(frames.map(({ balls }) => vec3.dot(minus(balls[0], balls[1]), way)));
    return (most - least) / legLength;
  };
  const standsStill = Math.hypot(spread([1, 0, 0]), spread([0, 0, 1])) < MAX_SHUFFLE;
  const movement = (role: Role | null): Movement => ({
    role,
    standsStill,
    liesDown: uprightness < LYING,
    isSteady: isSteady(frames, legLength),
  });

  const [floor] = extent(frames.flatMap(({ heights }) => heights));
  const crouch = pose.position(humanoid.hips)[1] - (mean(frames.map(({ hips }) => hips))[1] - floor);
  if (!(seconds > 0.2) || uprightness < UPRIGHT || crouch > MAX_CROUCH * legLength) return movement(null);

  // A clip that is in place has the body's speed over whichever foot is down.
  const travel = scaled(level(minus(frames.at(-1)!.hips, frames[0].hips)), 1 / seconds);
  const slides = frames.slice(1).flatMap(({ balls, heights }, index) =>
    [0, 1].filter((foot) => heights[foot] < floor + PLANTED * legLength)
      .map((foot) => scaled(minus(balls[foot], frames[index].balls[foot]), (frames.length - 1) / seconds))
  );
  const paceOf = (speed: number): number => speed / Math.sqrt(GRAVITY * legLength);
  const travels = paceOf(vec3.length(travel)) > 2 * MIN_PACE;
  const [x, z] = [0, 2].map((axis) =>
    travel[axis] - (travels ? 0 : median(slides.map((slide) => slide[axis])))
  );
  const pace = paceOf(Math.hypot(x, z));

  if (pace < MIN_PACE || spread(unit([x, 0, z])) < MIN_STRIDE) {
    return movement(isCalm(frames, legLength) ? "idle" : null);
  }
  if (Math.abs(x) > Math.abs(z)) return movement(x > 0 ? "strafeLeft" : "strafeRight");
  if (z > 0) return movement(pace > RUNNING_SPEED ? "run" : "walk");
  // A cartoon's foot may be lowest as it swings through, so its knees must agree that it goes backward.
  return movement(travels || kneesSwingBack(frames) ? "walkBack" : null);
}

function framesOf(rig: HumanoidRig, clip: Clip, seconds: number): Frame[] {
  const { humanoid, soles } = rig.stance;
  const span = [clip.start, clip.start + seconds] as const;
  const toForward = about(UP, -facingOf(rig, clip, evenTimes(span, 8)));
  const intervals = clamp(Math.round(seconds * SAMPLE_RATE), 8, MAX_SECONDS * SAMPLE_RATE);
  return measure(rig, clip, evenTimes(span, intervals), (global) => {
    const at = (node: number): vec3 => turned(positionOf(global(node)), toForward);
    const feet = SIDES.map((side) => global(humanoid[`${side}Foot`]));
    const legs = SIDES.map((side) => sided(side, LEG.slice(0, 3)).map((bone) => at(humanoid[bone])));
    return {
      hips: at(humanoid.hips),
      up: bodyAxes(humanoid, at).up,
      hands: SIDES.map((side) => at(humanoid[`${side}Hand`])),
      balls: SIDES.map((side, index) => turned(transformed(soles[side].ball, feet[index]), toForward)),
      heights: SIDES.map((side, index) => clearance(soles[side], feet[index])),
      knees: legs.map(([hip, knee, ankle]) => vec3.angle(minus(knee, hip), minus(ankle, knee))),
    };
  });
}

function isSteady(frames: Frame[], legLength: number): boolean {
  const marks = range(4).map((third) => frames[Math.round(third * (frames.length - 1) / 3)].hips);
  const thirds = marks.slice(1).map((mark, index) => level(minus(mark, marks[index])));
  const usual = mean(thirds);
  return thirds.every((third) =>
    vec3.distance(third, usual) < 0.3 * vec3.length(usual) + MAX_SHUFFLE * legLength
  );
}

function isCalm(frames: Frame[], legLength: number): boolean {
  return frames.every(({ hands, hips }) =>
    hands.every((hand, side) =>
      vec3.distance(hand, frames[0].hands[side]) < MAX_FIDGET * legLength &&
      hand[1] < hips[1] + 0.4 * legLength
    )
  );
}

/** A knee bends more in the swing than in the stance. This is whether the swing is backward. */
function kneesSwingBack(frames: Frame[]): boolean {
  const lead = ({ balls }: Frame): number => balls[0][2] - balls[1][2];
  const steps = frames.slice(1).map((frame, index) => (
    { move: lead(frame) - lead(frames[index]), bend: frame.knees[0] - frame.knees[1] }
  ));
  return sum(steps.map(({ move, bend }) => move * bend)) <
    -0.05 * sum(steps.map(({ move }) => Math.abs(move)));
}
