// Captured clips face and travel whichever way their actor happened to.
import { vec3 } from "gl-matrix";
import { RADIANS, wrapAngle } from "../../../../math/angles.ts";
import {
  cross,
  FORWARD,
  inverse,
  level,
  mean,
  minus,
  positionOf,
  product,
  turned,
  turnOf,
  UP,
} from "../../../../math/expressions.ts";
import type { Clip } from "../../../model/model.ts";
import { bodyAxes } from "../humanoid/bones.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { MIN_TRAVEL, pathOf, turn } from "./travel.ts";

/** A fighter stands side-on but looks ahead, so a clip faces away only if his head and his body both do, this far. */
const FACES_AWAY = 35 * RADIANS;
/** Travel this near to its role's direction is straight. */
const STRAIGHT = 2 * RADIANS;

const yawOf = ([x, , z]: vec3): number => Math.atan2(x, z);

/** Radians to the left of forward that a clip faces over `times`, or 0 if it faces about forward. */
export function facingOf(rig: HumanoidRig, clip: Clip, times: readonly number[]): number {
  const { humanoid, pose } = rig.stance;
  const unposed = inverse(pose.global(humanoid.head));
  const frames = measure(rig, clip, times, (global) => [
    turned(FORWARD, turnOf(product(global(humanoid.head), unposed))),
    cross(bodyAxes(humanoid, (node) => positionOf(global(node))).left, UP),
  ]);
  const [head, body] = [0, 1].map((part) => yawOf(mean(frames.map((frame) => frame[part]))));
  const isAway = Math.min(Math.abs(head), Math.abs(body)) > FACES_AWAY &&
    Math.abs(wrapAngle(head - body)) < 2 * FACES_AWAY;
  return isAway ? body + wrapAngle(head - body) / 2 : 0;
}

/** Turns a baked clip so that it faces forward over `times`. */
export function facingForward(rig: HumanoidRig, baked: Clip, times: readonly number[]): Clip {
  const yaw = facingOf(rig, baked, times);
  return yaw === 0 ? baked : turn(rig, baked, -yaw);
}

/** Turns a baked clip so that it travels in `direction`. `null` if it is in place. */
export function travellingAlong(rig: HumanoidRig, baked: Clip, direction: vec3): Clip | null {
  const path = pathOf(rig, baked);
  const travel = level(minus(path.at(-1)!, path[0]));
  if (!(vec3.length(travel) > MIN_TRAVEL * rig.height)) return null;
  const yaw = wrapAngle(yawOf(direction) - yawOf(travel));
  return Math.abs(yaw) < STRAIGHT ? baked : turn(rig, baked, yaw);
}
