// The textures that a .cvo lays over a part's own materials.
import type { Material, TextureRole, TextureUse } from "../../../protocol/appearance.ts";
import { plainTextureUse } from "../gltf/textures.ts";
import type { EncodedImage, Files, Model } from "../../model/model.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Warnings } from "../warnings.ts";
import type { PartSpec } from "./cvo.ts";
import { atLine } from "./line_error.ts";
import { findImage, type FoundImage, withoutExtension } from "./part_files.ts";

export interface Dressing {
  images: [TextureRole, FoundImage][];
  /** In UV units a second. */
  backScroll: [number, number];
}

export interface PartSource {
  spec: PartSpec;
  modelName: string;
  model: Model;
}

/** Finds a part's images. One that is missing is a warning. */
export async function findDressing(
  files: Files,
  cvo: string,
  { spec, modelName, model }: PartSource,
  warnings: Warnings,
): Promise<Dressing> {
  const { geometries, materials } = model.appearance;
  const hasUvs = geometries.some((geometry) => geometry.uvs.length > 0);
  const images = new Map<TextureRole, FoundImage>();
  for (const role of ["baseColor", "gloss", "mask", "back"] as const) {
    const entry = spec.textures[role];
    if (!entry) continue;
    const found = role === "back" && !images.has("mask")
      ? "TextureBack is ignored without a mask"
      : await findImage(files, cvo, entry.value);
    if (typeof found === "string") warnings.warn(atLine(entry.line, found));
    else images.set(role, found);
    if (images.has(role) && !hasUvs) {
      warnings.warn(
        atLine(entry.line, `${quote(modelName)} has no UVs, so ${entry.key} shows as one colour`),
      );
    }
  }
  if (hasUvs && !images.has("baseColor") && !materials.some((material) => material.textures.baseColor)) {
    const namesake = await findImage(files, cvo, `${withoutExtension(modelName)}.png`);
    if (typeof namesake !== "string") images.set("baseColor", namesake);
  }
  return { images: [...images], backScroll: images.has("back") ? spec.backScroll : [0, 0] };
}

/** The same nodes, clips and geometry, with new materials, and only the images that these use. */
export function dress(model: Model, { images: added, backScroll }: Dressing): Model {
  if (added.length === 0) return model;
  const places = new Map<Uint8Array, number>();
  const images: EncodedImage[] = [];
  const placeOf = (image: EncodedImage): number => {
    if (!places.has(image.bytes)) places.set(image.bytes, images.push(image) - 1);
    return places.get(image.bytes)!;
  };
  const replaced = new Set<string>(added.map(([role]) => role));

  const materials = model.appearance.materials.map((material): Material => {
    // Quantized UVs make sense only through their texture's transform, so the new images lie where the old one did.
    const { transform, uvSet } = material.textures.baseColor ?? plainTextureUse(0);
    const kept = Object.entries(material.textures)
      .filter(([role]) => !replaced.has(role))
      .map((
        [role, use],
      ): [string, TextureUse] => [role, { ...use, image: placeOf(model.appearance.images[use.image]) }]);
    const laid = added.map((
      [role, { image }],
    ) => [role, { ...plainTextureUse(placeOf(image)), transform, uvSet }]);
    return {
      ...material,
      baseColor: replaced.has("baseColor") ? [1, 1, 1, material.baseColor[3]] : material.baseColor,
      textures: Object.fromEntries([...kept, ...laid]),
      backScroll,
    };
  });
  return { ...model, appearance: { ...model.appearance, materials, images } };
}
