// Procedural changes are made to the globals, in model space, so that they work whatever a rig's axes, scale or tree.
import { SLOT_FLOATS } from "../../../protocol/pose_layout.ts";
import { Arena, heap } from "../../kernel/arena.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { add, normalize, rotate, type Rotation, set, subtract, type Vector, vector } from "../vectors.ts";

export const EVERY_NODE = -1;

const transform = new Arena().allocate(SLOT_FLOATS);
const AXES = [vector(1, 0, 0), vector(0, 1, 0), vector(0, 0, 1)];
const column = vector(), pivot = vector();

export function positionOf(out: Vector, { globals }: Skeleton, node: number): Vector {
  const at = (globals >> 2) + node * SLOT_FLOATS;
  return set(out, heap.floats[at + 3], heap.floats[at + 7], heap.floats[at + 11]);
}

/** From a node's own space to model space, without its translation. */
function transformDirection(out: Vector, { globals }: Skeleton, node: number, local: Vector): Vector {
  const { floats } = heap;
  const x = local[0], y = local[1], z = local[2];
  for (let row = 0, at = (globals >> 2) + node * SLOT_FLOATS; row < 3; row++, at += 4) {
    out[row] = floats[at] * x + floats[at + 1] * y + floats[at + 2] * z;
  }
  return out;
}

/** A direction in a node's own space, as a unit vector in model space. */
export function directionOf(out: Vector, skeleton: Skeleton, node: number, local: Vector): Vector {
  return normalize(out, transformDirection(out, skeleton, node, local));
}

/** A point in a node's own space, in model space. */
export function pointOf(out: Vector, skeleton: Skeleton, node: number, local: Vector): Vector {
  return add(out, transformDirection(out, skeleton, node, local), positionOf(column, skeleton, node));
}

/** Turns a node and all below it about the point `from`, and carries that point to `to`. */
export function carry(skeleton: Skeleton, node: number, turn: Rotation, from: Vector, to: Vector): void {
  const { floats } = heap;
  for (let axis = 0, at = transform >> 2; axis < 4; axis++, at++) {
    if (axis < 3) rotate(column, AXES[axis], turn);
    else subtract(column, to, rotate(column, from, turn));
    floats[at] = column[0];
    floats[at + 4] = column[1];
    floats[at + 8] = column[2];
  }
  skeleton.transformGlobals(node, transform);
}

/** Turns a node and all below it about its own joint. */
export function turnJoint(skeleton: Skeleton, node: number, turn: Rotation): void {
  carry(skeleton, node, turn, positionOf(pivot, skeleton, node), pivot);
}
