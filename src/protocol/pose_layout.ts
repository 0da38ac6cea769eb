// The buffer that the worker fills each frame is a run of slots. Each instance has a block of them:
//
//   slot 0   its posed bounds: min x y z, unused, max x y z, unused; then `FOOTFALLS`
//   then     its palette: the matrices that its mesh parts are drawn with
//   then     the globals of the bones that it asked for
//
// A matrix is the top three rows of a 4x4, row by row, in model space: three RGBA texels of the bone texture.
import type { mat4 } from "gl-matrix";

export const SLOT_FLOATS = 12;

/** In slot 0: how many times the left foot, and then the right, has been planted. */
export const FOOTFALLS = 8;

/** Slots from the start of an instance's block to its palette. */
export const PALETTE_START = 1;

/** Slots in one row of the bone texture (1,536 texels). */
export const SLOTS_PER_ROW = 512;

/** The length of poses that hold so many slots and upload as one rectangle: a part of a row, or whole rows. */
export function poseFloats(slots: number): number {
  return (slots < SLOTS_PER_ROW ? slots : Math.ceil(slots / SLOTS_PER_ROW) * SLOTS_PER_ROW) * SLOT_FLOATS;
}

/** Copies the matrix in `slot`, counted from float index `origin`, to a column-major `out`. */
export function readSlot(out: mat4, slots: Float32Array, slot: number, origin = 0): mat4 {
  const at = origin + slot * SLOT_FLOATS;
  for (let column = 0; column < 4; column++) {
    out[column * 4] = slots[at + column];
    out[column * 4 + 1] = slots[at + 4 + column];
    out[column * 4 + 2] = slots[at + 8 + column];
    out[column * 4 + 3] = column === 3 ? 1 : 0;
  }
  return out;
}

/** Writes the top three rows of a column-major matrix at float index `at`. */
export function writeRows(out: Float32Array, at: number, matrix: ArrayLike<number>): void {
  for (let column = 0; column < 4; column++) {
    out[at + column] = matrix[column * 4];
    out[at + 4 + column] = matrix[column * 4 + 1];
    out[at + 8 + column] = matrix[column * 4 + 2];
  }
}
