// What a humanoid clip's motion says of its job.
import { vec3 } from "gl-matrix";
import { clamp } from "../../../../math/scalars.ts";
import type { Role } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { durationOf, evenTimes } from "../clips/bake.ts";
import { bodyAxes } from "../humanoid/bones.ts";
import {
  extent,
  level,
  mean,
  median,
  minus,
  positionOf,
  scaled,
  transformed,
  unit,
} from "../../../../math/expressions.ts";
import { SIDES } from "../names.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { clearance } from "../rig/stance.ts";

const SAMPLE_RATE = 60;
const MAX_SECONDS = 4;
const GRAVITY = 9.81;
/** People break into a run at about this speed, in units of the square root of gravity x leg length. */
const RUNNING_SPEED = 0.8;

/** Fractions of the leg's length. */
const MIN_STRIDE = 0.3;
const PLANTED = 0.04;
const MAX_CROUCH = 0.3;
const MAX_FIDGET = 0.2;

/** The role that a clip has by its motion alone: a gait, `idle`, or `null` for anything else. */
export function gaitOf(rig: HumanoidRig, clip: Clip): Role | null {
  const { humanoid, soles, legLength, pose } = rig.stance;
  const seconds = Math.min(durationOf(clip), MAX_SECONDS);
  if (!(seconds > 0.2)) return null;
  const intervals = clamp(Math.round(seconds * SAMPLE_RATE), 8, MAX_SECONDS * SAMPLE_RATE);
  const frames = measure(rig, clip, evenTimes([clip.start, clip.start + seconds], intervals), (global) => {
    const at = (node: number): vec3 => positionOf(global(node));
    const feet = SIDES.map((side) => global(humanoid[`${side}Foot`]));
    return {
      hips: at(humanoid.hips),
      up: bodyAxes(humanoid, at).up,
      hands: SIDES.map((side) => at(humanoid[`${side}Hand`])),
      balls: SIDES.map((side, index) => transformed(soles[side].ball, feet[index])),
      heights: SIDES.map((side, index) => clearance(soles[side], feet[index])),
    };
  });
  const [floor] = extent(frames.flatMap(({ heights }) => heights));
  const crouch = pose.position(humanoid.hips)[1] - (mean(frames.map(({ hips }) => hips))[1] - floor);
  if (mean(frames.map(({ up }) => up))[1] < 0.75 || crouch > MAX_CROUCH * legLength) return null;

  // The body's speed over whichever foot is down, which is the same whether or not the clip travels.
  const travel = scaled(level(minus(frames.at(-1)!.hips, frames[0].hips)), 1 / seconds);
  const slides = frames.slice(1).flatMap(({ balls, heights }, index) =>
    [0, 1].filter((foot) => heights[foot] < floor + PLANTED * legLength)
      .map((foot) => scaled(minus(balls[foot], frames[index].balls[foot]), intervals / seconds))
  );
  const [x, z] = [0, 2].map((axis) => travel[axis] - median(slides.map((slide) => slide[axis])));
  const pace = Math.hypot(x, z) / Math.sqrt(GRAVITY * legLength);
  const [behind, ahead] = extent(
    frames.map(({ balls }) => vec3.dot(minus(balls[0], balls[1]), unit([x, 0, z]))),
  );

  if (pace < 0.08 || ahead - behind < MIN_STRIDE * legLength) {
    const calm = frames.every(({ hands, hips }) =>
      hands.every((hand, side) =>
        vec3.distance(hand, frames[0].hands[side]) < MAX_FIDGET * legLength &&
        hand[1] < hips[1] + 0.4 * legLength
      )
    );
    return calm ? "idle" : null;
  }
  if (Math.abs(x) > Math.abs(z)) return x > 0 ? "strafeLeft" : "strafeRight";
  if (z < 0) return "walkBack";
  return pace > RUNNING_SPEED ? "run" : "walk";
}
