// Decodes a model's images on the thread that draws them. WebKit cannot upload a bitmap that a worker made.
import type { Appearance, TextureImage } from "../protocol/appearance.ts";
import { quote } from "../protocol/quote.ts";

/** Node has no decoder. Deno has one, but nothing to draw with, so its tools are spared the work. */
const IS_BROWSER = "createImageBitmap" in globalThis && !("Deno" in globalThis);

/** Texels stay as the file has them, since normal maps and masks are data and not colours. */
function decode({ bytes, mimeType }: TextureImage): Promise<ImageBitmap | null> {
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: mimeType });
  return createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).catch(() =>
    null
  );
}

/** In a browser, gives each image its bitmap. The model gains a warning for each that is left without. */
export async function decodeImages(
  model: { appearance: Appearance; warnings: readonly string[] },
): Promise<void> {
  if (!IS_BROWSER) return;
  const { images } = model.appearance;
  await Promise.all(images.map(async (image) => image.bitmap = await decode(image)));
  const faults = images.filter(({ bitmap }) => !bitmap).map(({ name }) =>
    `the texture ${quote(name)} cannot be decoded`
  );
  model.warnings = [...model.warnings, ...faults];
}
