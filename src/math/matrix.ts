import { mat4 } from "gl-matrix";
import type { Placement } from "./placement.ts";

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

/** Leaves a proper rotation whatever the scale was: uneven, mirrored or zero. */
export function removeScale(m: mat4): void {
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
