// Decodes a model's images on the thread that draws them. WebKit cannot upload a bitmap that a worker made.
import type { Appearance, TextureImage } from "../protocol/appearance.ts";
import { DECODES_IMAGES, KTX2_TYPE } from "../protocol/images.ts";
import { quote } from "../protocol/quote.ts";

/** Texels stay as the file has them, since normal maps and masks are data and not colours. */
function decode({ bytes, mimeType, transcoded }: TextureImage): Promise<ImageBitmap | null> {
  const [rgba] = transcoded?.levels ?? [];
  const source = rgba
    ? new ImageData(new Uint8ClampedArray(rgba.data.buffer as ArrayBuffer), rgba.width)
    : new Blob([bytes as Uint8Array<ArrayBuffer>], { type: mimeType });
  return createImageBitmap(source, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).catch(() =>
    null
  );
}

/** In a browser, gives each image its bitmap. The model gains a warning for each that is left without. */
export async function decodeImages(
  model: { appearance: Appearance; warnings: readonly string[] },
): Promise<void> {
  if (!DECODES_IMAGES) return;
  // The worker has already warned of a KTX2 image that it could not transcode.
  const images = model.appearance.images.filter(({ mimeType, transcoded }) =>
    mimeType !== KTX2_TYPE || transcoded?.compression === null
  );
  await Promise.all(images.map(async (image) => image.bitmap = await decode(image)));
  const faults = images.filter(({ bitmap }) => !bitmap).map(({ name }) =>
    `the texture ${quote(name)} cannot be decoded`
  );
  model.warnings = [...model.warnings, ...faults];
}
