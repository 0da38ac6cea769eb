// An upper-body clip was made on top of its own hips. Laid over hips that face another way, it must be turned back.
import type { Address } from "../kernel/kernel.ts";
import { readLocal, writeLocal } from "../kernel/pose.ts";
import type { PosableModel } from "./posable_model.ts";
import * as v from "../../math/frame_vectors.ts";

export interface Facing {
  /** Places in a pose, from the root down to the masked bone's parent. */
  ancestors: number[];
  /** The masked bone, and the chest too if that is its child, so that no one joint takes the whole turn. */
  turned: number[];
  /** The parent's own axis that points to the model's left at rest. Unlike forward, it keeps its heading in a bow. */
  side: v.Vector;
}

const local = v.rotation(), parent = v.rotation(), undone = v.rotation(), turn = v.rotation();
const axis = v.vector();

function multiplyChain(out: v.Rotation, pose: Address, places: readonly number[]): v.Rotation {
  v.setRotation(out, 0, 0, 0, 1);
  for (const place of places) v.after(out, out, readLocal(local, pose, place, "rotation"));
  return out;
}

export function planFacing({ skeleton, anatomy }: PosableModel, bone: number): Facing {
  const ancestors: number[] = [];
  for (let node = skeleton.nodes[bone].parent; node >= 0; node = skeleton.nodes[node].parent) {
    ancestors.unshift(skeleton.places[node]);
  }
  const chest = anatomy?.humanoid.chest;
  const turned = chest !== undefined && skeleton.nodes[chest].parent === bone ? [bone, chest] : [bone];
  for (const node of turned) skeleton.allowChange(node, "rotation");
  v.inverse(undone, multiplyChain(undone, skeleton.rest, ancestors));
  return {
    ancestors,
    turned: turned.map((node) => skeleton.places[node]),
    side: v.rotate(v.vector(), v.vector(1, 0, 0), undone),
  };
}

function heading(rotation: v.Rotation, { side }: Facing): number {
  v.rotate(axis, side, rotation);
  return Math.atan2(-axis[2], axis[0]);
}

/** Turns the masked bones of `pose` by `weight` of the angle between its hips and those of `layerPose`. */
export function keepFacing(pose: Address, layerPose: Address, facing: Facing, weight: number): void {
  const wanted = heading(multiplyChain(parent, layerPose, facing.ancestors), facing);
  const angle = weight * (wanted - heading(multiplyChain(parent, pose, facing.ancestors), facing));
  for (const place of facing.turned) {
    v.rotate(axis, v.UP, v.inverse(undone, parent));
    v.about(turn, axis, angle / facing.turned.length);
    v.after(local, turn, readLocal(local, pose, place, "rotation"));
    writeLocal(pose, place, "rotation", local);
    v.after(parent, parent, local);
  }
}
