// three.js geometries and materials, over the arrays that the worker parsed.
import { BufferAttribute, BufferGeometry } from "three";
import type { Geometry } from "../protocol/appearance.ts";
import type { Model } from "../protocol/model.ts";
import { PALETTE_START } from "../protocol/pose_layout.ts";
import { Materials } from "./materials.ts";
import { addMorphs, weightsAt } from "./morphs.ts";
import { type Disposable, reversed, skinSlots, type Surface } from "./surface.ts";

/** Whatever is made is added to `owned`. */
export function ownSurfaces(model: Model, owned: Set<Disposable>): Surface[] {
  const { parts, geometries } = model.appearance, materials = new Materials(model.appearance, owned);
  const made = new Map<string, BufferGeometry>();
  const skins = skinSlots(model);
  return parts.map((part) => {
    // three.js turns a rigid mesh the right way out by itself.
    const source = geometries[part.geometry], isTurned = part.mirrored && part.skinned;
    const key = `${part.geometry} ${isTurned}`;
    const geometry = made.get(key) ?? toGeometry(source, isTurned, model.weightNames.slice(part.firstWeight));
    made.set(key, geometry);
    owned.add(geometry);
    return {
      name: model.nodeNames[part.node],
      node: part.node,
      geometry,
      material: materials.get(part.material, source.colors !== null),
      slots: part.skinned ? skins.get(part.paletteIndex)! : [PALETTE_START + part.paletteIndex],
      skinned: part.skinned,
      mirrored: part.mirrored && !isTurned,
      weightsAt: weightsAt(model, part),
      renderOrder: model.appearance.materials[part.material].toon?.queue ?? 0,
      materialIndex: part.material,
      simplified: source.simplified.map(({ indices, error }) => ({
        indices: isTurned ? reversed(indices) : indices,
        error,
      })),
    };
  });
}

function toGeometry(source: Geometry, isTurned: boolean, targetNames: readonly string[]): BufferGeometry {
  const { positions, normals, uvs, colors, skinning, indices } = source;
  const geometry = new BufferGeometry().setIndex(
    new BufferAttribute(isTurned ? reversed(indices) : indices, 1),
  );
  const attributes = [
    ["position", positions, 3],
    ["normal", normals, 3],
    ["uv", uvs[0], 2],
    ["uv1", uvs[1], 2],
    ["color", colors, 4],
    ["skinIndex", skinning?.joints, 4],
    ["skinWeight", skinning?.weights, 4],
  ] as const;
  for (const [name, data, size] of attributes) {
    if (data) geometry.setAttribute(name, new BufferAttribute(data, size));
  }
  addMorphs(geometry, source, targetNames);
  return geometry;
}
