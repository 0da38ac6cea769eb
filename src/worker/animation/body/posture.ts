// Procedural changes are made to the globals, in model space, so that they work whatever a rig's axes, scale or tree.
import { SLOT_FLOATS } from "../../../protocol/pose_layout.ts";
import { Arena, heap } from "../../kernel/arena.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import * as v from "../../../math/frame_vectors.ts";

export const EVERY_NODE = -1;

const transform = new Arena().allocate(SLOT_FLOATS);
const column = v.vector(), pivot = v.vector();

export function positionOf(out: v.Vector, { globals }: Skeleton, node: number): v.Vector {
  const at = (globals >> 2) + node * SLOT_FLOATS;
  return v.set(out, heap.floats[at + 3], heap.floats[at + 7], heap.floats[at + 11]);
}

/** From a node's own space to model space, without its translation. */
function transformDirection(out: v.Vector, { globals }: Skeleton, node: number, local: v.Vector): v.Vector {
  const { floats } = heap;
  const x = local[0], y = local[1], z = local[2];
  for (let row = 0, at = (globals >> 2) + node * SLOT_FLOATS; row < 3; row++, at += 4) {
    out[row] = floats[at] * x + floats[at + 1] * y + floats[at + 2] * z;
  }
  return out;
}

/** A direction in a node's own space, as a unit vector in model space. */
export function directionOf(out: v.Vector, skeleton: Skeleton, node: number, local: v.Vector): v.Vector {
  return v.normalize(out, transformDirection(out, skeleton, node, local));
}

/** A point in a node's own space, in model space. */
export function pointOf(out: v.Vector, skeleton: Skeleton, node: number, local: v.Vector): v.Vector {
  return v.add(out, transformDirection(out, skeleton, node, local), positionOf(column, skeleton, node));
}

/** Turns a node and all below it about the point `from`, and carries that point to `to`. */
export function carry(
  skeleton: Skeleton,
  node: number,
  turn: v.Rotation,
  from: v.Vector,
  to: v.Vector,
): void {
  const { floats } = heap, at = transform >> 2;
  const x = turn[0], y = turn[1], z = turn[2], w = turn[3];
  floats[at] = 1 - 2 * (y * y + z * z);
  floats[at + 1] = 2 * (x * y - w * z);
  floats[at + 2] = 2 * (x * z + w * y);
  floats[at + 4] = 2 * (x * y + w * z);
  floats[at + 5] = 1 - 2 * (x * x + z * z);
  floats[at + 6] = 2 * (y * z - w * x);
  floats[at + 8] = 2 * (x * z - w * y);
  floats[at + 9] = 2 * (y * z + w * x);
  floats[at + 10] = 1 - 2 * (x * x + y * y);
  v.rotate(column, from, turn);
  for (let row = 0; row < 3; row++) floats[at + 4 * row + 3] = to[row] - column[row];
  skeleton.transformGlobals(node, transform);
}

/** Turns a node and all below it about its own joint. */
export function turnJoint(skeleton: Skeleton, node: number, turn: v.Rotation): void {
  carry(skeleton, node, turn, positionOf(pivot, skeleton, node), pivot);
}
