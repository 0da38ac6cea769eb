// A model's appearance, made ready to send to the thread that draws it.
import type { Appearance, Geometry } from "../../protocol/appearance.ts";
import { DECODES_IMAGES, KTX2_TYPE } from "../../protocol/images.ts";
import { PALETTE_START } from "../../protocol/pose_layout.ts";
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
  const { positions, normals, uvs, colors, skinning, indices, simplified, morphs } = geometry;
  return {
    positions: copy(positions),
    normals: copy(normals),
    uvs: uvs.map(copy),
    colors: colors && copy(colors),
    skinning: skinning && { joints: copy(skinning.joints), weights: copy(skinning.weights) },
    indices: copy(indices),
    simplified: simplified.map(({ indices, error }) => ({ indices: copy(indices), error })),
    ...morphs && {
      morphs: morphs.map(({ vertices, positions, normals }) => ({
        vertices: copy(vertices),
        positions: copy(positions),
        normals: normals && copy(normals),
      })),
    },
  };
}

/** Transcodes a copy's KTX2 images, and gives a warning for each that cannot be. */
export async function transcodeCopy({ appearance, transfer }: CopiedAppearance): Promise<string[]> {
  const images = appearance.images.filter(({ mimeType }) => mimeType === KTX2_TYPE);
  if (!DECODES_IMAGES || images.length === 0) return [];
  const warnings = await (await import("./ktx2/transcode.ts")).transcodeImages(images);
  for (const { data } of images.flatMap(({ transcoded }) => transcoded?.levels ?? [])) {
    transfer.push(data.buffer);
  }
  return warnings;
}

/** Copies the geometry and the images' files, and says where the face is. */
export function copyAppearance(model: Pick<Model, "appearance"> | Model): CopiedAppearance {
  const { materials, parts } = model.appearance;
  const transfer: Transferable[] = [];
  const geometries = model.appearance.geometries.map((geometry) => copyGeometry(geometry, transfer));
  const images = model.appearance.images.map(({ name, mimeType, bytes }) => {
    // A Node `Buffer`'s own `slice` would not copy.
    const copied = new Uint8Array(bytes);
    transfer.push(copied.buffer);
    return { name, mimeType, bytes: copied, bitmap: null };
  });
  const face = "face" in model && model.face &&
    { slot: PALETTE_START + model.palette.nodes.length, weightCount: model.face.weights.length };
  return { appearance: { geometries, materials, images, parts, ...face && { face } }, transfer };
}
