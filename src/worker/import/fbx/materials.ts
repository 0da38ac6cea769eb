// Lambert, Phong and the vendors' physical materials, as metallic-roughness.
import { getChildren } from "@babylonjs/loaders/FBX/interpreter/connections.js";
import {
  type FBXMaterialMap,
  isPbrShaderType,
  mapColor,
  mapScalar,
} from "@babylonjs/loaders/FBX/interpreter/materialModel.js";
import {
  extractMaterial,
  extractTextureRef,
  type FBXMaterialData,
  type FBXTextureRef,
} from "@babylonjs/loaders/FBX/interpreter/materials.js";
import { findChildByName } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import type { GLTF } from "@gltf-transform/core";
import { sum } from "../../../math/expressions.ts";
import { clamp } from "../../../math/scalars.ts";
import { append } from "../gltf/writer.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Conversion } from "./conversion.ts";
import { type FbxModel, type FbxObject, numbersIn } from "./scene.ts";
import { fileNameOf, TextureWriter } from "./textures.ts";

/** Exporters write a high shininess for a Phong material that nobody chose one for, and skin would look wet. */
const SMOOTHEST_PHONG = 0.55;
/** A bump slot holds heights or normals, and only the file's name says which. */
const NORMAL_MAP_NAME = /norm|nrm|[_-]n\.\w+$/i;
const WHITE = [1, 1, 1];

function textureOf(map: FBXMaterialMap<FBXTextureRef> | undefined): FBXTextureRef | undefined {
  return map?.textureEnabled ? map.texture : undefined;
}

/** Writes each material once, when a mesh first needs it. */
export class MaterialWriter {
  readonly #written = new Map<string, number>();
  readonly #textures: TextureWriter;

  constructor(private readonly conversion: Conversion) {
    this.#textures = new TextureWriter(conversion);
  }

  /** The material in one of a model's slots, if there is one. `uvSets` are the names of its geometry's. */
  async write(
    model: FbxModel,
    geometry: FbxObject,
    slot: number,
    uvSets: string[],
  ): Promise<number | undefined> {
    const { writer, scene: { objects, templates } } = this.conversion;
    const slots = getChildren(objects, model.id, "Material");
    const source = slots[slot] ?? slots[0];
    if (!source) return undefined;
    const painted = this.#modelTexture(model, geometry, slot);
    const key = `${source.id} ${painted?.id} ${uvSets.slice(1)}`;
    if (!this.#written.has(key)) {
      const material = extractMaterial(source.node, source.id, objects, templates);
      this.#written.set(key, append(writer.json.materials, await this.#convert(material, painted, uvSets)));
    }
    return this.#written.get(key);
  }

  /** Before version 7, a texture belongs to a model's polygons and not to their material. */
  #modelTexture(model: FbxModel, { node }: FbxObject, slot: number): FBXTextureRef | undefined {
    const { objects } = this.conversion.scene;
    const textures = getChildren(objects, model.id, "Texture");
    if (textures.length === 0) return undefined;
    const polygon = [...numbersIn(findChildByName(node, "LayerElementMaterial"), "Materials")].indexOf(slot);
    const chosen = numbersIn(findChildByName(node, "LayerElementTexture"), "TextureId");
    const texture = textures[chosen[polygon] ?? chosen[0] ?? 0];
    return texture && extractTextureRef(texture.id, texture.node, undefined, objects);
  }

  async #convert(
    material: FBXMaterialData,
    painted: FBXTextureRef | undefined,
    uvSets: string[],
  ): Promise<GLTF.IMaterial> {
    const { name, model: { pbr, fbx, shaderType } } = material;
    const isPhysical = isPbrShaderType(shaderType);
    const bump = [pbr.normalMap, fbx.normalMap, fbx.bump].map(textureOf);
    const sources = [
      textureOf(pbr.baseColor) ?? textureOf(fbx.diffuseColor) ?? painted,
      bump.find((texture) => texture && (texture !== bump[2] || NORMAL_MAP_NAME.test(fileNameOf(texture)))),
      textureOf(pbr.emissionColor) ?? textureOf(fbx.emissionColor),
      isPhysical ? textureOf(pbr.ambientOcclusion) : undefined,
    ];
    const uses: (GLTF.ITextureInfo | undefined)[] = [];
    for (const texture of sources) uses.push(texture && await this.#textures.use(texture, uvSets));
    const [baseColorTexture, normalTexture, emissiveTexture, occlusionTexture] = uses;

    const shown = sources.map((texture) => texture && fileNameOf(texture));
    const unused = new Set(material.textures.map(fileNameOf).filter((file) => file && !shown.includes(file)));
    if (unused.size > 0) {
      this.conversion.report.warn(
        `material ${quote(name)} shows its colour, normal, glow and occlusion maps only, and not ${
          [...unused].map(quote).join(", ")
        }`,
      );
    }

    const tint = mapColor(pbr.baseColor) ?? mapColor(fbx.diffuseColor) ?? WHITE;
    const base = baseColorTexture ? WHITE : tint.map((part) => part * (mapScalar(pbr.baseFactor) || 1));
    const glow = (mapColor(pbr.emissionColor) ?? [0, 0, 0]).map((part) =>
      part * mapScalar(pbr.emissionFactor)!
    );
    const roughness = mapScalar(pbr.roughness) ?? 1;
    const isCutOut = [pbr.opacity, fbx.transparencyColor, fbx.transparencyFactor].some(textureOf);
    const opacity = isCutOut ? 1 : opacityOf(material);
    return {
      name,
      pbrMetallicRoughness: {
        baseColorFactor: [...base.map((part) => clamp(part, 0, 1)), opacity],
        baseColorTexture,
        // A map that is left out would have made only some of it metal.
        metallicFactor: isPhysical && !textureOf(pbr.metalness)
          ? clamp(mapScalar(pbr.metalness) ?? 0, 0, 1)
          : 0,
        roughnessFactor: clamp(roughness, isPhysical && !textureOf(pbr.roughness) ? 0 : SMOOTHEST_PHONG, 1),
      },
      normalTexture,
      occlusionTexture,
      emissiveTexture,
      emissiveFactor: emissiveTexture ? WHITE : sources[2] ? [0, 0, 0] : glow,
      alphaMode: isCutOut ? "MASK" : opacity < 1 ? "BLEND" : "OPAQUE",
      // The programs that write FBX draw both sides.
      doubleSided: true,
    };
  }
}

/** Exporters disagree on which way transparency runs, and none means a mesh to be invisible. */
function opacityOf({ properties, model: { fbx } }: FBXMaterialData): number {
  const clearness = sum(mapColor(fbx.transparencyColor) ?? [0]) / 3 *
    (mapScalar(fbx.transparencyFactor) ?? 0);
  const opacity = properties.opacity ?? 1 - clearness;
  return opacity > 0 ? Math.min(opacity, 1) : 1;
}
