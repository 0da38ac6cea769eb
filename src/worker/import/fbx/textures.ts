// A texture's image: in the file, or wherever near it people and sites put one.
import type { FBXTextureRef } from "@babylonjs/loaders/FBX/interpreter/materials.js";
import { type FBXNode, findChildByName } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import type { GLTF } from "@gltf-transform/core";
import { decodeBase64, joinBytes } from "../bytes.ts";
import { readOrExplain } from "../files.ts";
import { append } from "../gltf/writer.ts";
import { imageTypeOf } from "../images.ts";
import { pathBeside, splitAtArchive, stemOf } from "../paths.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Conversion } from "./conversion.ts";

const REPEAT = 10497;
const CLAMP = 33071;

/** Its path on its author's disk is of no use here. */
function lastPart(path: unknown): string {
  return String(path ?? "").split(/[/\\]/).at(-1)!;
}

export function fileNameOf({ relativeFileName, fileName }: FBXTextureRef): string {
  return lastPart(relativeFileName || fileName);
}

/** Writes each image once, when a material first needs it. */
export class TextureWriter {
  /** Several textures may name one file, and then only one of them holds it. */
  readonly #embedded = new Map<string, FBXNode>();
  readonly #images = new Map<unknown, number | undefined>();

  constructor(private readonly conversion: Conversion) {
    for (const video of conversion.scene.objects.objects.values()) {
      const content = video.name === "Video" && findChildByName(video, "Content");
      if (!content || !content.properties.some(({ value }) => (value as string | Uint8Array).length)) {
        continue;
      }
      for (const name of ["Filename", "RelativeFilename"]) {
        const path = findChildByName(video, name)?.properties[0]?.value;
        if (path) this.#embedded.set(String(path), content).set(lastPart(path), content);
      }
    }
  }

  /** `undefined`, with a warning, if it has no image. `uvSets` are the names of the mesh's. */
  async use(texture: FBXTextureRef, uvSets: string[]): Promise<GLTF.ITextureInfo | undefined> {
    const { json } = this.conversion.writer;
    const key = texture.fileName || texture.relativeFileName || texture.id;
    if (!this.#images.has(key)) this.#images.set(key, await this.#writeImage(texture));
    const source = this.#images.get(key);
    if (source === undefined) return undefined;
    const { wrapU, wrapV, uvTranslation: [u, v] = [0, 0], uvScaling: [width, height] = [1, 1] } = texture;
    const sampler = append(json.samplers, { wrapS: wrapU ? CLAMP : REPEAT, wrapT: wrapV ? CLAMP : REPEAT });
    return {
      index: append(json.textures, { source, sampler }),
      texCoord: Math.max(uvSets.indexOf(texture.uvSetName!), 0),
      // V runs the other way in glTF.
      extensions: { KHR_texture_transform: { offset: [u, 1 - height - v], scale: [width, height] } },
    };
  }

  async #writeImage(texture: FBXTextureRef): Promise<number | undefined> {
    const { writer, report } = this.conversion;
    const name = fileNameOf(texture);
    const content = [texture.fileName, texture.relativeFileName, name].map((path) => this.#embedded.get(path))
      .find(Boolean);
    const embedded = texture.embeddedData ?? (content && bytesIn(content));
    const bytes = embedded && isShowable(embedded) ? embedded : await this.#search(texture) ?? embedded;
    if (bytes) return append(writer.json.images, { name, bufferView: writer.view(bytes) });
    if (name) report.warn(`the texture ${quote(name)} is missing: keep it beside the model`);
  }

  /** The first image that we can show, or else the first file of that name. */
  async #search(texture: FBXTextureRef): Promise<Uint8Array | undefined> {
    const { files, report } = this.conversion;
    let unshowable: Uint8Array | undefined;
    for (const path of placesFor(texture, report.file)) {
      const bytes = await readOrExplain(files, pathBeside(report.file, path));
      if (!(bytes instanceof Uint8Array)) continue;
      if (isShowable(bytes)) return bytes;
      unshowable ??= bytes;
    }
    return unshowable;
  }
}

function isShowable(bytes: Uint8Array): boolean {
  return imageTypeOf(bytes) !== undefined;
}

/** An ASCII file has runs of base64, each of which may end in padding. */
function bytesIn({ properties }: FBXNode): Uint8Array | undefined {
  if (properties[0].value instanceof Uint8Array) return properties[0].value;
  try {
    return joinBytes(properties.map(({ value }) => value).join("").split(/(?<==)(?!=)/).map(decodeBase64));
  } catch {
    return undefined;
  }
}

/** Paths from `model`. Sketchfab keeps textures in a folder beside the model's, converted and renamed. */
function placesFor(texture: FBXTextureRef, model: string): Set<string> {
  const name = fileNameOf(texture);
  if (!name) return new Set();
  const folders = ["", `${stemOf(model)}.fbm/`, "textures/", "../textures/"];
  if (splitAtArchive(model)) folders.push("../../textures/");
  const stem = stemOf(name);
  const names = [name, `${stem}.png`, `${stem}.jpg`, `${stem}.jpeg`, `${name}.png`];
  return new Set([
    String(texture.relativeFileName || name),
    ...[...names, ...names.map((name) => name.replaceAll(" ", "_"))].flatMap((name) =>
      folders.map((folder) => folder + name)
    ),
  ]);
}
