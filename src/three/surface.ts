import type { BufferGeometry, Material, Mesh } from "three";
import type { Geometry } from "../protocol/appearance.ts";
import type { Model } from "../protocol/model.ts";
import { PALETTE_START } from "../protocol/pose_layout.ts";

export interface Disposable {
  dispose(): void;
}

/** One of a model's meshes in three.js's terms. All of its characters share it. */
export interface Surface {
  name: string;
  node: number;
  geometry: BufferGeometry;
  material: Material | Material[];
  /** By the geometry's joint index, a slot of an instance's block. A rigid surface has one. */
  slots: readonly number[];
  skinned: boolean;
  /** Its pose turns its triangles inside out. */
  mirrored: boolean;
  /** Its material, as an index into the model's `appearance`. */
  materialIndex: number;
  /** Where its morph weights are: floats from the start of an instance's block. */
  weightsAt: number | null;
  renderOrder: number;
  simplified: Geometry["simplified"];
  /** The mesh that another loader made of it. */
  original?: Mesh;
}

/** Each skin's `slots`, by the palette index of its parts. */
export function skinSlots({ skins }: Model): Map<number, number[]> {
  return new Map(skins.map(({ first, count }) => [
    first,
    Array.from({ length: count }, (_, joint) => PALETTE_START + first + joint),
  ]));
}

/** The same triangles, facing the other way. */
export function reversed(indices: ArrayLike<number>): Uint32Array {
  return Uint32Array.from(indices, (_, corner) => indices[corner + 2 - 2 * (corner % 3)]);
}

export function indicesOf({ index, attributes }: BufferGeometry): ArrayLike<number> {
  return index?.array ?? Uint32Array.from({ length: attributes.position.count }, (_, vertex) => vertex);
}
