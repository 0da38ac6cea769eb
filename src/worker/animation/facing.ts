// An upper-body clip was made on top of its own hips. Laid over hips that face another way, it must be turned back.
import type { Address } from "../kernel/kernel.ts";
import { readLocal, writeLocal } from "../kernel/pose.ts";
import type { Subject } from "./subject.ts";
import * as v from "./vectors.ts";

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

function multiplyChain(pose: Address, places: readonly number[]): v.Rotation {
  v.setRotation(parent, 0, 0, 0, 1);
  for (const place of places) v.after(parent, parent, readLocal(local, pose, place, "rotation"));
  return parent;
}

export function planFacing({ model, skeleton, anatomy }: Subject, bone: number): Facing {
  const ancestors: number[] = [];
  for (let node = model.nodes[bone].parent; node >= 0; node = model.nodes[node].parent) {
    ancestors.unshift(skeleton.places[node]);
  }
  const chest = anatomy?.humanoid.chest;
  const turned = chest !== undefined && model.nodes[chest].parent === bone ? [bone, chest] : [bone];
  for (const node of turned) skeleton.allowChange(node, "rotation");
  v.inverse(undone, multiplyChain(skeleton.rest, ancestors));
  return {
    ancestors,
    turned: turned.map((node) => skeleton.places[node]),
    side: v.rotate(v.vector(), v.vector(1, 0, 0), undone),
  };
}

function heading(pose: Address, { ancestors, side }: Facing): number {
  v.rotate(axis, side, multiplyChain(pose, ancestors));
  return Math.atan2(-axis[2], axis[0]);
}

/** Turns the masked bones of `pose` by `weight` of the angle between its hips and those of `layerPose`. */
export function keepFacing(pose: Address, layerPose: Address, facing: Facing, weight: number): void {
  // The second call leaves `parent` as the rotation of the masked bone's parent in `pose`.
  const angle = weight * (heading(layerPose, facing) - heading(pose, facing));
  for (const place of facing.turned) {
    v.rotate(axis, v.UP, v.inverse(undone, parent));
    v.about(turn, axis, angle / facing.turned.length);
    v.after(local, turn, readLocal(local, pose, place, "rotation"));
    writeLocal(pose, place, "rotation", local);
    v.after(parent, parent, local);
  }
}
