// A model's chains and constraints as three-vrm moves them.
import {
  VRMNodeConstraintLoaderPlugin,
  type VRMSpringBoneJoint,
  VRMSpringBoneLoaderPlugin,
} from "@pixiv/three-vrm";
// @ts-types="@types/three"
import type { AnimationClip, Object3D } from "three";
import { loadWithThree } from "./three_side.ts";

export interface VrmCharacter {
  scene: Object3D;
  animations: AnimationClip[];
  /** By the file's index. */
  nodes: Object3D[];
  joints: VRMSpringBoneJoint[];
  /** Its constraints and then its chains, as `VRM.update` has them. */
  update(seconds: number): void;
}

export async function loadWithThreeVrm(path: string): Promise<VrmCharacter> {
  const { scene, animations, parser, userData } = await loadWithThree(path, [
    (parser) => new VRMSpringBoneLoaderPlugin(parser),
    (parser) => new VRMNodeConstraintLoaderPlugin(parser),
  ]);
  const { vrmSpringBoneManager: chains, vrmNodeConstraintManager: constraints } = userData;
  return {
    scene,
    animations,
    nodes: await parser.getDependencies("node"),
    joints: [...chains?.joints ?? []],
    update(seconds): void {
      constraints?.update();
      chains?.update(seconds);
    },
  };
}
