/** The one kind of image that a worker decodes. A browser decodes the others, on the thread that draws. */
export const KTX2_TYPE = "image/ktx2";

/** Node has no image decoder. Deno has one, but nothing to draw with, so its tools are spared the work. */
export const DECODES_IMAGES: boolean = "createImageBitmap" in globalThis && !("Deno" in globalThis);
