// A model's appearance, made ready to send to the thread that draws it.
import type { Appearance, Geometry } from "../../protocol/appearance.ts";
import type { Model } from "../model/model.ts";

export interface CopiedAppearance {
  appearance: Appearance;
  /** Everything in `appearance` that `postMessage` can move. None of it belongs to the model. */
  transfer: Transferable[];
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

/** Copies the geometry and the images' files. */
export function copyAppearance(model: Pick<Model, "appearance">): CopiedAppearance {
  const { materials, parts } = model.appearance;
  const transfer: Transferable[] = [];
  const geometries = model.appearance.geometries.map((geometry) => copyGeometry(geometry, transfer));
  const images = model.appearance.images.map(({ name, mimeType, bytes }) => {
    // A Node `Buffer`'s own `slice` would not copy.
    const copied = new Uint8Array(bytes);
    transfer.push(copied.buffer);
    return { name, mimeType, bytes: copied, bitmap: null };
  });
  return { appearance: { geometries, materials, images, parts }, transfer };
}
