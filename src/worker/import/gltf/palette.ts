// The matrices that a model's parts are drawn with, and how far each one's vertices reach.
import { mat4 } from "gl-matrix";
import type { Geometry } from "../../../protocol/appearance.ts";
import type { Model, Palette } from "../../model/model.ts";
import { type Accessors, allFinite } from "./accessors.ts";
import { label, type Report } from "./report.ts";
import type { Gltf } from "./schema.ts";
import { INFLUENCES } from "./skinning.ts";

const MATRIX_FLOATS = 16;
const BYTES_PER_ENTRY = (MATRIX_FLOATS + 2) * 4;

/** Every skin's joints, and then the `rigidNodes`. Nothing reaches anywhere yet. */
export function layOutPalette(
  gltf: Gltf,
  rigidNodes: number[],
  accessors: Accessors,
  report: Report,
): Pick<Model, "palette" | "skins"> {
  const nodes = Uint32Array.from([...gltf.skins.flatMap((skin) => skin.joints), ...rigidNodes]);
  report.reserve(nodes.length * BYTES_PER_ENTRY);
  const inverseBinds = new Float32Array(nodes.length * MATRIX_FLOATS);
  const identity = mat4.create();
  for (let entry = 0; entry < nodes.length; entry++) inverseBinds.set(identity, entry * MATRIX_FLOATS);

  let next = 0;
  const skins = gltf.skins.map(({ name, joints, inverseBindMatrices }, index) => {
    const first = next;
    next += joints.length;
    if (inverseBindMatrices !== undefined) {
      const skin = label("skin", index, name);
      const length = joints.length * MATRIX_FLOATS;
      const matrices = accessors.floats(inverseBindMatrices).subarray(0, length);
      if (accessors.components(inverseBindMatrices) !== MATRIX_FLOATS || matrices.length < length) {
        report.refuse(
          `${skin} has ${joints.length} joints, and accessor ${inverseBindMatrices} lacks a MAT4 for each`,
        );
      }
      if (!allFinite(matrices)) report.refuse(`${skin} has an inverse bind matrix that is NaN or infinite`);
      inverseBinds.set(matrices, first * MATRIX_FLOATS);
    }
    return { first, count: joints.length };
  });
  return { palette: { nodes, inverseBinds, reaches: new Float32Array(nodes.length).fill(-1) }, skins };
}

export function inverseBindOf({ inverseBinds }: Palette, entry: number): Float32Array {
  return inverseBinds.subarray(entry * MATRIX_FLOATS, (entry + 1) * MATRIX_FLOATS);
}

/** How far from its node's origin a rigid geometry's vertices lie. */
export function rigidReach({ positions }: Geometry): number {
  let farthest = 0;
  for (let at = 0; at < positions.length; at += 3) {
    farthest = Math.max(farthest, positions[at] ** 2 + positions[at + 1] ** 2 + positions[at + 2] ** 2);
  }
  return Math.sqrt(farthest);
}

/** Widens the reach of each joint that moves a vertex. Returns a joint that the skin does not have, if one is used. */
export function extendReaches(
  { inverseBinds: matrices, reaches }: Palette,
  skin: Model["skins"][number],
  { positions, skinning }: Geometry,
): number | undefined {
  const { joints, weights } = skinning!;
  for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
    const x = positions[vertex * 3];
    const y = positions[vertex * 3 + 1];
    const z = positions[vertex * 3 + 2];
    for (let at = vertex * INFLUENCES; at < (vertex + 1) * INFLUENCES && weights[at] > 0; at++) {
      if (joints[at] >= skin.count) return joints[at];
      const entry = skin.first + joints[at];
      let squared = 0;
      for (let row = entry * MATRIX_FLOATS; row < entry * MATRIX_FLOATS + 3; row++) {
        squared += (matrices[row] * x + matrices[row + 4] * y + matrices[row + 8] * z + matrices[row + 12]) **
          2;
      }
      reaches[entry] = Math.max(reaches[entry], Math.sqrt(squared));
    }
  }
}
