// Mixing poses. A mask is one weight a node, or 0 for all of them.
import { add, all, GROUP, mix, mul, ROTATION, SCALE, setVector, sub, TRANSLATION, vector } from "./lanes";
import { multiply, slerp } from "./quaternions";

const IDENTITY = memory.data<f32>([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1], 16);
const turn = memory.data(64, 16);

function laneWeights(weight: f32, mask: usize, group: usize): v128 {
  return mask ? mul(all(weight), vector(mask, group)) : all(weight);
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
  for (let group: usize = 0; group < groupCount; group++, pose += GROUP, other += GROUP) {
    const weights = laneWeights(weight, mask, group);
    inline.always(mixTriple(pose + TRANSLATION, other + TRANSLATION, weights));
    inline.always(slerp(pose + ROTATION, pose + ROTATION, other + ROTATION, weights));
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
  for (let group: usize = 0; group < groupCount; group++, pose += GROUP, change += GROUP) {
    const weights = laneWeights(weight, mask, group);
    for (let axis: usize = 0; axis < 3; axis++) {
      const moved = mul(vector(change + TRANSLATION, axis), weights);
      setVector(pose + TRANSLATION, axis, add(vector(pose + TRANSLATION, axis), moved));
      setVector(
        pose + SCALE,
        axis,
        add(vector(pose + SCALE, axis), mul(vector(change + SCALE, axis), weights)),
      );
    }
    slerp(turn, IDENTITY, change + ROTATION, weights);
    multiply(pose + ROTATION, pose + ROTATION, 1, turn);
  }
}
