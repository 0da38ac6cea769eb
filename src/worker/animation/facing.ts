// An upper-body clip was made on top of its own hips. Laid over hips that face another way, it must be turned back.
import { quat, vec3 } from "gl-matrix";
import type { Address } from "../kernel/kernel.ts";
import { readLocal, writeLocal } from "../kernel/pose.ts";
import type { Subject } from "./subject.ts";

export interface Facing {
  /** From the root down to the masked bone's parent. */
  ancestors: number[];
  /** The masked bone, and the chest too if that is its child, so that no one joint takes the whole turn. */
  turned: number[];
  /** The parent's own axis that points to the model's left at rest. Unlike forward, it keeps its heading in a bow. */
  side: vec3;
}

const local = quat.create(), parent = quat.create(), inverse = quat.create(), turn = quat.create();
const axis = vec3.create();

function multiplyChain(pose: Address, nodes: readonly number[]): quat {
  quat.identity(parent);
  for (const node of nodes) quat.multiply(parent, parent, readLocal(local, pose, node, "rotation"));
  return parent;
}

export function planFacing({ model, skeleton, anatomy }: Subject, bone: number): Facing {
  const ancestors: number[] = [];
  for (let node = model.nodes[bone].parent; node >= 0; node = model.nodes[node].parent) ancestors.push(node);
  ancestors.reverse();
  const chest = anatomy?.humanoid.chest;
  quat.conjugate(inverse, multiplyChain(skeleton.rest, ancestors));
  return {
    ancestors,
    turned: chest !== undefined && model.nodes[chest].parent === bone ? [bone, chest] : [bone],
    side: vec3.transformQuat(vec3.create(), [1, 0, 0], inverse),
  };
}

function heading(pose: Address, { ancestors, side }: Facing): number {
  vec3.transformQuat(axis, side, multiplyChain(pose, ancestors));
  return Math.atan2(-axis[2], axis[0]);
}

/** Turns the masked bones of `pose` by `weight` of the angle between its hips and those of `layerPose`. */
export function keepFacing(pose: Address, layerPose: Address, facing: Facing, weight: number): void {
  // The second call leaves `parent` as the rotation of the masked bone's parent in `pose`.
  const angle = weight * (heading(layerPose, facing) - heading(pose, facing));
  for (const node of facing.turned) {
    vec3.transformQuat(axis, vec3.set(axis, 0, 1, 0), quat.conjugate(inverse, parent));
    quat.setAxisAngle(turn, axis, angle / facing.turned.length);
    quat.multiply(local, turn, readLocal(local, pose, node, "rotation"));
    writeLocal(pose, node, "rotation", local);
    quat.multiply(parent, parent, local);
  }
}
