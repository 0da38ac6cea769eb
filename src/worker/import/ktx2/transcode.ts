// KTX2 textures, made into what the GPU reads. It is fetched only for a model that has one.
import type { TextureImage, TranscodedImage } from "../../../protocol/appearance.ts";
import { quote } from "../../../protocol/quote.ts";
import { type Basis, createBasis, type Ktx2File } from "./basis.ts";
import { chooseFormat, gpuExtensions } from "./formats.ts";

/** Gives each image its `transcoded`, and gives a warning for each that is left without. */
export async function transcodeImages(
  images: TextureImage[],
  extensions = gpuExtensions(),
): Promise<string[]> {
  const warnings: string[] = [];
  let basis: Basis | undefined;
  for (const image of images) {
    try {
      basis ??= await createBasis();
      image.transcoded = transcode(basis, image.bytes, extensions);
    } catch (error) {
      const cause = error instanceof Error ? error.message : "it is damaged";
      warnings.push(`the KTX2 texture ${quote(image.name)} cannot be transcoded: ${cause}`);
      basis = undefined;
    }
    // Lets the worker answer a frame.
    await new Promise((resolve) => setTimeout(resolve));
  }
  return warnings;
}

function transcode(basis: Basis, bytes: Uint8Array, extensions: readonly string[]): TranscodedImage {
  const file = new basis.KTX2File(bytes);
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error("it is damaged");
    if (file.isHDR()) throw new Error("it is HDR, and not ETC1S or UASTC");
    const width = file.getWidth(), height = file.getHeight();
    const traits = { width, height, hasAlpha: file.getHasAlpha(), isUastc: file.isUASTC() };
    const { code, compression } = chooseFormat(traits, extensions);
    // The GPU makes the mipmaps of RGBA, as for any other image.
    const length = compression
      ? Math.min(file.getLevels(), Math.floor(Math.log2(Math.max(width, height))) + 1)
      : 1;
    const levels = Array.from({ length }, (_, level) => ({
      data: transcodeLevel(file, level, code),
      width: Math.max(width >> level, 1),
      height: Math.max(height >> level, 1),
    }));
    return { levels, compression };
  } finally {
    file.close();
    file.delete();
  }
}

function transcodeLevel(file: Ktx2File, level: number, format: number): Uint8Array {
  const data = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, format));
  if (!file.transcodeImage(data, level, 0, 0, format, 0, -1, -1)) throw new Error("it is damaged");
  return data;
}
