// The images that materials use, each read once.
import type { TextureUse } from "../../../protocol/appearance.ts";
import { readImageHeader } from "../images.ts";
import type { EncodedImage } from "../../model/model.ts";
import { unescapeName } from "../paths.ts";
import { quote } from "../../../protocol/quote.ts";
import { describeFailedDownload } from "../foreign_files.ts";
import type { Report } from "./report.ts";
import { isDataUri, type ReadUri } from "./resources.ts";
import type { Gltf, GltfTextureSlot } from "./schema.ts";

const REPEAT = 10497;
const LINEAR = 9729;

/** An image laid on the first UV set as it is, repeating and filtered. */
export function plainTextureUse(image: number): TextureUse {
  return {
    image,
    uvSet: 0,
    transform: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    wrapS: REPEAT,
    wrapT: REPEAT,
    magFilter: LINEAR,
  };
}

/** The number of the TEXCOORD set that a slot reads. */
export function texCoordOf(slot: GltfTextureSlot): number {
  return slot.extensions?.KHR_texture_transform?.texCoord ?? slot.texCoord ?? 0;
}

/** The images that could show a texture, best first. KTX2 is last, since it is lossy and its transcoder is large. */
function sourcesOf(gltf: Gltf, texture: number): number[] {
  const { source, extensions = {} as never } = gltf.textures[texture] ?? {};
  const { EXT_texture_webp, EXT_texture_avif, KHR_texture_basisu } = extensions;
  return [source, EXT_texture_webp?.source, EXT_texture_avif?.source, KHR_texture_basisu?.source]
    .filter((image) => image !== undefined);
}

export interface Textures {
  images: EncodedImage[];
  /** Leaves `uvSet` to the caller. `undefined` if the texture has no image that we can show. */
  use(slot: GltfTextureSlot): TextureUse | undefined;
}

export async function readTextures(
  gltf: Gltf,
  slots: GltfTextureSlot[],
  views: Uint8Array[],
  readUri: ReadUri,
  report: Report,
): Promise<Textures> {
  const reads = new Map<number, Promise<EncodedImage | string>>();
  const firstUsable = async (texture: number): Promise<EncodedImage | string> => {
    let fault: string | undefined;
    for (const source of sourcesOf(gltf, texture)) {
      if (!reads.has(source)) reads.set(source, readImage(gltf, source, views, readUri, report));
      const image = await reads.get(source)!;
      if (typeof image !== "string") return image;
      fault ??= image;
    }
    return fault ?? `texture ${texture} is out of range or has no image`;
  };
  const wanted = [...new Set(slots.map((slot) => slot.index))];
  const found = await Promise.all(wanted.map(firstUsable));

  const places = new Map<EncodedImage, number>();
  const imageOfTexture = new Map<number, number>();
  found.forEach((image, at) => {
    if (typeof image === "string") return report.warn(image);
    if (!places.has(image)) places.set(image, places.size);
    imageOfTexture.set(wanted[at], places.get(image)!);
  });
  return {
    images: [...places.keys()],
    use: (slot) =>
      imageOfTexture.has(slot.index) ? textureUse(gltf, slot, imageOfTexture.get(slot.index)!) : undefined,
  };
}

/** The image, or a warning that says why there is none. */
async function readImage(
  gltf: Gltf,
  index: number,
  views: Uint8Array[],
  readUri: ReadUri,
  report: Report,
): Promise<EncodedImage | string> {
  if (index >= gltf.images.length) {
    return `image ${index} is out of range: the file has ${gltf.images.length} images`;
  }
  const { uri, bufferView, name: given } = gltf.images[index];
  const name = uri && !isDataUri(uri) ? unescapeName(uri) : given || `image ${index}`;
  const bytes = bufferView !== undefined
    ? views[bufferView]
    : uri
    ? await readUri(uri)
    : "has no URI and no buffer view";
  if (typeof bytes === "string") return `the texture ${quote(name)} ${bytes}`;
  const header = await readImageHeader(bytes);
  if (typeof header === "string") {
    const download = describeFailedDownload(bytes);
    return `the texture ${quote(name)}${download ? `: ${download}` : ` ${header}`}`;
  }
  report.reserve(header.decodedBytes);
  return { name, mimeType: header.mimeType, bytes };
}

function textureUse(gltf: Gltf, slot: GltfTextureSlot, image: number): TextureUse {
  const { wrapS = REPEAT, wrapT = REPEAT, magFilter = LINEAR } =
    gltf.samplers[gltf.textures[slot.index].sampler ?? -1] ?? {};
  const use = { ...plainTextureUse(image), wrapS, wrapT, magFilter };
  const placement = slot.extensions?.KHR_texture_transform;
  if (!placement) return use;
  const { offset: [u, v] = [0, 0], rotation = 0, scale: [width, height] = [1, 1] } = placement;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return { ...use, transform: [width * cos, -width * sin, 0, height * sin, height * cos, 0, u, v, 1] };
}
