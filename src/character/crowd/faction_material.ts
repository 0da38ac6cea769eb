import type { Appearance } from "../../protocol/appearance.ts";

/**
 * If a model has nothing that takes a faction's colour, has its largest material do so. An instance with no faction
 * looks as it did. The list of materials is replaced, which is how a renderer knows.
 */
export function chooseFactionMaterial(appearance: Appearance): void {
  const { parts, geometries, materials } = appearance;
  if (parts.some(({ material }) => materials[material].faction || materials[material].textures.mask)) return;
  const sizes = materials.map(() => 0);
  for (const { geometry, material } of parts) sizes[material] += geometries[geometry].indices.length;
  const largest = sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size), 0));
  appearance.materials = materials.map((material, index) =>
    index === largest ? { ...material, faction: true } : material
  );
}
