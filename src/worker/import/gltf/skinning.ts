import type { Geometry } from "../../../protocol/appearance.ts";

export const INFLUENCES = 4;

/** One JOINTS_n and WEIGHTS_n pair: four of each a vertex. */
export interface InfluenceSet {
  joints: ArrayLike<number>;
  weights: Float32Array;
}

export interface Influences {
  skinning: NonNullable<Geometry["skinning"]>;
  /** The largest share of any vertex's weight that was dropped. */
  lost: number;
}

/** Keeps each vertex's four heaviest influences, heaviest first and summing to 1. The rest have joint 0. */
export function mergeInfluences(sets: InfluenceSet[], vertexCount: number): Influences {
  const joints = new Uint16Array(vertexCount * INFLUENCES);
  const weights = new Float32Array(vertexCount * INFLUENCES);
  let lost = 0;
  for (let first = 0; first < weights.length; first += INFLUENCES) {
    const last = first + INFLUENCES - 1;
    let total = 0;
    for (let set = 0; set < sets.length; set++) {
      const source = sets[set];
      for (let from = first; from <= last; from++) {
        const weight = source.weights[from];
        if (!(weight > 0 && weight < Infinity)) continue;
        total += weight;
        if (weight <= weights[last]) continue;
        let to = last;
        for (; to > first && weights[to - 1] < weight; to--) {
          weights[to] = weights[to - 1];
          joints[to] = joints[to - 1];
        }
        weights[to] = weight;
        joints[to] = asJoint(source.joints[from]);
      }
    }
    const kept = weights[first] + weights[first + 1] + weights[first + 2] + weights[last];
    if (kept > 0) {
      for (let at = first; at <= last; at++) weights[at] /= kept;
      lost = Math.max(lost, 1 - kept / total);
    } else {
      // A vertex with no weight would collapse to the origin, so it follows its first joint.
      weights[first] = 1;
      joints[first] = asJoint(sets[0].joints[first]);
    }
  }
  return { skinning: { joints, weights }, lost };
}

/** A value that does not fit stays out of range, and does not wrap into it. */
function asJoint(value: number): number {
  return value >= 0 && value < 0xffff ? value : 0xffff;
}
