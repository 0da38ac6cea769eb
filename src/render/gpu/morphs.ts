// A geometry's morph targets on the GPU. They are in a texture, so any number of them take one attribute.
import type { Geometry, MorphTarget } from "../../protocol/appearance.ts";
import { MORPH_LAYER, UNIT } from "../shaders/bindings.ts";
import { type Owned, SLICE_BYTES, type Steps } from "./owned.ts";

const WIDTH = 2 ** MORPH_LAYER.widthBits, LAYER_HEIGHT = 2 ** MORPH_LAYER.heightBits;
const TEXEL_FLOATS = 3;
/** A power of two, so that no strip crosses from one layer to the next. */
const STRIP_LINES = SLICE_BYTES / (WIDTH * 16);

export interface GpuMorphs {
  /** A texel for each row: target after target for the positions, and then again for any normals. */
  readonly texture: WebGLTexture;
  readonly targetCount: number;
  /** The vertices that any target moves. The rest of a body takes no room. */
  readonly rowCount: number;
}

export function hasMorphedNormals(morphs: MorphTarget[]): boolean {
  return morphs.some(({ normals }) => normals);
}

/** Also gives each vertex's row, or -1. */
export function* uploadMorphs(
  gl: WebGL2RenderingContext,
  owned: Owned,
  { positions, morphs }: Geometry,
): Steps<(GpuMorphs & { rows: Float32Array }) | null> {
  if (!morphs) return null;
  const rows = new Float32Array(positions.length / 3).fill(-1);
  let rowCount = 0;
  for (const { vertices } of morphs) {
    for (const vertex of vertices) if (rows[vertex] < 0) rows[vertex] = rowCount++;
    yield vertices.byteLength;
  }

  const streams = hasMorphedNormals(morphs) ? ["positions", "normals"] as const : ["positions"] as const;
  const lines = Math.ceil(streams.length * morphs.length * rowCount / WIDTH);
  const texels = new Float32Array(lines * WIDTH * TEXEL_FLOATS);
  let first = 0;
  for (const stream of streams) {
    for (const { vertices, [stream]: offsets } of morphs) {
      for (let at = 0; offsets && at < offsets.length; at++) {
        texels[(first + rows[vertices[Math.floor(at / 3)]]) * TEXEL_FLOATS + at % 3] = offsets[at];
      }
      first += rowCount;
      yield offsets?.byteLength ?? 0;
    }
  }

  const texture = owned.add("textures", gl.createTexture());
  const target = gl.TEXTURE_2D_ARRAY;
  bindMorphs(gl, texture);
  gl.texStorage3D(
    target,
    1,
    gl.RGB32F,
    WIDTH,
    Math.min(lines, LAYER_HEIGHT),
    Math.ceil(lines / LAYER_HEIGHT),
  );
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
    gl.texParameteri(target, filter, gl.NEAREST);
  }
  for (let line = 0; line < lines; line += STRIP_LINES) {
    const height = Math.min(STRIP_LINES, lines - line), layer = Math.floor(line / LAYER_HEIGHT);
    const from = line * WIDTH * TEXEL_FLOATS;
    bindMorphs(gl, texture);
    gl.texSubImage3D(
      target,
      0,
      0,
      line % LAYER_HEIGHT,
      layer,
      WIDTH,
      height,
      1,
      gl.RGB,
      gl.FLOAT,
      texels,
      from,
    );
    yield height * WIDTH * TEXEL_FLOATS * texels.BYTES_PER_ELEMENT;
  }
  return { texture, targetCount: morphs.length, rowCount, rows };
}

export function bindMorphs(gl: WebGL2RenderingContext, texture: WebGLTexture): void {
  gl.activeTexture(gl.TEXTURE0 + UNIT.morphs);
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
}
