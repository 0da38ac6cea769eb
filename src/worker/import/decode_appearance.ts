// A model's appearance, made ready to send to the thread that draws it.
import type { Appearance, Geometry } from "../../protocol/appearance.ts";
import type { EncodedImage, Model } from "../model/model.ts";
import { quote } from "./quote.ts";

export interface DecodedAppearance {
  appearance: Appearance;
  /** Everything in `appearance` that `postMessage` can move. None of it belongs to the model. */
  transfer: Transferable[];
  warnings: string[];
}

function copyGeometry(geometry: Geometry, buffers: Transferable[]): Geometry {
  const copy = <Values extends Float32Array | Uint16Array | Uint32Array>(values: Values): Values => {
    const copied = values.slice();
    buffers.push(copied.buffer);
    return copied as Values;
  };
  const { positions, normals, uvs, colors, skinning, indices, simplified } = geometry;
  return {
    positions: copy(positions),
    normals: copy(normals),
    uvs: uvs.map(copy),
    colors: colors && copy(colors),
    skinning: skinning && { joints: copy(skinning.joints), weights: copy(skinning.weights) },
    indices: copy(indices),
    simplified: simplified.map(({ indices, error }) => ({ indices: copy(indices), error })),
  };
}

/** Texels stay as the file has them, since normal maps and masks are data and not colours. */
function decodeImage({ bytes, mimeType }: EncodedImage): Promise<ImageBitmap | null> {
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: mimeType });
  return createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" }).catch(() =>
    null
  );
}

/** Copies the geometry and decodes the images. Outside a browser nothing is drawn, so every image is `null`. */
export async function decodeAppearance(model: Pick<Model, "appearance">): Promise<DecodedAppearance> {
  const { geometries, materials, images: encoded, parts } = model.appearance;
  // Deno has `createImageBitmap` and `OffscreenCanvas`, but no WebGL.
  const canDraw = "WebGL2RenderingContext" in globalThis && "OffscreenCanvas" in globalThis;
  const decoding = Promise.all(encoded.map((image) => canDraw ? decodeImage(image) : null));

  const buffers: Transferable[] = [];
  const copies = geometries.map((geometry) => copyGeometry(geometry, buffers));
  const images = await decoding;
  const undecodable = encoded.filter((_, index) => canDraw && !images[index]);
  return {
    appearance: { geometries: copies, materials, images, parts },
    transfer: [...buffers, ...images.filter((image) => image !== null)],
    warnings: undecodable.map(({ name }) => `the texture ${quote(name)} cannot be decoded`),
  };
}
