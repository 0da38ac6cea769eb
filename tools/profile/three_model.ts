// A model that our importer has read, as three.js objects, so that both engines have the very same mesh and clips.
import * as THREE from "three";
import type { Geometry, Material, TextureImage } from "../../src/protocol/appearance.ts";
import { decodeImages } from "../../src/runtime/decode_images.ts";
import { copyAppearance } from "../../src/worker/import/copy_appearance.ts";
import type { Channel, Clip, Model } from "../../src/worker/model/model.ts";

/** What the copies of a model share. */
export interface ThreeModel {
  source: Model;
  geometries: THREE.BufferGeometry[];
  materials: THREE.MeshStandardMaterial[];
  inverseBinds: THREE.Matrix4[];
}

export interface ThreeCopy {
  root: THREE.Object3D;
  nodes: THREE.Bone[];
  /** By skin. */
  skeletons: THREE.Skeleton[];
}

/** Holds a hero in nearly any pose. three.js would find a tighter one by skinning every vertex of every copy. */
export const CHARACTER_BOUNDS = new THREE.Sphere(new THREE.Vector3(0, 1, 0), 1.3);

export async function toThreeModel(source: Model): Promise<ThreeModel> {
  const { appearance } = copyAppearance(source);
  await decodeImages({ appearance, warnings: [] });
  const { geometries, materials, images } = appearance;
  const hasColors = geometries.every(({ colors }) => colors);
  return {
    source,
    geometries: geometries.map(toGeometry),
    materials: materials.map((material) => toMaterial(material, images, hasColors)),
    inverseBinds: Array.from(
      source.palette.nodes,
      (_, entry) => new THREE.Matrix4().fromArray(source.palette.inverseBinds, entry * 16),
    ),
  };
}

/** The meshes of a copy share one skeleton for each skin, which is cheaper than what `SkeletonUtils.clone` gives. */
export function copyModel({ source, geometries, materials, inverseBinds }: ThreeModel): ThreeCopy {
  const root = new THREE.Group();
  const nodes = source.nodes.map(({ translation, rotation, scale }, index) => {
    const node = new THREE.Bone();
    node.name = nodeName(index);
    node.position.fromArray(translation);
    node.quaternion.fromArray(rotation);
    node.scale.fromArray(scale);
    return node;
  });
  source.nodes.forEach(({ parent }, index) => (nodes[parent] ?? root).add(nodes[index]));
  root.updateMatrixWorld();
  const skeletons = new Map(source.skins.map(({ first, count }) => {
    const bones = Array.from(source.palette.nodes.subarray(first, first + count), (node) => nodes[node]);
    return [first, new THREE.Skeleton(bones, inverseBinds.slice(first, first + count))];
  }));

  for (const { node, geometry, material, skinned, paletteIndex } of source.appearance.parts) {
    const mesh = new (skinned ? THREE.SkinnedMesh : THREE.Mesh)(geometries[geometry], materials[material]);
    if (mesh instanceof THREE.SkinnedMesh) {
      mesh.bind(skeletons.get(paletteIndex)!, new THREE.Matrix4());
      mesh.boundingSphere = CHARACTER_BOUNDS.clone().applyMatrix4(nodes[node].matrixWorld.clone().invert());
    }
    mesh.castShadow = mesh.receiveShadow = true;
    nodes[node].add(mesh);
  }
  return { root, nodes, skeletons: [...skeletons.values()] };
}

export function toThreeClip({ name, start, end, channels }: Clip): THREE.AnimationClip {
  return new THREE.AnimationClip(
    name,
    end - start,
    channels.map((channel) => toTrack(channel).shift(-start)),
  );
}

export function nodeName(node: number): string {
  return `node${node}`;
}

function toTrack({ node, path, interpolation, times, values }: Channel): THREE.KeyframeTrack {
  const size = path === "rotation" ? 4 : 3;
  // Without its tangents a spline is a little cheaper for three.js than it would be.
  const keys = interpolation === "CUBICSPLINE"
    ? values.filter((_, at) => Math.floor(at / size) % 3 === 1)
    : values;
  const property = { translation: "position", rotation: "quaternion", scale: "scale" }[path];
  const Track = path === "rotation" ? THREE.QuaternionKeyframeTrack : THREE.VectorKeyframeTrack;
  const mode = interpolation === "STEP" ? THREE.InterpolateDiscrete : THREE.InterpolateLinear;
  return new Track(`${nodeName(node)}.${property}`, times.slice(), keys, mode);
}

function toGeometry({ positions, normals, uvs, colors, skinning, indices }: Geometry): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  const attributes = [
    ["position", positions, 3],
    ["normal", normals, 3],
    ["uv", uvs[0], 2],
    ["color", colors, 4],
    ["skinIndex", skinning?.joints, 4],
    ["skinWeight", skinning?.weights, 4],
  ] as const;
  for (const [name, data, size] of attributes) {
    if (data) geometry.setAttribute(name, new THREE.BufferAttribute(data, size));
  }
  return geometry;
}

function toMaterial(
  { baseColor, metallic, roughness, doubleSided, textures }: Material,
  images: TextureImage[],
  vertexColors: boolean,
): THREE.MeshStandardMaterial {
  const material = new THREE.MeshStandardMaterial({ metalness: metallic, roughness, vertexColors });
  material.color.fromArray(baseColor);
  material.side = doubleSided ? THREE.DoubleSide : THREE.FrontSide;
  const image = textures.baseColor && images[textures.baseColor.image].bitmap;
  if (!image) return material;
  const map = material.map = new THREE.Texture(image, undefined, THREE.RepeatWrapping, THREE.RepeatWrapping);
  Object.assign(map, { colorSpace: THREE.SRGBColorSpace, flipY: false, needsUpdate: true });
  return material;
}
