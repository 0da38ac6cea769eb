// A plain description of one frame. The renderer draws it and knows nothing else.
import type { ReadonlyMat4, ReadonlyVec3 } from "gl-matrix";
import type { Appearance } from "../protocol/appearance.ts";
import { type Poses, SLOT_FLOATS } from "../protocol/pose_layout.ts";
import type { Effects } from "./effects.ts";

/** Where each field of an instance is in `Batch.instances`. */
export const INSTANCE = {
  /** The top three rows of the model-to-world matrix, row by row. */
  world: 0,
  /** The faction colour, linear RGB. A negative red means that it has no faction. */
  color: 12,
  /** From 0 to 1: how far it is washed to white, as when hit. */
  flash: 15,
  /** The first slot of its block in the bone texture. Instances may share a block. */
  slot: 16,
  floats: 17,
} as const;

/** An instance's posed bounds in its model space: their middle x y z, and half of each side. */
export const BOX = { middle: 0, half: 3, floats: 6 } as const;

/** Writes the bounds of the block at `slot` as the box at `index`. */
export function writeBox(boxes: Float32Array, index: number, poses: Float32Array, slot: number): void {
  for (let axis = 0, at = index * BOX.floats, from = slot * SLOT_FLOATS; axis < 3; axis++) {
    const least = poses[from + axis], half = (poses[from + 4 + axis] - least) / 2;
    boxes[at + BOX.middle + axis] = least + half;
    boxes[at + BOX.half + axis] = half;
  }
}

/** Every instance of one model. */
export interface Batch {
  appearance: Appearance;
  count: number;
  instances: Float32Array;
  boxes: Float32Array;
  /** It stands still, as a level does. Its shadows reach far, and are drawn again only if it is moved. */
  scenery?: boolean;
  /** It is drawn however far off it is, even at a quality that leaves small things out. */
  seenFromAfar?: boolean;
}

export interface FrameCamera {
  position: ReadonlyVec3;
  /** Only its rotation is read: `position` keeps more precision far from the origin. */
  view: ReadonlyMat4;
  /** Vertical, in degrees. */
  fieldOfView: number;
  near: number;
  far: number;
}

export interface Frame {
  /** Seconds. It moves scrolling textures. */
  time: number;
  camera: FrameCamera;
  /** Where shadows should be sharpest, in world space. */
  focus: ReadonlyVec3;
  poses: Poses;
  batches: readonly Batch[];
  /** Towards the sun, of any length. It is `DEFAULT_SUN` if left out. */
  sun?: ReadonlyVec3;
  effects?: Effects;
}

/** Late afternoon, behind and to the left of someone who faces +Z. */
export const DEFAULT_SUN: ReadonlyVec3 = [0.76, 0.52, -0.39];
