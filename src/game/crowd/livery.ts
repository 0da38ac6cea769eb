// The colours that a crowd wears.
import type { Appearance } from "../../protocol/appearance.ts";

/** Linear RGB. The hero's own blue is left out, so that he can be found. */
export const LIVERIES: readonly (readonly number[])[] = [
  [0.72, 0.03, 0.03],
  [0.9, 0.5, 0.02],
  [0.03, 0.42, 0.08],
  [0.3, 0.05, 0.6],
  [0.85, 0.83, 0.75],
  [0.01, 0.45, 0.52],
  [0.9, 0.17, 0.01],
];

/**
 * If a model has nothing that takes a faction's colour, has its largest material do so. Call it before the model
 * is on the GPU. An instance with no faction looks as it did.
 */
export function giveLivery({ parts, geometries, materials }: Appearance): void {
  if (parts.some(({ material }) => materials[material].faction || materials[material].textures.mask)) return;
  const sizes = materials.map(() => 0);
  for (const { geometry, material } of parts) sizes[material] += geometries[geometry].indices.length;
  const largest = sizes.indexOf(sizes.reduce((most, size) => Math.max(most, size), 0));
  if (largest >= 0) materials[largest].faction = true;
}
