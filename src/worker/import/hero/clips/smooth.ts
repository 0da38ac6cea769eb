// Taking the jolts out of a baked clip, by averaging each key with those around it.
import { quat, vec3 } from "gl-matrix";
import { minus, positionOf, sum } from "../../../../math/expressions.ts";
import { clamp } from "../../../../math/scalars.ts";
import type { Channel, Clip } from "../../../model/model.ts";
import { ARM, LEG, sided } from "../humanoid/bones.ts";
import { SIDES } from "../names.ts";
import { type HumanoidRig, measure } from "../rig/rig.ts";
import { bake, keyOf, keyTimes } from "./bake.ts";
import { pathOf, shift } from "./travel.ts";

/** Metres a second: a bone whose velocity changes by more than this at one key is seen to jump. */
const JOLT = 10;
/** How many times its own speed a loop may be played at, as a gait is. */
const LOOP_HASTE = 1.5;
/** Where a jolt shows most. */
const OUTER_JOINTS = ["LowerLeg", "Foot", "Toes", "Hand", "MiddleDistal"];
/** Keys a second, at least, for a clip that is to be smoothed. The built-in roll has 120. */
const SMOOTH_RATE = 119;
/** The shares of the keys around one. They span 50 ms. */
const WEIGHTS = [1, 3, 5, 6, 5, 3, 1].map((weight) => weight / 24);

function around(key: number, count: number, loops: boolean): { near: number; weight: number }[] {
  const last = count - 1;
  return WEIGHTS.map((weight, tap) => {
    const near = key + tap - (WEIGHTS.length >> 1);
    return { near: loops ? (near + WEIGHTS.length * last) % last : clamp(near, 0, last), weight };
  });
}

/** Keeping another body out of the floor in a quick roll jolts its height and its limbs. Its travel is unchanged. */
export function smoothRoll(rig: HumanoidRig, baked: Clip): Clip {
  const limbs = SIDES.flatMap((side) =>
    sided(side, [...ARM, ...LEG]).map((bone) => rig.stance.humanoid[bone])
  );
  return smooth(rig, baked, new Set(limbs), false);
}

/** A clip that snaps from one pose to the next is rounded off, since layers and planted feet would add to the snap. */
export function withoutJolts(rig: HumanoidRig, baked: Clip, loops: boolean): Clip {
  if (!hasJolt(rig, baked, loops ? JOLT / LOOP_HASTE : JOLT)) return baked;
  return smooth(rig, bake(rig, baked, undefined, SMOOTH_RATE), new Set(rig.tree.order), loops);
}

function hasJolt(rig: HumanoidRig, baked: Clip, jolt: number): boolean {
  const times = keyTimes(baked), most = jolt * times[1];
  const joints = SIDES.flatMap((side) =>
    sided(side, OUTER_JOINTS).flatMap((bone) => rig.stance.humanoid[bone] ?? [])
  );
  const poses = measure(rig, baked, times, (global) => joints.map((node) => positionOf(global(node))));
  const step = (key: number, joint: number): vec3 => minus(poses[key + 1][joint], poses[key][joint]);
  return poses.slice(2).some((pose, key) =>
    pose.some((_, joint) => vec3.distance(step(key, joint), step(key + 1, joint)) > most)
  );
}

/** Smooths the body's height, and the turns of `nodes`. */
function smooth(rig: HumanoidRig, baked: Clip, nodes: Set<number>, loops: boolean): Clip {
  const channels = baked.channels.map((channel) =>
    channel.path === "rotation" && nodes.has(channel.node) ? smoothTurns(channel, loops) : channel
  );
  const lifts = pathOf(rig, baked).map((
    [, y],
    key,
    path,
  ): vec3 => [
    0,
    sum(around(key, path.length, loops).map(({ near, weight }) => weight * path[near][1])) - y,
    0,
  ]);
  return shift(rig, { ...baked, channels }, lifts);
}

function smoothTurns(channel: Channel, loops: boolean): Channel {
  const values = new Float32Array(channel.values.length), count = channel.times.length;
  for (let key = 0; key < count; key++) {
    const total = values.subarray(4 * key, 4 * key + 4);
    for (const { near, weight } of around(key, count, loops)) {
      const turn = keyOf(channel, near);
      quat.add(total, total, quat.scale([], turn, weight * Math.sign(quat.dot(turn, keyOf(channel, key)))));
    }
    quat.normalize(total, total);
  }
  return { ...channel, values };
}
