// What the worker needs of an object's meshes, to make them solid. No vertex is moved here.
import {
  type BatchedMesh,
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type Object3D,
} from "three";
import type { SolidMesh } from "../protocol/solids.ts";
import { indicesOf } from "./surface.ts";
import { WholeObject } from "./whole_object.ts";

/** As in a level's file: what is on or under an object with such a name is drawn, but is not solid. */
const DECOR = /^decor/i;

/** The meshes on and under `root`, taken from the world by `intoSpace`. Hidden ones count, as stand-ins often are. */
export function solidMeshes(
  root: Object3D,
  intoSpace: Matrix4,
  isLeftOut: (object: Object3D) => boolean,
): SolidMesh[] {
  const meshes = new Map<string, SolidMesh>(), positions = new Map<BufferGeometry, Float32Array>();
  const own = new Matrix4();

  function add(
    geometry: BufferGeometry,
    { start, count }: BufferGeometry["drawRange"],
    world: Matrix4,
  ): void {
    const key = `${geometry.id} ${start} ${count}`;
    if (!positions.has(geometry)) positions.set(geometry, positionsOf(geometry));
    if (!meshes.has(key)) {
      const isWhole = start === 0 && count === Infinity;
      const indices = (isWhole ? geometry.index?.array : indicesOf(geometry)) as
        | SolidMesh["indices"]
        | undefined;
      meshes.set(key, {
        positions: positions.get(geometry)!,
        indices: indices?.subarray(start, start + count) ?? null,
        matrices: [],
      });
    }
    meshes.get(key)!.matrices.push(own.multiplyMatrices(intoSpace, world).toArray());
  }

  function addCopies(mesh: Mesh): void {
    const { geometry, matrixWorld } = mesh;
    if ("isInstancedMesh" in mesh) {
      const instanced = mesh as InstancedMesh;
      for (let copy = 0; copy < instanced.count; copy++) {
        instanced.getMatrixAt(copy, own);
        add(geometry, geometry.drawRange, own.premultiply(matrixWorld));
      }
    } else if ("isBatchedMesh" in mesh) {
      const batched = mesh as BatchedMesh;
      for (const copy of liveCopies(batched)) {
        const range = batched.getGeometryRangeAt(batched.getGeometryIdAt(copy))!;
        add(geometry, range, batched.getMatrixAt(copy, own).premultiply(matrixWorld));
      }
    } else add(geometry, geometry.drawRange, matrixWorld);
  }

  function visit(object: Object3D): void {
    if (DECOR.test(object.name) || object instanceof WholeObject || isLeftOut(object)) return;
    const mesh = object as Mesh;
    if (mesh.isMesh && !("isSkinnedMesh" in mesh) && mesh.geometry.attributes.position) addCopies(mesh);
    object.children.forEach(visit);
  }

  root.updateWorldMatrix(true, true);
  visit(root);
  return [...meshes.values()];
}

/** A BatchedMesh tells of a deleted copy only by throwing. */
function liveCopies(mesh: BatchedMesh): number[] {
  const live: number[] = [];
  for (let copy = 0; live.length < mesh.instanceCount && copy < mesh.maxInstanceCount; copy++) {
    try {
      mesh.getGeometryIdAt(copy);
      live.push(copy);
    } catch {
      continue;
    }
  }
  return live;
}

function positionsOf({ attributes: { position } }: BufferGeometry): Float32Array {
  const { array, count } = position;
  if (array instanceof Float32Array && array.length === 3 * count) return array;
  // Interleaved or quantized.
  return Float32Array.from(
    { length: 3 * count },
    (_, at) => position.getComponent(Math.floor(at / 3), at % 3),
  );
}
