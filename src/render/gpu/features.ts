// Chooses the smallest shader that draws a material. A software renderer pays for every instruction.
import type { Material, TextureRole } from "../../protocol/appearance.ts";
import type { Settings } from "../quality.ts";
import { CASTER } from "../shaders/caster.ts";
import { MATTE } from "../shaders/matte.ts";
import { SURFACE } from "../shaders/surface.ts";
import type { Variant } from "./programs.ts";

/** Past this roughness, a surface that is not metal reflects too little to be missed. */
const MATTE_ROUGHNESS = 0.6;

/** `roles` are the textures that have an image. */
export function surfaceVariant(
  material: Material,
  roles: readonly TextureRole[],
  skinned: boolean,
  { rich, shadowSize }: Settings,
): Variant {
  const flags = {
    SKINNED: skinned,
    FACTION: material.faction,
    DOUBLE_SIDED: material.doubleSided,
    SHADOWS: shadowSize > 0,
  };
  if (!rich && isMatte(material, roles)) {
    return { source: MATTE, features: enabled(roles.filter((role) => role === "baseColor"), flags) };
  }
  const features = enabled(roles, {
    ...flags,
    CUTOUT: material.alphaMode === "MASK",
    BLENDED: material.alphaMode === "BLEND",
    UNLIT: material.unlit,
    RICH: rich,
  });
  return { source: SURFACE, features };
}

export function casterVariant(material: Material, roles: readonly TextureRole[], skinned: boolean): Variant {
  const isCutOut = material.alphaMode !== "OPAQUE";
  const alphaRoles = roles.filter((role) => isCutOut && role === "baseColor");
  return { source: CASTER, features: enabled(alphaRoles, { SKINNED: skinned, CUTOUT: isCutOut }) };
}

function isMatte(material: Material, roles: readonly TextureRole[]): boolean {
  return material.metallic === 0 && material.roughness >= MATTE_ROUGHNESS && !material.unlit &&
    material.alphaMode === "OPAQUE" && material.emissive.every((channel) => channel === 0) &&
    roles.every((role) => role === "baseColor" || role === "normal");
}

function enabled(roles: readonly TextureRole[], flags: Record<string, boolean>): string[] {
  const named = Object.entries({ ...flags, TEXTURED: roles.length > 0 }).filter(([, isOn]) => isOn);
  return [...named.map(([name]) => name), ...roles.map((role) => `HAS_${role}`)];
}
