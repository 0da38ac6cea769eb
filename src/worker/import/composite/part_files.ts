// The files that a .cvo names, which it may do without their extensions.
import { readOrExplain } from "../files.ts";
import { describeFailedDownload } from "../foreign_files.ts";
import { readImageHeader } from "../images.ts";
import type { EncodedImage, Files } from "../../model/model.ts";
import { pathBeside } from "../paths.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Entry } from "./block_par.ts";
import type { Refuse } from "./line_error.ts";

const MODEL_EXTENSIONS = [".glb", ".gltf"];
const IMAGE_EXTENSIONS = [".png", ".jpg", ".jpeg", ".webp"];

export interface FoundImage {
  path: string;
  image: EncodedImage;
  decodedBytes: number;
}

/** Drops the options that the original engine takes after a `?`. */
function fileNameOf(value: string): string {
  return value.split("?", 1)[0].trim().replaceAll("\\", "/");
}

export function withoutExtension(name: string): string {
  return name.replace(/\.[a-z]\w{0,3}$/i, "");
}

function hasExtension(name: string, extensions: string[]): boolean {
  return extensions.some((extension) => name.toLowerCase().endsWith(extension));
}

/** The name of the model file that `entry` stands for. */
export async function findModel(
  files: Files,
  cvo: string,
  { value, line }: Entry,
  refuse: Refuse,
): Promise<string> {
  const written = fileNameOf(value);
  const stem = written.replace(/\.vo$/i, "");
  const isExact = hasExtension(written, MODEL_EXTENSIONS);
  const names = isExact ? [written] : MODEL_EXTENSIONS.map((extension) => stem + extension);
  // A name with another extension may be a model too, such as a .vrm or an .fbx.
  const others = isExact || withoutExtension(stem) === stem ? [] : [stem];

  let unusable: string | undefined;
  for (const name of [...names, ...others]) {
    const bytes = await readOrExplain(files, pathBeside(cvo, name));
    // Some servers answer a wrong guess with a page or a refusal, so these do not end the search.
    if (bytes instanceof Uint8Array && !describeFailedDownload(bytes)) return name;
    if (bytes !== null) unusable ??= name;
  }
  if (unusable) return unusable;
  const original = `${isExact ? withoutExtension(written) : stem}.vo`;
  if (await readOrExplain(files, pathBeside(cvo, original)) instanceof Uint8Array) {
    refuse(
      line,
      `there is only ${quote(original)}, and .vo files are not read: convert it to ${quote(names[0])}`,
    );
  }
  refuse(
    line,
    `the model ${quote(written)} is missing: expected ${names.map(quote).join(" or ")} beside this file`,
  );
}

/** The image, or why there is none. A name with an extension that we cannot use, such as .dds, finds one that we can. */
export async function findImage(files: Files, cvo: string, value: string): Promise<FoundImage | string> {
  const written = fileNameOf(value);
  const stems = hasExtension(written, IMAGE_EXTENSIONS)
    ? [withoutExtension(written)]
    : [written, withoutExtension(written)];
  const guesses = stems.flatMap((stem) => IMAGE_EXTENSIONS.map((extension) => stem + extension));
  let fault: string | undefined;
  for (const name of new Set(withoutExtension(written) === written ? guesses : [written, ...guesses])) {
    const path = pathBeside(cvo, name);
    const bytes = await readOrExplain(files, path);
    if (bytes === null) continue;
    const header = typeof bytes === "string" ? bytes : await readImageHeader(bytes);
    if (typeof header === "string") fault ??= `the texture ${quote(name)} ${header}`;
    else {return {
        path,
        image: { name, mimeType: header.mimeType, bytes: bytes as Uint8Array },
        decodedBytes: header.decodedBytes,
      };}
  }
  return fault ??
    `the texture ${quote(written)} is missing: expected a PNG, JPEG or WebP file beside this file`;
}
