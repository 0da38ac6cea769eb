// A scene that GLTFLoader has loaded: its file, for the worker, and its meshes, for the worker's poses.
import type { Mesh, Object3D, SkinnedMesh } from "three";
import type { Model } from "../protocol/model.ts";
import { PALETTE_START } from "../protocol/pose_layout.ts";
import type { Surface } from "./surface.ts";

/** What is needed of GLTFLoader's result. */
export interface LoadedGltf {
  scene: Object3D;
  parser: {
    json: unknown;
    getDependencies(type: string): Promise<unknown[]>;
    getDependency(type: string, index: number): Promise<unknown>;
  };
  userData?: Record<string, unknown>;
}

/** A scene, and its objects by the file's node index. */
export interface LoadedScene {
  gltf: LoadedGltf;
  nodes: Object3D[];
}

interface GltfJson {
  buffers?: { uri?: string; extensions?: object }[];
  materials?: { name?: string; extras?: unknown }[];
}

/** The same model as files, made from what the loader holds. It has no images, since three.js has drawn those. */
export async function filesOfGltf({ parser }: LoadedGltf, name: string): Promise<Record<string, Blob>> {
  const json = parser.json as GltfJson, files: Record<string, Blob> = {};
  const buffers = await Promise.all((json.buffers ?? []).map(async (buffer, index) => {
    // What meshopt unpacks into has no bytes.
    if (index > 0 && buffer.uri === undefined) return buffer;
    const uri = `buffer${index}.bin`;
    files[uri] = new Blob([await parser.getDependency("buffer", index) as ArrayBuffer]);
    return { ...buffer, uri };
  }));
  const materials = json.materials?.map(({ name, extras }) => ({ name, extras }));
  files[name] = new Blob([
    JSON.stringify({ ...json, buffers, materials, textures: undefined, images: undefined }),
  ]);
  return files;
}

/** The meshes that stand for a node: itself, or for one of several primitives its children that are no nodes. */
export function meshesOfNode(node: Object3D, nodes: Object3D[]): Mesh[] {
  const within = (object: Object3D): Object3D[] => [
    object,
    ...object.children.filter((child) => !nodes.includes(child)).flatMap(within),
  ];
  return within(node).filter((object): object is Mesh => "isMesh" in object);
}

/** They follow the worker's parts, so what a hero hides is left out. */
export function borrowedSurfaces(model: Model, { nodes }: LoadedScene): Surface[] {
  const { parts, geometries } = model.appearance;
  const skins = new Map<string, number[]>();

  /** three-vrm's tools merge skeletons and drop joints, so each bone is looked up. */
  function slotsOf({ skeleton, name }: SkinnedMesh, first: number): number[] {
    const key = `${skeleton.uuid} ${first}`;
    const slots = skins.get(key) ?? skeleton.bones.map((bone) => {
      const node = nodes.indexOf(bone), inOwnSkin = model.joints.indexOf(node, first);
      const entry = inOwnSkin >= 0 ? inOwnSkin : model.joints.indexOf(node);
      if (entry < 0) throw new Error(`${model.file}: ${name} has a bone that its file lacks, ${bone.name}`);
      return PALETTE_START + entry;
    });
    skins.set(key, slots);
    return slots;
  }

  return nodes.flatMap((object, node) => {
    const own = parts.filter((part) => part.node === node);
    return own.length === 0 ? [] : meshesOfNode(object, nodes).map((original, primitive): Surface => {
      const part = own[primitive] ?? own[0], { positions, indices, simplified } = geometries[part.geometry];
      const { geometry, material } = original, skinned = "isSkinnedMesh" in original;
      const isSame = geometry.attributes.position.count * 3 === positions.length &&
        geometry.index?.count === indices.length;
      return {
        name: object.name,
        node,
        geometry,
        material,
        slots: skinned
          ? slotsOf(original as SkinnedMesh, part.paletteIndex)
          : [PALETTE_START + part.paletteIndex],
        skinned,
        mirrored: part.mirrored,
        materialIndex: part.material,
        simplified: isSame ? simplified : [],
        original,
      };
    });
  });
}
