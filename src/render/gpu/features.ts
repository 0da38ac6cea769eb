// Chooses the smallest shader that draws a material. A software renderer pays for every instruction.
import type { Material, TextureRole } from "../../protocol/appearance.ts";
import type { Settings } from "../quality.ts";
import { CASTER } from "../shaders/caster.ts";
import { MATTE } from "../shaders/matte.ts";
import { SOLID_ALPHA, SURFACE } from "../shaders/surface.ts";
import type { Variant } from "./programs.ts";

/** Past this roughness, a surface that is not metal reflects too little to be missed. */
const MATTE_ROUGHNESS = 0.6;

/** The shaders of one part. Each is `null` if it would draw nothing. */
export type PartVariants = {
  /** For what hides the things behind it. */
  solid: Variant | null;
  /** For the rest of a blended part. */
  blended: Variant | null;
  caster: Variant | null;
};

/** What moves a part's vertices. */
export type Shape = Record<"SKINNED" | "MORPHED" | "MORPHED_NORMALS", boolean>;

/** `roles` are the textures that have an image. */
export function partVariants(
  material: Material,
  roles: readonly TextureRole[],
  shape: Shape,
  settings: Settings,
): PartVariants {
  const surface = surfaceVariant(material, roles, shape, settings);
  const caster = settings.shadowSize > 0 ? casterVariant(material, roles, shape) : null;
  if (material.alphaMode !== "BLEND") return { solid: surface, blended: null, caster };
  const surfaceWith = (feature: string): Variant => ({
    ...surface,
    features: [...surface.features, feature],
  });
  const solid = material.baseColor[3] >= SOLID_ALPHA ? surfaceWith("SOLID") : null;
  return { solid, blended: surfaceWith("BLENDED"), caster };
}

function surfaceVariant(
  material: Material,
  roles: readonly TextureRole[],
  shape: Shape,
  { rich, shadowSize }: Settings,
): Variant {
  const flags = {
    ...shape,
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
    UNLIT: material.unlit,
    RICH: rich,
  });
  return { source: SURFACE, features };
}

function casterVariant(material: Material, roles: readonly TextureRole[], shape: Shape): Variant {
  const isCutOut = material.alphaMode !== "OPAQUE";
  const alphaRoles = roles.filter((role) => isCutOut && role === "baseColor");
  return { source: CASTER, features: enabled(alphaRoles, { ...shape, CUTOUT: isCutOut }) };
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
