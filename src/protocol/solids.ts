/** A mesh to collide with, as another engine holds it. */
export interface SolidMesh {
  /** Three floats a vertex. */
  positions: Float32Array;
  /** Three corners a triangle. Without them, the vertices are the corners. */
  indices: Uint8Array | Uint16Array | Uint32Array | null;
  /** For each copy of it, a column-major matrix. */
  matrices: number[][];
}

export interface Solids {
  /** What errors call them. */
  paths: [name: string];
  meshes: SolidMesh[];
}
