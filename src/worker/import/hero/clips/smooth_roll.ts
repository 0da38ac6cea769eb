// Keeping another body out of the floor in a quick roll jolts it from one key to the next.
import { quat, type vec3 } from "gl-matrix";
import { sum } from "../../../../math/expressions.ts";
import { clamp } from "../../../../math/scalars.ts";
import type { Channel, Clip } from "../../../model/model.ts";
import { ARM, LEG, sided } from "../humanoid/bones.ts";
import { SIDES } from "../names.ts";
import type { HumanoidRig } from "../rig/rig.ts";
import { keyOf } from "./bake.ts";
import { pathOf, shift } from "./travel.ts";

/** The shares of the keys around one. At a roll's 120 keys a second they span 50 ms. */
const WEIGHTS = [1, 3, 5, 6, 5, 3, 1].map((weight) => weight / 24);

function around(key: number, count: number): { near: number; weight: number }[] {
  return WEIGHTS.map((weight, tap) => ({
    near: clamp(key + tap - (WEIGHTS.length >> 1), 0, count - 1),
    weight,
  }));
}

/** A baked clip with its height, and each turn of its limbs, averaged over nearby keys. Its travel is unchanged. */
export function smoothRoll(rig: HumanoidRig, baked: Clip): Clip {
  const limbs = new Set(
    SIDES.flatMap((side) => sided(side, [...ARM, ...LEG]).map((bone) => rig.stance.humanoid[bone])),
  );
  const channels = baked.channels.map((channel) =>
    channel.path === "rotation" && limbs.has(channel.node) ? smoothTurns(channel) : channel
  );
  const lifts = pathOf(rig, baked).map((
    [, y],
    key,
    path,
  ): vec3 => [0, sum(around(key, path.length).map(({ near, weight }) => weight * path[near][1])) - y, 0]);
  return shift(rig, { ...baked, channels }, lifts);
}

function smoothTurns(channel: Channel): Channel {
  const values = new Float32Array(channel.values.length), count = channel.times.length;
  for (let key = 0; key < count; key++) {
    const total = values.subarray(4 * key, 4 * key + 4);
    for (const { near, weight } of around(key, count)) {
      const turn = keyOf(channel, near);
      quat.add(total, total, quat.scale([], turn, weight * Math.sign(quat.dot(turn, keyOf(channel, key)))));
    }
    quat.normalize(total, total);
  }
  return { ...channel, values };
}
