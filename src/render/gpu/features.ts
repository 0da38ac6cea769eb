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
  /** For a toon's outline. */
  outline: Variant | null;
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
  const { alphaMode, baseColor, toon } = material;
  const blended = alphaMode === "BLEND" ? adding(surface, "BLENDED") : null;
  // An outline shows only its back, and is lit as its front is.
  const { source, features } = blended ?? surface;
  const outline = toon && toon.outlineWidth > 0
    ? { source, features: [...features.filter((name) => name !== "DOUBLE_SIDED"), "OUTLINE"] }
    : null;
  if (!blended) return { solid: surface, blended, caster, outline };
  // A toon says for itself whether it hides things, and when it is drawn.
  const solid = !toon && baseColor[3] >= SOLID_ALPHA ? adding(surface, "SOLID") : null;
  return { solid, blended, caster, outline };
}

function adding({ source, features }: Variant, feature: string): Variant {
  return { source, features: [...features, feature] };
}

/** What is done to a material as it is drawn. */
function motionsOf({ change, toon }: Material): Record<string, boolean> {
  return { CHANGED: change !== undefined, MOVING: toon?.uvMotion.some(Boolean) ?? false };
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
    ...motionsOf(material),
    UNLIT: material.unlit,
    TOON: material.toon !== undefined,
    RICH: rich,
  });
  return { source: SURFACE, features };
}

function casterVariant(material: Material, roles: readonly TextureRole[], shape: Shape): Variant {
  const isCutOut = material.alphaMode !== "OPAQUE";
  const alphaRoles = roles.filter((role) => isCutOut && (role === "baseColor" || role === "uvMask"));
  const flags = { ...shape, MORPHED_NORMALS: false, ...isCutOut && motionsOf(material), CUTOUT: isCutOut };
  return { source: CASTER, features: enabled(alphaRoles, flags) };
}

function isMatte(material: Material, roles: readonly TextureRole[]): boolean {
  return material.metallic === 0 && material.roughness >= MATTE_ROUGHNESS && !material.unlit &&
    !material.toon && material.change === undefined &&
    material.alphaMode === "OPAQUE" && material.emissive.every((channel) => channel === 0) &&
    roles.every((role) => role === "baseColor" || role === "normal");
}

function enabled(roles: readonly TextureRole[], flags: Record<string, boolean>): string[] {
  const named = Object.entries({ ...flags, TEXTURED: roles.length > 0 }).filter(([, isOn]) => isOn);
  return [...named.map(([name]) => name), ...roles.map((role) => `HAS_${role}`)];
}
