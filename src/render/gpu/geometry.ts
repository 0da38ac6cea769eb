// Puts a geometry on the GPU, a slice at a time.
import type { Geometry } from "../../protocol/appearance.ts";
import { CHUNK_INDICES, type Chunks, createChunks, measureChunk } from "../chunks.ts";
import { DETAIL_ERRORS } from "../draw_list.ts";
import { INSTANCE } from "../frame.ts";
import { ATTRIBUTE } from "../shaders/bindings.ts";
import { type GpuMorphs, uploadMorphs } from "./morphs.ts";
import { type Owned, SLICE_BYTES, type Steps } from "./owned.ts";

export interface GpuGeometry {
  readonly vertexArray: WebGLVertexArrayObject;
  /** The triangles for each of `DETAIL_ERRORS`. */
  readonly details: readonly { readonly byteOffset: number; readonly indexCount: number }[];
  /** Of its full detail, if it is rigid and large enough to cull in pieces. */
  readonly chunks: Chunks | null;
  readonly morphs: GpuMorphs | null;
  /** The instance that its per-instance attributes start at. WebGL2 has no base instance for a draw. */
  firstInstance: number;
}

type Numbers = Float32Array | Uint16Array | Uint32Array;

const FLOAT_BYTES = 4;
const FEWEST_CHUNKS = 8;

const INSTANCE_ATTRIBUTES = [
  { location: ATTRIBUTE.world, size: 4, field: INSTANCE.world },
  { location: ATTRIBUTE.world + 1, size: 4, field: INSTANCE.world + 4 },
  { location: ATTRIBUTE.world + 2, size: 4, field: INSTANCE.world + 8 },
  { location: ATTRIBUTE.tint, size: 4, field: INSTANCE.color },
  { location: ATTRIBUTE.slot, size: 1, field: INSTANCE.slot },
];

export function* uploadGeometry(
  gl: WebGL2RenderingContext,
  owned: Owned,
  source: Geometry,
): Steps<GpuGeometry> {
  const { positions, normals, uvs, colors, skinning } = source;
  const morphs = yield* uploadMorphs(gl, owned, source);
  const attributes = [
    { location: ATTRIBUTE.position, size: 3, data: positions },
    { location: ATTRIBUTE.normal, size: 3, data: normals },
    { location: ATTRIBUTE.uv0, size: 2, data: uvs[0] },
    { location: ATTRIBUTE.uv1, size: 2, data: uvs[1] ?? uvs[0] },
    { location: ATTRIBUTE.color, size: 4, data: colors },
    { location: ATTRIBUTE.joints, size: 4, data: skinning?.joints },
    { location: ATTRIBUTE.weights, size: 4, data: skinning?.weights },
    { location: ATTRIBUTE.morphRow, size: 1, data: morphs?.rows },
  ];
  const levels = DETAIL_ERRORS.map((allowed) =>
    source.simplified.findLast(({ error }) => allowed > 0 && error <= allowed)?.indices ?? source.indices
  );
  const vertexArray = owned.add("vertexArrays", gl.createVertexArray());
  const upload = function* (
    target: GLenum,
    arrays: (Numbers | null | undefined)[],
  ): Steps<Map<Numbers, number>> {
    const buffer = owned.add("buffers", gl.createBuffer());
    const bind = (): void => {
      gl.bindVertexArray(vertexArray);
      gl.bindBuffer(target, buffer);
    };
    return yield* fillBuffer(gl, target, bind, new Set(arrays.filter((array) => !!array)));
  };

  const vertexOffsets = yield* upload(gl.ARRAY_BUFFER, attributes.map(({ data }) => data));
  for (const { location, size, data } of attributes) {
    if (!data) continue;
    const offset = vertexOffsets.get(data)!;
    gl.enableVertexAttribArray(location);
    if (data instanceof Uint16Array) gl.vertexAttribIPointer(location, size, gl.UNSIGNED_SHORT, 0, offset);
    else gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, offset);
  }
  for (const { location } of INSTANCE_ATTRIBUTES) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribDivisor(location, 1);
  }
  const indexOffsets = yield* upload(gl.ELEMENT_ARRAY_BUFFER, levels);
  const details = levels.map((level) => ({ byteOffset: indexOffsets.get(level)!, indexCount: level.length }));
  return { vertexArray, details, chunks: yield* measureChunks(source), morphs, firstInstance: -1 };
}

function* measureChunks(source: Geometry): Steps<Chunks | null> {
  const indexCount = source.indices.length;
  if (source.skinning || source.morphs || indexCount < FEWEST_CHUNKS * CHUNK_INDICES) return null;
  const chunks = createChunks(indexCount);
  for (let first = 0; first < indexCount; first += CHUNK_INDICES) {
    measureChunk(chunks, source, first);
    yield 0;
  }
  return chunks;
}

/** Lays arrays end to end in a buffer, leaves it bound, and gives each array's byte offset. */
function* fillBuffer(
  gl: WebGL2RenderingContext,
  target: GLenum,
  bind: () => void,
  arrays: Set<Numbers>,
): Steps<Map<Numbers, number>> {
  const offsets = new Map<Numbers, number>();
  let size = 0;
  for (const array of arrays) {
    offsets.set(array, size);
    size += array.byteLength;
  }
  bind();
  gl.bufferData(target, size, gl.STATIC_DRAW);
  for (const [array, offset] of offsets) {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      const slice = bytes.subarray(at, at + SLICE_BYTES);
      gl.bufferSubData(target, offset + at, slice);
      yield slice.length;
      // A frame may have been drawn meanwhile.
      bind();
    }
  }
  return offsets;
}

/** The geometry's vertex array and the instance buffer must be bound. */
export function pointAtInstances(gl: WebGL2RenderingContext, geometry: GpuGeometry, first: number): void {
  if (geometry.firstInstance === first) return;
  geometry.firstInstance = first;
  const stride = INSTANCE.floats * FLOAT_BYTES;
  for (const { location, size, field } of INSTANCE_ATTRIBUTES) {
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, first * stride + field * FLOAT_BYTES);
  }
}
