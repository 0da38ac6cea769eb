// Chooses the smallest shader that draws a material. A software renderer pays for every instruction.
import type { Material, TextureRole } from "../../protocol/appearance.ts";
import type { Settings } from "../quality.ts";
import { CASTER } from "../shaders/caster.ts";
import { SURFACE } from "../shaders/surface.ts";
import type { Variant } from "./programs.ts";

/** Past this roughness, a surface that is not metal gets no reflections unless quality is rich. */
const MATTE_ROUGHNESS = 0.6;

/** `roles` are the textures that have an image. */
export function surfaceVariant(
  material: Material,
  roles: readonly TextureRole[],
  skinned: boolean,
  { rich, shadowSize }: Settings,
): Variant {
  const isMatte = material.metallic === 0 && material.roughness >= MATTE_ROUGHNESS &&
    !roles.includes("metallicRoughness") && !roles.includes("gloss");
  const features = enabled(roles, {
    SKINNED: skinned,
    FACTION: material.faction,
    DOUBLE_SIDED: material.doubleSided,
    CUTOUT: material.alphaMode === "MASK",
    BLENDED: material.alphaMode === "BLEND",
    UNLIT: material.unlit,
    SHINY: rich || !isMatte,
    SHADOWS: shadowSize > 0,
    RICH: rich,
  });
  return { source: SURFACE, features };
}

export function casterVariant(material: Material, roles: readonly TextureRole[], skinned: boolean): Variant {
  const isCutOut = material.alphaMode !== "OPAQUE";
  const alphaRoles = roles.filter((role) => isCutOut && role === "baseColor");
  return { source: CASTER, features: enabled(alphaRoles, { SKINNED: skinned, CUTOUT: isCutOut }) };
}

function enabled(roles: readonly TextureRole[], flags: Record<string, boolean>): string[] {
  const named = Object.entries({ ...flags, TEXTURED: roles.length > 0 }).filter(([, isOn]) => isOn);
  return [...named.map(([name]) => name), ...roles.map((role) => `HAS_${role}`)];
}
