// Lays out a `Facing` of kernel/assembly/facing.ts.
import { quat, vec3 } from "gl-matrix";
import type { Arena } from "../kernel/arena.ts";
import type { Address } from "../kernel/kernel.ts";
import { poseIndex } from "../kernel/pose.ts";
import type { PosableModel } from "./posable_model.ts";

export interface Facing {
  address: Address;
  /** The places that it reads, from the root down to the masked bone's parent. */
  ancestors: number[];
}

export function planFacing({ skeleton, anatomy }: PosableModel, bone: number, owner: Arena): Facing {
  const { nodes, places, layouts } = skeleton, ancestors: number[] = [], hips = quat.create();
  for (let node = nodes[bone].parent; node >= 0; node = nodes[node].parent) {
    ancestors.unshift(places[node]);
    quat.multiply(hips, nodes[node].rotation, hips);
  }
  const side = vec3.transformQuat(vec3.create(), [1, 0, 0], quat.conjugate(hips, hips));
  // The chest shares the turn, so that no one joint takes all of it.
  const chest = anatomy?.humanoid.chest;
  const turned = (chest !== undefined && nodes[chest].parent === bone ? [bone, chest] : [bone]).map((node) =>
    places[node]
  );
  for (const place of turned) layouts.allow(poseIndex(place, "rotation"));

  const list = owner.words([...ancestors, ...turned].map((place) => 4 * poseIndex(place, "rotation")));
  const firstTurned = list + 4 * ancestors.length;
  return {
    address: owner.object({
      floats: [...side, 0],
      words: [list, firstTurned, firstTurned + 4 * turned.length],
    }),
    ancestors,
  };
}
