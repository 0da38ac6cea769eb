// Hanging one thing on a point of another: a sword on a bone, or a composite's part on its parent. Both are drawn
// from the same reply, so what hangs never lags.
import { mat4, type ReadonlyMat4 } from "gl-matrix";
import type { Instance } from "../mod.ts";
import { createMatrix, removeScale } from "../math/matrix.ts";

/** A node of a parent, and where the child is in that node's space. */
export interface Attachment {
  readonly node: number;
  /** Without one, the child takes the node's position and rotation, but not its scale. */
  readonly offset?: ReadonlyMat4;
}

const point = createMatrix();

/** out = world x the node's global x the offset. It is `null` until the parent has a pose. */
export function attach(
  out: mat4,
  world: ReadonlyMat4,
  parent: Instance,
  { node, offset }: Attachment,
): mat4 | null {
  if (!parent.boneMatrix(point, node)) return null;
  if (offset) mat4.multiply(point, point, offset);
  else removeScale(point);
  return mat4.multiply(out, world, point);
}
