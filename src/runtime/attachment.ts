// Hanging one thing on a point of another: a sword on a bone, or a composite's part on its parent. Both are drawn
// from the same reply, so what hangs never lags.
import { mat4, type ReadonlyMat4 } from "gl-matrix";
import type { Placement } from "../collision/world.ts";
import type { Instance } from "../mod.ts";

/** A node of a parent, and where the child is in that node's space. */
export interface Attachment {
  readonly node: number;
  /** Without one, the child takes the node's position and rotation, but not its scale. */
  readonly offset?: ReadonlyMat4;
}

/** A world matrix holds doubles, which keep their precision far from the origin. */
export function createMatrix(): mat4 {
  return mat4.identity(new Float64Array(16));
}

export function placementMatrix(out: mat4, { position, yaw }: Placement): mat4 {
  mat4.fromYRotation(out, yaw);
  out[12] = position[0];
  out[13] = position[1];
  out[14] = position[2];
  return out;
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

/** Leaves a proper rotation whatever the scale was: uneven, mirrored or zero. */
function removeScale(m: mat4): void {
  if (!normalizeColumn(m, 4)) m[5] = 1;
  const along = m[4] * m[8] + m[5] * m[9] + m[6] * m[10];
  for (let row = 0; row < 3; row++) m[8 + row] -= along * m[4 + row];
  if (!normalizeColumn(m, 8)) m[10] = 1;
  m[0] = m[5] * m[10] - m[6] * m[9];
  m[1] = m[6] * m[8] - m[4] * m[10];
  m[2] = m[4] * m[9] - m[5] * m[8];
}

function normalizeColumn(m: mat4, at: number): boolean {
  const length = Math.sqrt(m[at] ** 2 + m[at + 1] ** 2 + m[at + 2] ** 2);
  if (length === 0) return false;
  for (let row = 0; row < 3; row++) m[at + row] /= length;
  return true;
}
