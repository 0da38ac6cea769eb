// The hero and his sword as one InstancedMesh2, which has one geometry and so is culled and uploaded once.
import { InstancedMesh2 } from "@three.ez/instanced-mesh";
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { shareSkeleton } from "./instanced_skeleton.ts";
import type { ThreeHero } from "./three_hero.ts";
import { CHARACTER_BOUNDS, copyModel } from "./three_model.ts";

/** What a part that lacks an attribute is given, and the attribute's size. */
const ATTRIBUTES = {
  position: [0, 0, 0],
  normal: [0, 1, 0],
  uv: [0, 0],
  color: [1, 1, 1, 1],
  skinIndex: [0, 0, 0, 0],
  skinWeight: [1, 0, 0, 0],
};

/** `root` is above the bones that its instances are posed through. */
export function createInstancedHero(
  { body, sword }: ThreeHero,
  capacity: number,
  renderer: THREE.WebGLRenderer,
): { mesh: InstancedMesh2; root: THREE.Object3D } {
  const { root, skeleton, boneOf } = shareSkeleton(body, sword ? [sword] : []);
  const parts = body.source.appearance.parts.map(({ geometry, material, paletteIndex, skinned }) => ({
    geometry: skinnedCopy(body.geometries[geometry], (joint) => boneOf[paletteIndex + (skinned ? joint : 0)]),
    material: body.materials[material],
  }));
  if (sword) {
    const { nodes } = copyModel(sword.model), { source, geometries, materials } = sword.model;
    for (const { node, geometry, material } of source.appearance.parts) {
      const held = skinnedCopy(geometries[geometry], () => boneOf.at(-1)!);
      parts.push({ geometry: held.applyMatrix4(nodes[node].matrixWorld), material: materials[material] });
    }
  }
  const geometry = mergeGeometries(parts.map((part) => part.geometry), true);
  geometry.boundingSphere = CHARACTER_BOUNDS;
  const mesh = new InstancedMesh2(geometry, parts.map((part) => part.material.clone()), {
    capacity,
    renderer,
  });
  mesh.initSkeleton(skeleton);
  mesh.castShadow = mesh.receiveShadow = true;
  return { mesh, root };
}

/** It has every attribute, as floats, so that it can be merged with any other. */
function skinnedCopy(source: THREE.BufferGeometry, boneOf: (joint: number) => number): THREE.BufferGeometry {
  const copy = new THREE.BufferGeometry().setIndex(source.index), { count } = source.attributes.position;
  for (const [name, usual] of Object.entries(ATTRIBUTES)) {
    const size = usual.length, own = source.attributes[name]?.array;
    const values = Float32Array.from({ length: count * size }, (_, at) => own?.[at] ?? usual[at % size]);
    copy.setAttribute(
      name,
      new THREE.BufferAttribute(name === "skinIndex" ? values.map(boneOf) : values, size),
    );
  }
  return copy;
}
