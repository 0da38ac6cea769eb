import { clamp } from "../../../math/scalars.ts";
import type { Material, TextureRole } from "../../../protocol/appearance.ts";
import type { GltfMaterial, GltfTextureSlot } from "./schema.ts";
import { texCoordOf, type Textures } from "./textures.ts";

/** For a primitive that has none: matt white. glTF's own default is a metal, which shows as dark. */
export function whiteMaterial(): Material {
  return {
    name: "",
    baseColor: [1, 1, 1, 1],
    metallic: 0,
    roughness: 1,
    emissive: [0, 0, 0],
    normalScale: 1,
    occlusionStrength: 1,
    alphaMode: "OPAQUE",
    alphaCutoff: 0.5,
    doubleSided: false,
    unlit: false,
    faction: false,
    textures: {},
    backScroll: [0, 0],
  };
}

export function textureSlotsOf(material: GltfMaterial | undefined): [TextureRole, GltfTextureSlot][] {
  const pbr = material?.pbrMetallicRoughness;
  const slots: [TextureRole, GltfTextureSlot | undefined][] = [
    [
      "baseColor",
      pbr?.baseColorTexture ?? material?.extensions?.KHR_materials_pbrSpecularGlossiness?.diffuseTexture,
    ],
    ["metallicRoughness", pbr?.metallicRoughnessTexture],
    ["normal", material?.normalTexture],
    ["emissive", material?.emissiveTexture],
    ["occlusion", material?.occlusionTexture],
    ...Object.entries(material?.toon?.slots ?? {}) as [TextureRole, GltfTextureSlot][],
  ];
  return slots.filter((entry): entry is [TextureRole, GltfTextureSlot] => entry[1] !== undefined);
}

/** The TEXCOORD sets that a geometry with this material keeps: the first, and one more that a texture reads. */
export function uvSetsOf(material: GltfMaterial | undefined): number[] {
  const other = textureSlotsOf(material).map(([, slot]) => texCoordOf(slot)).find((set) => set > 0);
  return other === undefined ? [0] : [0, other];
}

export function readMaterial(
  material: GltfMaterial,
  textures: Textures,
  warn: (warning: string) => void,
): Material {
  const { pbrMetallicRoughness: pbr, extensions } = material;
  const glossy = extensions?.KHR_materials_pbrSpecularGlossiness;
  const [red, green, blue, alpha = 1] = glossy?.diffuseFactor ?? pbr?.baseColorFactor ?? [1, 1, 1];
  const glow = material.emissiveFactor ?? [0, 0, 0];
  const strength = extensions?.KHR_materials_emissive_strength?.emissiveStrength ?? 1;

  const uses: Material["textures"] = {};
  const uvSets = uvSetsOf(material);
  for (const [role, slot] of textureSlotsOf(material)) {
    const use = textures.use(slot);
    const uvSet = uvSets.indexOf(texCoordOf(slot));
    if (uvSet < 0) warn(`its ${role} texture needs a third UV set, and is left out`);
    else if (use) uses[role] = { ...use, uvSet: uvSet as 0 | 1 };
  }
  return {
    name: material.name ?? "",
    baseColor: [red, green, blue, alpha],
    metallic: glossy ? 0 : pbr?.metallicFactor ?? 1,
    roughness: glossy ? 1 - (glossy.glossinessFactor ?? 1) : pbr?.roughnessFactor ?? 1,
    // Without its texture, the factor would make the whole surface glow.
    emissive: material.emissiveTexture && !uses.emissive
      ? [0, 0, 0]
      : [glow[0] * strength, glow[1] * strength, glow[2] * strength],
    normalScale: material.normalTexture?.scale ?? 1,
    occlusionStrength: clamp(material.occlusionTexture?.strength ?? 1, 0, 1),
    alphaMode: material.alphaMode ?? "OPAQUE",
    alphaCutoff: material.alphaCutoff ?? 0.5,
    doubleSided: material.doubleSided ?? false,
    unlit: extensions?.KHR_materials_unlit !== undefined,
    faction: material.extras?.faction ?? false,
    textures: uses,
    backScroll: [0, 0],
    ...material.toon && { toon: material.toon.factors },
  };
}
