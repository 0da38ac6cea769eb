// Procedural changes are made to the globals, in model space, so that they work whatever a rig's axes, scale or tree.
import { mat4, type quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "gl-matrix";
import { SLOT_FLOATS, writeRows } from "../../../protocol/pose_layout.ts";
import { Arena, heap } from "../../kernel/arena.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";

export const EVERY_NODE = -1;

const transform = new Arena().allocate(SLOT_FLOATS);
const matrix = mat4.create();
const shift = vec3.create();

export function positionOf(out: vec3, { globals }: Skeleton, node: number): vec3 {
  const at = (globals >> 2) + node * SLOT_FLOATS;
  return vec3.set(out, heap.floats[at + 3], heap.floats[at + 7], heap.floats[at + 11]);
}

/** A direction in a node's own space, as a unit vector in model space. */
export function directionOf(out: vec3, { globals }: Skeleton, node: number, local: ReadonlyVec3): vec3 {
  const { floats } = heap;
  for (let row = 0, at = (globals >> 2) + node * SLOT_FLOATS; row < 3; row++, at += 4) {
    out[row] = floats[at] * local[0] + floats[at + 1] * local[1] + floats[at + 2] * local[2];
  }
  return vec3.normalize(out, out);
}

/** Turns a node and all below it about the point `from`, and carries that point to `to`. */
export function carry(
  skeleton: Skeleton,
  node: number,
  rotation: ReadonlyQuat,
  from: ReadonlyVec3,
  to: ReadonlyVec3,
): void {
  vec3.subtract(shift, to, vec3.transformQuat(shift, from, rotation));
  writeRows(heap.floats, transform >> 2, mat4.fromRotationTranslation(matrix, rotation, shift));
  skeleton.transformGlobals(node, transform);
}

const pivot = vec3.create();

/** Turns a node and all below it about its own joint. */
export function turnJoint(skeleton: Skeleton, node: number, rotation: ReadonlyQuat): void {
  carry(skeleton, node, rotation, positionOf(pivot, skeleton, node), pivot);
}

/** The shortest rotation between two directions. gl-matrix's own rounds small ones to nothing, which jitters. */
export function arcBetween(out: quat, from: ReadonlyVec3, to: ReadonlyVec3): quat {
  const x = from[1] * to[2] - from[2] * to[1];
  const y = from[2] * to[0] - from[0] * to[2];
  const z = from[0] * to[1] - from[1] * to[0];
  const w = Math.sqrt(vec3.squaredLength(from) * vec3.squaredLength(to)) + vec3.dot(from, to) + 1e-12;
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[0] = x * scale;
  out[1] = y * scale;
  out[2] = z * scale;
  out[3] = w * scale;
  return out;
}

export function yawRotation(out: quat, radians: number): quat {
  out[0] = out[2] = 0;
  out[1] = Math.sin(radians / 2);
  out[3] = Math.cos(radians / 2);
  return out;
}
