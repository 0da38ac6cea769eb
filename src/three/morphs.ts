// Morph targets, as three.js draws them, with the worker's weights.
import { BufferAttribute, type BufferGeometry, type Mesh } from "three";
import type { Geometry, MeshPart } from "../protocol/appearance.ts";
import type { Model } from "../protocol/model.ts";
import { SLOT_FLOATS } from "../protocol/pose_layout.ts";

/** Where a part's weights are: floats from the start of an instance's block. `null` if it has none. */
export function weightsAt({ appearance: { face } }: Model, { firstWeight }: MeshPart): number | null {
  return face && firstWeight !== undefined ? face.slot * SLOT_FLOATS + firstWeight : null;
}

/** three.js has no sparse targets. */
export function addMorphs(
  geometry: BufferGeometry,
  { morphs, positions }: Geometry,
  names: readonly string[],
): void {
  if (!morphs) return;
  const spread = (field: "positions" | "normals"): BufferAttribute[] =>
    morphs.map(({ vertices, [field]: deltas }, target) => {
      const dense = new Float32Array(positions.length);
      if (deltas) {
        vertices.forEach((vertex, at) => dense.set(deltas.subarray(3 * at, 3 * at + 3), 3 * vertex));
      }
      return Object.assign(new BufferAttribute(dense, 3), { name: names[target] });
    });
  geometry.morphTargetsRelative = true;
  geometry.morphAttributes.position = spread("positions");
  if (morphs.some(({ normals }) => normals)) geometry.morphAttributes.normal = spread("normals");
}

/** As AnimationMixer does, it writes a weight only when that changes, so one that a user has written stays. */
export class Influences {
  readonly #meshes: { mesh: Mesh; at: number; last: Float32Array }[] = [];

  add(mesh: Mesh, at: number | null): void {
    const count = mesh.morphTargetInfluences?.length;
    if (count && at !== null) {
      this.#meshes.push({ mesh, at, last: Float32Array.from(mesh.morphTargetInfluences!) });
    }
  }

  show(poses: Float32Array, slot: number): void {
    for (const { mesh, at, last } of this.#meshes) {
      for (let target = 0; target < last.length; target++) {
        const weight = poses[slot * SLOT_FLOATS + at + target];
        if (weight !== last[target]) mesh.morphTargetInfluences![target] = last[target] = weight;
      }
    }
  }
}
