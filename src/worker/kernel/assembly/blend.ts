// Mixing poses. A mask has a word for each place, with every bit set if its node is included. A mask of 0 is all nodes.
import { add, all, GROUP, mix, mul, ROTATION, setLanes, setVector, sub, vector } from "./lanes";
import { multiply, setSlerpFraction, slerp } from "./quaternions";

/**
 * The parts of a skeleton's poses that can differ: the rotations of its first groups, and the few translations
 * and scales that some clip changes. Nothing here reads or writes the rest. Written by layouts.ts.
 */
@unmanaged
export class Layout {
  groupCount: usize;
  tripleCount: usize;
  /** The byte offset in a pose of each such translation or scale. */
  triples: usize;
}

const IDENTITY = memory.data<f32>([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1], 16);
const turn = memory.data(64, 16);

function tripleAt(layout: Layout, index: usize): usize {
  return load<u32>(layout.triples + 4 * index);
}

function lanesOf(mask: usize, group: usize): v128 {
  return mask ? vector(mask, group) : i32x4.splat(-1);
}

export function copyPose(out: usize, pose: usize, layout: Layout): void {
  copyRotations(out, pose, layout);
  copyTriples(out, pose, layout);
}

export function copyRotations(out: usize, pose: usize, layout: Layout): void {
  for (let at = ROTATION, end = layout.groupCount * GROUP; at < end; at += GROUP) {
    setVector(out + at, 0, vector(pose + at, 0));
    setVector(out + at, 1, vector(pose + at, 1));
    setVector(out + at, 2, vector(pose + at, 2));
    setVector(out + at, 3, vector(pose + at, 3));
  }
}

export function copyTriples(out: usize, pose: usize, layout: Layout): void {
  for (let index: usize = 0; index < layout.tripleCount; index++) {
    const at = tripleAt(layout, index);
    for (let axis: usize = 0; axis < 3; axis++) setVector(out + at, axis, vector(pose + at, axis));
  }
}

/** Moves `pose` toward `other`. */
export function blendPose(pose: usize, other: usize, layout: Layout, weight: f32, mask: usize): void {
  if (weight !== 1) setSlerpFraction(weight);
  for (let group: usize = 0, count = layout.groupCount, at = ROTATION; group < count; group++, at += GROUP) {
    const lanes = lanesOf(mask, group);
    if (weight === 1) {
      for (let axis: usize = 0; axis < 4; axis++) setLanes(pose + at, axis, lanes, vector(other + at, axis));
    } else if (v128.any_true(lanes)) inline.always(slerp(pose + at, lanes, pose + at, other + at));
  }
  for (let index: usize = 0; index < layout.tripleCount; index++) {
    const at = tripleAt(layout, index), weights = v128.and(all(weight), lanesOf(mask, at / GROUP));
    for (let axis: usize = 0; axis < 3; axis++) {
      setVector(pose + at, axis, mix(vector(pose + at, axis), vector(other + at, axis), weights));
    }
  }
}

/** Makes `pose` the difference that, added to `base`, gives what `pose` was. */
export function subtractPose(pose: usize, base: usize, layout: Layout): void {
  for (let at = ROTATION, end = layout.groupCount * GROUP; at < end; at += GROUP) {
    inline.always(multiply(pose + at, base + at, -1, pose + at));
  }
  for (let index: usize = 0; index < layout.tripleCount; index++) {
    const at = tripleAt(layout, index);
    for (let axis: usize = 0; axis < 3; axis++) {
      setVector(pose + at, axis, sub(vector(pose + at, axis), vector(base + at, axis)));
    }
  }
}

/** Takes out of a difference each turn whose half angle has a cosine under `leastCosine`. */
export function dropTurns(change: usize, layout: Layout, leastCosine: f32): void {
  for (let at = change + ROTATION, end = change + layout.groupCount * GROUP; at < end; at += GROUP) {
    const dropped = f32x4.lt(f32x4.abs(vector(at, 3)), all(leastCosine));
    for (let axis: usize = 0; axis < 4; axis++) setLanes(at, axis, dropped, vector(IDENTITY, axis));
  }
}

/** Adds a multiple of a difference from `subtractPose`. */
export function addPose(pose: usize, change: usize, layout: Layout, weight: f32, mask: usize): void {
  setSlerpFraction(weight);
  for (let group: usize = 0, count = layout.groupCount, at = ROTATION; group < count; group++, at += GROUP) {
    if (weight === 1 && !mask) {
      inline.always(multiply(pose + at, pose + at, 1, change + at));
      continue;
    }
    inline.always(slerp(turn, i32x4.splat(-1), IDENTITY, change + at));
    if (mask) {
      const excluded = v128.not(vector(mask, group));
      for (let axis: usize = 0; axis < 4; axis++) setLanes(turn, axis, excluded, vector(IDENTITY, axis));
    }
    inline.always(multiply(pose + at, pose + at, 1, turn));
  }
  for (let index: usize = 0; index < layout.tripleCount; index++) {
    const at = tripleAt(layout, index), weights = v128.and(all(weight), lanesOf(mask, at / GROUP));
    for (let axis: usize = 0; axis < 3; axis++) {
      setVector(pose + at, axis, add(vector(pose + at, axis), mul(vector(change + at, axis), weights)));
    }
  }
}
