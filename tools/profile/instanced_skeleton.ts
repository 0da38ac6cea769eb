// The one skeleton that all the instances of an InstancedMesh2 are posed through.
import * as THREE from "three";
import { copyModel, type ThreeModel } from "./three_model.ts";

export interface SharedSkeleton {
  root: THREE.Object3D;
  skeleton: THREE.Skeleton;
  /** The bone of each entry of the model's palette, and then of each thing that is held. */
  boneOf: number[];
}

/** InstancedMesh2 updates bones in their order and no other nodes, so parents come first, and none that moves is left out. */
export function shareSkeleton(
  model: ThreeModel,
  held: { node: number; offset: THREE.Matrix4 }[] = [],
): SharedSkeleton {
  const { source } = model, { root, nodes } = copyModel(model);
  const lineOf = (node: number): number[] => node < 0 ? [] : [...lineOf(source.nodes[node].parent), node];
  const drawn = [...source.palette.nodes, ...held.map(({ node }) => node)];
  const inverseBinds = [...model.inverseBinds, ...held.map(({ offset }) => offset)];
  const animated = source.clips.flatMap(({ channels }) => channels.map(({ node }) => node));
  const moving = new Set([...drawn, ...animated]);
  const links = [...new Set(drawn.flatMap(lineOf))]
    .filter((node) => !drawn.includes(node) && lineOf(node).some((above) => moving.has(above)));
  const bones = [...drawn, ...links].map((node, entry) => ({ node, entry, depth: lineOf(node).length }))
    .sort((a, b) => a.depth - b.depth);
  return {
    root,
    skeleton: new THREE.Skeleton(
      bones.map(({ node }) => nodes[node]),
      bones.map(({ entry }) => inverseBinds[entry] ?? new THREE.Matrix4()),
    ),
    boneOf: drawn.map((_, entry) => bones.findIndex((bone) => bone.entry === entry)),
  };
}
