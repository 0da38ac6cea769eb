// Workload W as a three.js user would write it: a clone and an AnimationMixer for each character.
// @ts-types="@types/three"
import {
  type AnimationClip,
  AnimationMixer,
  type Object3D,
  PropertyBinding,
  Quaternion,
  type Skeleton,
  type SkinnedMesh,
} from "three";
// @ts-types="@types/three/addons/loaders/GLTFLoader.js"
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin } from "three/addons/loaders/GLTFLoader.js";
// @ts-types="@types/three/addons/utils/SkeletonUtils.js"
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { pathToFileURL } from "node:url";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import { FileError } from "../src/protocol/file_error.ts";

/** A track that strays less than this from its first key is constant. */
const CONSTANT = 1e-4;

/** Images are left undecoded, as they are on our side: there is no browser here to decode them. */
export async function loadWithThree(
  path: string,
  plugins: Parameters<GLTFLoader["register"]>[0][] = [],
): Promise<GLTF> {
  const noTextures = {
    name: "no textures",
    loadTexture: () => Promise.resolve(null),
  } as unknown as GLTFLoaderPlugin;
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(() => noTextures);
  for (const plugin of plugins) loader.register(plugin);
  try {
    return await loader.loadAsync(pathToFileURL(path).href);
  } catch (error) {
    throw new FileError(path, `three.js cannot load it here: ${(error as Error).message}`);
  }
}

/** Compressed rotation keys are only nearly of unit length. Footwork mends that as it loads, and three.js scales by it. */
export function normalizeRotations({ tracks }: AnimationClip): void {
  const key = new Quaternion();
  for (const { ValueTypeName, values, times } of tracks) {
    // A spline's tangents are not rotations.
    if (ValueTypeName !== "quaternion" || values.length !== 4 * times.length) continue;
    for (let at = 0; at < values.length; at += 4) key.fromArray(values, at).normalize().toArray(values, at);
  }
}

/** Drops every track that only holds its node's rest value, after resting each node where all the clips hold it. */
export function stripConstants(scene: Object3D, clips: AnimationClip[]): AnimationClip[] {
  const restOf = (track: string): { toArray(): number[]; fromArray(values: ArrayLike<number>): void } => {
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(track);
    return (PropertyBinding.findNode(scene, nodeName) as Object3D)[propertyName as "position"];
  };
  const holds = (values: ArrayLike<number>, value: ArrayLike<number>): boolean =>
    Array.from(values).every((each, at) => Math.abs(each - value[at % value.length]) < CONSTANT);

  for (const track of clips[0].tracks.filter(({ name }) => !name.endsWith("morphTargetInfluences"))) {
    const first = track.values.slice(0, track.getValueSize());
    const twins = clips.map(({ tracks }) => tracks.find(({ name }) => name === track.name));
    if (twins.every((twin) => twin && holds(twin.values, first))) restOf(track.name).fromArray(first);
  }
  return clips.map((clip) => {
    const stripped = clip.clone();
    stripped.tracks = stripped.tracks.filter(({ name, values }) =>
      !name.endsWith("morphTargetInfluences") && !holds(values, restOf(name).toArray())
    );
    return stripped;
  });
}

export interface ThreeCharacter {
  /** Poses it with each clip at a time on the file's axis, through to skin matrices. */
  pose(times: readonly number[]): void;
  skeleton: Skeleton;
}

/** `weight` is the second clip's. Only one mesh's skeleton is updated, though a clone gives each mesh its own. */
export function spawnWithThree(scene: Object3D, clips: AnimationClip[], weight: number): ThreeCharacter {
  const root = clone(scene);
  const { skeleton } = root.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
  const mixer = new AnimationMixer(root);
  const actions = clips.map((clip, index) =>
    mixer.clipAction(clip).setEffectiveWeight(index ? weight : 1 - weight).play()
  );
  return {
    skeleton,
    pose(times): void {
      actions.forEach((action, index) => action.time = times[index]);
      mixer.update(0);
      root.updateMatrixWorld();
      skeleton.update();
    },
  };
}
