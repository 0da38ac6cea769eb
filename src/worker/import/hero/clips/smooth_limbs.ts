// Keeping another body out of the floor in a quick roll jolts its limbs from one key to the next.
import { quat } from "gl-matrix";
import { clamp } from "../../../../math/scalars.ts";
import type { Channel, Clip } from "../../../model/model.ts";
import { ARM, LEG, sided } from "../humanoid/bones.ts";
import { SIDES } from "../names.ts";
import type { HumanoidRig } from "../rig/rig.ts";
import { keyOf } from "./bake.ts";

/** Of the keys around one. At a roll's 120 keys a second they span 50 ms. */
const WEIGHTS = [1, 3, 5, 6, 5, 3, 1];

/** A baked clip with each turn of its arms and legs averaged with its neighbours. Where it travels is unchanged. */
export function smoothLimbs({ stance: { humanoid } }: HumanoidRig, baked: Clip): Clip {
  const limbs = new Set(SIDES.flatMap((side) => sided(side, [...ARM, ...LEG]).map((bone) => humanoid[bone])));
  const channels = baked.channels.map((channel) =>
    channel.path === "rotation" && limbs.has(channel.node) ? smoothed(channel) : channel
  );
  return { ...baked, channels };
}

function smoothed(channel: Channel): Channel {
  const values = new Float32Array(channel.values.length), last = channel.times.length - 1;
  for (let key = 0; key <= last; key++) {
    const total = values.subarray(4 * key, 4 * key + 4);
    WEIGHTS.forEach((weight, tap) => {
      const near = keyOf(channel, clamp(key + tap - (WEIGHTS.length >> 1), 0, last));
      quat.add(total, total, quat.scale([], near, weight * Math.sign(quat.dot(near, keyOf(channel, key)))));
    });
    quat.normalize(total, total);
  }
  return { ...channel, values };
}
