// A scene that GLTFLoader has loaded: its file, for the worker, and its meshes, for the worker's poses.
import { BufferAttribute, type BufferGeometry, type Mesh, type Object3D, type SkinnedMesh } from "three";
import type { Geometry } from "../protocol/appearance.ts";
import type { Model } from "../protocol/model.ts";
import { PALETTE_START } from "../protocol/pose_layout.ts";
import { weightsAt } from "./morphs.ts";
import { type Disposable, skinSlots, type Surface } from "./surface.ts";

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
  extensions?: { VRM?: { materialProperties?: object[] } };
  skins?: { joints: number[] }[];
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
  const extensions = structuredClone(json.extensions);
  for (const material of extensions?.VRM?.materialProperties ?? []) {
    Object.assign(material, { textureProperties: {} });
  }
  files[name] = new Blob([
    JSON.stringify({ ...json, buffers, materials, extensions, textures: undefined, images: undefined }),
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

/** They follow the worker's parts, so what a hero hides is left out. Whatever is made is added to `owned`. */
export function borrowedSurfaces(
  model: Model,
  { gltf, nodes }: LoadedScene,
  owned: Set<Disposable>,
): Surface[] {
  const { parts, geometries } = model.appearance, skins = skinSlots(model);
  const joints = (gltf.parser.json as GltfJson).skins?.flatMap((skin) => skin.joints) ?? [];

  /** three-vrm's tools merge skeletons and drop joints, so each bone is looked up. */
  function slotsOf({ skeleton, name }: SkinnedMesh, first: number): number[] {
    return skeleton.bones.map((bone) => {
      const node = nodes.indexOf(bone), inOwnSkin = joints.indexOf(node, first);
      const entry = inOwnSkin >= 0 ? inOwnSkin : joints.indexOf(node);
      if (entry < 0) throw new Error(`${model.file}: ${name} has a bone that its file lacks, ${bone.name}`);
      return PALETTE_START + entry;
    });
  }

  return nodes.flatMap((object, node) => {
    const own = parts.filter((part) => part.node === node);
    return own.length === 0 ? [] : meshesOfNode(object, nodes).map((original, primitive): Surface => {
      const part = own[primitive] ?? own[0], parsed = geometries[part.geometry];
      const { geometry, material } = original, isSame = hasSameVertices(geometry, parsed);
      const surface: Surface = {
        name: object.name,
        node,
        geometry,
        material,
        slots: [PALETTE_START + part.paletteIndex],
        skinned: false,
        mirrored: part.mirrored,
        weightsAt: weightsAt(model, part),
        renderOrder: original.renderOrder,
        materialIndex: part.material,
        simplified: isSame ? parsed.simplified : [],
        original,
      };
      if (isSame && part.skinned) {
        const mended = withSkinOf(geometry, parsed);
        owned.add(mended);
        return { ...surface, geometry: mended, skinned: true, slots: skins.get(part.paletteIndex)! };
      }
      if (!("isSkinnedMesh" in original)) return surface;
      return { ...surface, skinned: true, slots: slotsOf(original as SkinnedMesh, part.paletteIndex) };
    });
  });
}

/** A user may have changed a geometry since it was loaded. */
function hasSameVertices({ attributes: { position } }: BufferGeometry, { positions }: Geometry): boolean {
  return position.count * 3 === positions.length &&
    positions.every((value, at) =>
      Math.abs(value - position.getComponent(Math.floor(at / 3), at % 3)) < 1e-4
    );
}

/** The worker mends a hero's weights, and takes out the triangles of what his hands hold. */
function withSkinOf(geometry: BufferGeometry, { indices, skinning }: Geometry): BufferGeometry {
  return geometry.clone().setIndex(new BufferAttribute(indices, 1))
    .setAttribute("skinIndex", new BufferAttribute(skinning!.joints, 4))
    .setAttribute("skinWeight", new BufferAttribute(skinning!.weights, 4));
}
