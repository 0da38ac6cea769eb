// Draws only the chunks of a large mesh that are in view, still in one call.
import { mat4 } from "gl-matrix";
import { type Poses, readSlot, readTextureSlot } from "../../protocol/pose_layout.ts";
import { findSeenRanges } from "../chunks.ts";
import type { DrawList, Run } from "../draw_list.ts";
import { INSTANCE } from "../frame.ts";
import type { View } from "../view.ts";
import type { GpuModel, GpuPart } from "./models.ts";

/** Gives the number of indices that it drew, or `null` if the part must be drawn whole. */
export type ChunkDrawer = (run: Run<GpuModel>, part: GpuPart, poses: Poses) => number | null;

const world = mat4.create();
const placed = mat4.create();

/** Gives `null` where the browser has no multi-draw. */
export function createChunkDrawer(
  gl: WebGL2RenderingContext,
  list: DrawList<GpuModel>,
  view: View,
): ChunkDrawer | null {
  const multiDraw = gl.getExtension("WEBGL_multi_draw");
  return multiDraw && ((run, { geometry: { chunks }, paletteSlot }, poses) => {
    if (!chunks || run.count > 1 || run.detail > 0) return null;
    const at = run.first * INSTANCE.floats;
    readSlot(world, list.instances, 0, at + INSTANCE.world);
    mat4.multiply(
      placed,
      world,
      readTextureSlot(placed, poses, list.instances[at + INSTANCE.slot] + paletteSlot),
    );
    const ranges = findSeenRanges(chunks, placed, view);
    const { indexCounts, byteOffsets, instanceCounts } = chunks;
    const { TRIANGLES, UNSIGNED_INT } = gl;
    multiDraw.multiDrawElementsInstancedWEBGL(
      TRIANGLES,
      indexCounts,
      0,
      UNSIGNED_INT,
      byteOffsets,
      0,
      instanceCounts,
      0,
      ranges,
    );
    let drawn = 0;
    for (let range = 0; range < ranges; range++) drawn += indexCounts[range];
    return drawn;
  });
}
