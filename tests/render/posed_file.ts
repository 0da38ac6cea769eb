// Runs in the browser: loads a real model, and poses it half-way through its first clip.
import { mat4, vec3 } from "gl-matrix";
import { Poser } from "../../src/worker/kernel/poser.ts";
import { decodeImages } from "../../src/runtime/decode_images.ts";
import { copyAppearance } from "../../src/worker/import/copy_appearance.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { openFiles } from "../../src/worker/import/open_files.ts";
import type { Thing } from "./scenes.ts";

/** Also gives the posed vertices of its triangles, worked out without the GPU. */
export async function posedFile(url: string): Promise<{ thing: Thing; corners: vec3[] }> {
  const model = await loadModel(openFiles(undefined, () => {}), url);
  const { appearance } = copyAppearance(model);
  await decodeImages({ appearance, warnings: [] });
  // The reference has no morph targets, which have tests of their own.
  for (const geometry of appearance.geometries) delete geometry.morphs;
  for (const part of appearance.parts) delete part.firstWeight;
  delete appearance.face;
  const [clip] = model.clips;
  const poser = new Poser(model);
  if (clip) poser.pose(clip, (clip.start + clip.end) / 2);
  const palette = Array.from(model.palette.nodes, (_, entry) => poser.paletteMatrix(mat4.create(), entry));
  poser.dispose();

  const corners = appearance.parts.flatMap(({ geometry, paletteIndex, skinned }) => {
    const { positions, skinning, indices } = appearance.geometries[geometry];
    const posed = Array.from({ length: positions.length / 3 }, (_, vertex) => {
      const rest = positions.subarray(vertex * 3, vertex * 3 + 3);
      const movedBy = (joint: number): vec3 =>
        vec3.transformMat4([0, 0, 0], rest, palette[paletteIndex + joint]);
      if (!skinned || !skinning) return movedBy(0);
      const sum: vec3 = [0, 0, 0];
      for (let i = vertex * 4; i < vertex * 4 + 4; i++) {
        vec3.scaleAndAdd(sum, sum, movedBy(skinning.joints[i]), skinning.weights[i]);
      }
      return sum;
    });
    return Array.from(indices, (vertex) => posed[vertex]);
  });
  const min = corners.reduce((least, corner) => vec3.min(least, least, corner), [
    Infinity,
    Infinity,
    Infinity,
  ]);
  const max = corners.reduce((most, corner) => vec3.max(most, most, corner), [
    -Infinity,
    -Infinity,
    -Infinity,
  ]);
  return { thing: { appearance, palette, bounds: [min, max] }, corners };
}
