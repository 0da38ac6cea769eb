// Mixing poses. A mask has a word for each node, with every bit set if the node is included. A mask of 0 is all nodes.
import {
  add,
  all,
  GROUP,
  mix,
  mul,
  ROTATION,
  SCALE,
  setLanes,
  setVector,
  sub,
  TRANSLATION,
  vector,
} from "./lanes";
import { multiply, setSlerpFraction, slerp } from "./quaternions";

const IDENTITY = memory.data<f32>([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1], 16);
const turn = memory.data(64, 16);

function lanesOf(mask: usize, group: usize): v128 {
  return mask ? vector(mask, group) : i32x4.splat(-1);
}

function mixTriple(triple: usize, other: usize, weights: v128): void {
  setVector(triple, 0, mix(vector(triple, 0), vector(other, 0), weights));
  setVector(triple, 1, mix(vector(triple, 1), vector(other, 1), weights));
  setVector(triple, 2, mix(vector(triple, 2), vector(other, 2), weights));
}

export function copyPose(out: usize, pose: usize, groupCount: usize): void {
  memory.copy(out, pose, groupCount * GROUP);
}

/** Moves `pose` toward `other`. */
export function blendPose(pose: usize, other: usize, groupCount: usize, weight: f32, mask: usize): void {
  setSlerpFraction(weight);
  for (let group: usize = 0; group < groupCount; group++, pose += GROUP, other += GROUP) {
    const lanes = lanesOf(mask, group);
    if (!v128.any_true(lanes)) continue;
    const weights = v128.and(all(weight), lanes);
    inline.always(mixTriple(pose + TRANSLATION, other + TRANSLATION, weights));
    inline.always(slerp(pose + ROTATION, lanes, pose + ROTATION, other + ROTATION));
    inline.always(mixTriple(pose + SCALE, other + SCALE, weights));
  }
}

/** Makes `pose` the difference that, added to `base`, gives what `pose` was. */
export function subtractPose(pose: usize, base: usize, groupCount: usize): void {
  for (const end = pose + groupCount * GROUP; pose < end; pose += GROUP, base += GROUP) {
    for (let axis: usize = 0; axis < 3; axis++) {
      setVector(
        pose + TRANSLATION,
        axis,
        sub(vector(pose + TRANSLATION, axis), vector(base + TRANSLATION, axis)),
      );
      setVector(pose + SCALE, axis, sub(vector(pose + SCALE, axis), vector(base + SCALE, axis)));
    }
    multiply(pose + ROTATION, base + ROTATION, -1, pose + ROTATION);
  }
}

/** Adds a multiple of a difference from `subtractPose`. */
export function addPose(pose: usize, change: usize, groupCount: usize, weight: f32, mask: usize): void {
  setSlerpFraction(weight);
  for (let group: usize = 0; group < groupCount; group++, pose += GROUP, change += GROUP) {
    const lanes = lanesOf(mask, group);
    inline.always(addTriple(pose + TRANSLATION, lanes, change + TRANSLATION, weight));
    inline.always(addTriple(pose + SCALE, lanes, change + SCALE, weight));
    inline.always(slerp(turn, i32x4.splat(-1), IDENTITY, change + ROTATION));
    inline.always(multiply(turn, pose + ROTATION, 1, turn));
    for (let axis: usize = 0; axis < 4; axis++) setLanes(pose + ROTATION, axis, lanes, vector(turn, axis));
  }
}

function addTriple(triple: usize, lanes: v128, change: usize, weight: f32): void {
  for (let axis: usize = 0; axis < 3; axis++) {
    setLanes(triple, axis, lanes, add(vector(triple, axis), mul(vector(change, axis), all(weight))));
  }
}
