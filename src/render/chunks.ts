// Culls within a large mesh. Triangles that are close in its list are mostly close in space, so each short
// stretch of the list has a small sphere round it, and a level's far side need not be drawn.
import type { ReadonlyMat4 } from "gl-matrix";
import type { Geometry } from "../protocol/appearance.ts";
import { seesSphere, type View } from "./view.ts";

/** A stretch of 128 triangles. */
export const CHUNK_INDICES = 128 * 3;
const SPHERE_FLOATS = 4;
const INDEX_BYTES = 4;

export interface Chunks {
  /** Each chunk's middle and radius, in the mesh's space. */
  readonly spheres: Float32Array;
  readonly indexCount: number;
  /** The stretches that `findSeenRanges` last found, laid out as a multi-draw takes them. */
  readonly byteOffsets: Int32Array;
  readonly indexCounts: Int32Array;
  readonly instanceCounts: Int32Array;
}

export function createChunks(indexCount: number): Chunks {
  const count = Math.ceil(indexCount / CHUNK_INDICES);
  return {
    spheres: new Float32Array(count * SPHERE_FLOATS),
    indexCount,
    byteOffsets: new Int32Array(count),
    indexCounts: new Int32Array(count),
    instanceCounts: new Int32Array(count).fill(1),
  };
}

/** Fills in the sphere of the chunk that starts at index `first`. */
export function measureChunk({ spheres }: Chunks, { positions, indices }: Geometry, first: number): void {
  const at = first / CHUNK_INDICES * SPHERE_FLOATS;
  const end = Math.min(first + CHUNK_INDICES, indices.length);
  let squaredRadius = 0;
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity, max = -Infinity;
    for (let i = first; i < end; i++) {
      const value = positions[indices[i] * 3 + axis];
      if (value < min) min = value;
      if (value > max) max = value;
    }
    spheres[at + axis] = (min + max) / 2;
    squaredRadius += ((max - min) / 2) ** 2;
  }
  spheres[at + 3] = Math.sqrt(squaredRadius);
}

/** Joins the chunks in view into ranges, and says how many. `m` goes from the mesh's space to eye-relative. */
export function findSeenRanges(chunks: Chunks, m: ReadonlyMat4, view: View): number {
  const { spheres, indexCount, byteOffsets, indexCounts } = chunks;
  const scale = greatestStretch(m);
  let ranges = 0;
  let lastEnd = -1;
  for (let first = 0, at = 0; first < indexCount; first += CHUNK_INDICES, at += SPHERE_FLOATS) {
    const a = spheres[at], b = spheres[at + 1], c = spheres[at + 2];
    const x = m[0] * a + m[4] * b + m[8] * c + m[12];
    const y = m[1] * a + m[5] * b + m[9] * c + m[13];
    const z = m[2] * a + m[6] * b + m[10] * c + m[14];
    if (!seesSphere(view, x, y, z, spheres[at + 3] * scale)) continue;
    if (first !== lastEnd) {
      byteOffsets[ranges] = first * INDEX_BYTES;
      indexCounts[ranges++] = 0;
    }
    lastEnd = Math.min(first + CHUNK_INDICES, indexCount);
    indexCounts[ranges - 1] += lastEnd - first;
  }
  return ranges;
}

/** No less than the most that a matrix lengthens anything, and exact unless it shears. */
function greatestStretch(m: ReadonlyMat4): number {
  let greatest = 0;
  for (let i = 0; i < 12; i += 4) {
    let sum = 0;
    for (let j = 0; j < 12; j += 4) sum += Math.abs(m[i] * m[j] + m[i + 1] * m[j + 1] + m[i + 2] * m[j + 2]);
    greatest = Math.max(greatest, sum);
  }
  return Math.sqrt(greatest);
}
