import type { Geometry, MeshPart } from "../../../../protocol/appearance.ts";
import type { Model } from "../../../model/model.ts";
import { Tree } from "../rig/tree.ts";

/**
 * Drops the meshes on `hidden` nodes. For one that has no mesh, it drops whatever that node and those below it
 * move, short of the `hips`.
 */
export function hide(model: Model, hidden: readonly number[], hips?: number): Model {
  if (hidden.length === 0) return model;
  const { appearance, palette } = model;
  const meshes = new Set(appearance.parts.map(({ node }) => node));
  const dropped = new Set(hidden);
  const isTop = (node: number): boolean => dropped.has(node) && !meshes.has(node);
  const joints = new Tree(model.nodes).nearest((node) => isTop(node) || node === hips)
    .map((top) => top !== undefined && isTop(top));
  const geometries = [...appearance.geometries];
  const parts = appearance.parts.flatMap((part): MeshPart[] => {
    if (dropped.has(part.node)) return [];
    const isHidden = (joint: number): boolean => joints[palette.nodes[part.paletteIndex + joint]];
    if (!part.skinned) return isHidden(0) ? [] : [part];
    const geometry = withoutJoints(geometries[part.geometry], isHidden);
    if (geometry === geometries[part.geometry]) return [part];
    return geometry.indices.length > 0 ? [{ ...part, geometry: geometries.push(geometry) - 1 }] : [];
  });
  return { ...model, appearance: { ...appearance, geometries, parts } };
}

function withoutJoints(geometry: Geometry, isHidden: (joint: number) => boolean): Geometry {
  const { indices, skinning } = geometry;
  const { joints, weights } = skinning!;
  const isGone = (vertex: number): boolean => {
    let share = 0;
    for (let at = 4 * vertex; at < 4 * vertex + 4; at++) if (isHidden(joints[at])) share += weights[at];
    return share > 0.5;
  };
  const kept = indices.filter((_, at) => {
    const corner = at - at % 3;
    return !(isGone(indices[corner]) || isGone(indices[corner + 1]) || isGone(indices[corner + 2]));
  });
  return kept.length === indices.length ? geometry : { ...geometry, indices: kept, simplified: [] };
}
