// The moment in a draw at which the hand is at the hilt.
import { type mat4, vec3 } from "gl-matrix";
import type { Socket } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { frameTimes } from "../clips/bake.ts";
import { upperSpine } from "../humanoid/bones.ts";
import {
  best,
  extent,
  inverse,
  plus,
  positionOf,
  product,
  range,
  scaled,
} from "../../../../math/expressions.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { handSocket } from "./hand_socket.ts";
import { authoredSocket, gripOf } from "./socket.ts";

/** Where a hilt usually is, from the right shoulder, in arm lengths. */
const USUAL_HILT = [0.05, 0.35, -0.3];
/** A hand that never comes within this many arm lengths of there draws from somewhere else. */
const MAX_MISS = 0.75;
/** A clip that starts within this many arm lengths of its nearest approach has no reach. */
const NO_REACH = 0.2;
/** A hand pauses to take hold, so its speed counts as a miss of the distance it would cover in these seconds. */
const PAUSE_WEIGHT = 0.1;

export interface Handover {
  /** Seconds from the clip's start. */
  time: number;
  /** The hand's grip then, as it would be if the chest were in the T-pose. */
  grip: mat4;
  /** From the hilt, in arm lengths. */
  miss: number;
}

export function armLength({ stance: { pose, humanoid } }: HumanoidRig): number {
  return vec3.distance(pose.position(humanoid.rightUpperArm), pose.position(humanoid.rightHand));
}

/** In the T-pose. */
export function usualHilt(rig: HumanoidRig): vec3 {
  const { pose, humanoid } = rig.stance;
  return plus(pose.position(humanoid.rightUpperArm), scaled(USUAL_HILT, armLength(rig)));
}

/** Where the hand pauses nearest to the `back` socket, or to where one usually is. */
export function findHandover(rig: HumanoidRig, draw: Clip, hand: Socket, back?: Socket): Handover {
  const { pose, humanoid } = rig.stance;
  const chest = upperSpine(humanoid);
  const frames = measure(rig, draw, frameTimes(draw), (global, time) => {
    const unposed = product(pose.global(chest), inverse(global(chest)));
    const grip = product(unposed, gripOf(hand, global));
    const hilt = back ? positionOf(product(unposed, gripOf(back, global))) : usualHilt(rig);
    return { time: time - draw.start, grip, miss: vec3.distance(positionOf(grip), hilt) / armLength(rig) };
  });
  const [nearest] = extent(frames.map(({ miss }) => miss));
  if (frames[0].miss < nearest + NO_REACH) return frames[0];
  const speedAt = (index: number): number => {
    const [from, to] = [frames[index - 1] ?? frames[index], frames[index + 1] ?? frames[index]];
    return vec3.distance(positionOf(from.grip), positionOf(to.grip)) / (to.time - from.time) / armLength(rig);
  };
  const near = range(frames.length).filter((index) => frames[index].miss < nearest + NO_REACH);
  return frames[best(near, (index) => -frames[index].miss - PAUSE_WEIGHT * speedAt(index)) ?? 0];
}

/** Whether a draw takes the sword from where we hang it, rather than from the hip. */
export function reachesBack(rig: HumanoidRig, draw: Clip): boolean {
  return findHandover(rig, draw, handSocket(rig), authoredSocket(rig, "back")).miss < MAX_MISS;
}
