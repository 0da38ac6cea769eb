// A buffer that the worker fills is a run of slots. Each instance that was due has a block of them:
//
//   slot 0   its posed bounds: min x y z, unused, max x y z, unused; then `FOOTFALLS`
//   then     its palette: the matrices that its mesh parts are drawn with
//   then     its face, if it has morph targets or expressions: see `FaceLayout`
//   then     the globals of the bones that it asked for
//
// A matrix is the top three rows of a 4x4, row by row, in model space: three RGBA texels of the bone texture.
import type { mat4 } from "gl-matrix";

export const SLOT_FLOATS = 12;

/** In slot 0: how many times the left foot, and then the right, has been planted. */
export const FOOTFALLS = 8;

/** Slots from the start of an instance's block to its palette. */
export const PALETTE_START = 1;

/**
 * A face is plain floats, from the start of the `slot` that follows the palette's matrices:
 *
 *   from 0            the weights as they are drawn: each morphing node's targets in turn, and then the expressions.
 *                     Clips, setters, expressions and blinks are all in them, so a renderer only has to apply them
 *   from weightCount  the same runs again. A node's lists its targets whose weight is not 0, counted from its own
 *                     first, and then has a -1 unless all of them are in use
 *   from `changeAt`   a `CHANGE` for each material that expressions change
 *
 * So a part's target `t` has the weight `poses[(instance.slot + face.slot) * SLOT_FLOATS + part.firstWeight + t]`.
 */
export interface FaceLayout {
  /** Counted from the start of an instance's block. */
  slot: number;
  weightCount: number;
}

/** What expressions do to a material, a texel for each field. Each colour is added to the material's own. */
export const CHANGE = {
  baseColor: 0,
  emissive: 4,
  shade: 8,
  matcap: 12,
  rim: 16,
  outline: 20,
  /** A scale u v and an offset u v, added to each texture's transform once that is faded by `uvFade`. */
  uv: 24,
  /** From 0, which keeps the whole of a texture's own transform, to 1. */
  uvFade: 28,
  floats: 32,
} as const;

/** Floats from the start of a face to one of its `CHANGE`s. */
export function changeAt(weightCount: number, change: number): number {
  return 4 * Math.ceil(weightCount / 2) + change * CHANGE.floats;
}

/** Slots in one row of the bone texture (1,536 texels). */
export const SLOTS_PER_ROW = 512;

/** One buffer of a reply: the blocks of the instances that share a period. It is kept until they have newer ones. */
export interface Parcel {
  readonly poses: Float32Array;
  /** Where it lies in the bone texture, at the start of a row. */
  readonly firstSlot: number;
  /** Counts the replies up to its own in which time has passed. */
  readonly frame: number;
}

/** Every instance's latest pose. */
export interface Poses {
  /** The array is replaced at each reply. */
  readonly parcels: readonly Parcel[];
  /** By row of the bone texture. */
  readonly rows: readonly Parcel[];
}

/** The parcel that has a slot of the bone texture. */
export function parcelAt({ rows }: Poses, slot: number): Parcel {
  return rows[slot / SLOTS_PER_ROW | 0];
}

/** How many rows of the bone texture some poses take. */
export function rowsOf(poses: Float32Array): number {
  return Math.ceil(poses.length / (SLOTS_PER_ROW * SLOT_FLOATS));
}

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

/** Copies the matrix in a slot of the bone texture to a column-major `out`. */
export function readTextureSlot(out: mat4, all: Poses, slot: number): mat4 {
  const { poses, firstSlot } = parcelAt(all, slot);
  return readSlot(out, poses, slot - firstSlot);
}

/** Writes the top three rows of a column-major matrix at float index `at`. */
export function writeRows(out: Float32Array, at: number, matrix: ArrayLike<number>): void {
  for (let column = 0; column < 4; column++) {
    out[at + column] = matrix[column * 4];
    out[at + 4 + column] = matrix[column * 4 + 1];
    out[at + 8 + column] = matrix[column * 4 + 2];
  }
}
