// The parts of glTF's JSON that we read. What decides a shape or a pose must be right; the rest is forgiven.
import * as v from "valibot";
import type { TextureRole, Toon } from "../../../protocol/appearance.ts";
import { checkShape, isObject, openObject } from "../../../protocol/json_file.ts";
import { checkNodeCount, MAX_SKIN_JOINTS } from "../limits.ts";
import { quote } from "../../../protocol/quote.ts";
import { GLTF_1_ADVICE } from "./container.ts";
import { checkExtensions } from "./extensions.ts";
import { label, type Report } from "./report.ts";
import {
  dictionary,
  flag,
  float,
  floats,
  indexInto,
  lenient,
  list,
  oneOf,
  optional,
  text,
  whole,
} from "./shapes.ts";

const name = lenient(text);

export const textureSlot = optional(openObject({
  index: whole,
  texCoord: lenient(whole),
  scale: lenient(float),
  strength: lenient(float),
  extensions: lenient(openObject({
    KHR_texture_transform: optional(openObject({
      offset: lenient(floats(2)),
      rotation: lenient(float),
      scale: lenient(floats(2)),
      texCoord: lenient(whole),
    })),
  })),
}));

const [rgb, rgba] = [floats(3), floats(4)];
const color = lenient(v.lazy((value) => Array.isArray(value) && value.length === 3 ? rgb : rgba));

const material = openObject({
  name,
  pbrMetallicRoughness: lenient(openObject({
    baseColorFactor: color,
    baseColorTexture: lenient(textureSlot),
    metallicFactor: lenient(float),
    roughnessFactor: lenient(float),
    metallicRoughnessTexture: lenient(textureSlot),
  })),
  normalTexture: lenient(textureSlot),
  occlusionTexture: lenient(textureSlot),
  emissiveTexture: lenient(textureSlot),
  emissiveFactor: color,
  alphaMode: lenient(oneOf("OPAQUE", "MASK", "BLEND")),
  alphaCutoff: lenient(float),
  doubleSided: lenient(flag),
  // Ours, and never the file's.
  toon: lenient(v.never()),
  extras: lenient(openObject({ faction: lenient(flag) })),
  extensions: lenient(openObject({
    KHR_materials_unlit: lenient(openObject({})),
    KHR_materials_emissive_strength: lenient(openObject({ emissiveStrength: float })),
    KHR_materials_pbrSpecularGlossiness: lenient(openObject({
      diffuseFactor: color,
      diffuseTexture: lenient(textureSlot),
      glossinessFactor: lenient(float),
    })),
  })),
});

const imageSource = lenient(openObject({ source: whole }));
const texture = openObject({
  sampler: lenient(whole),
  source: lenient(whole),
  extensions: lenient(
    openObject({
      EXT_texture_webp: imageSource,
      EXT_texture_avif: imageSource,
      KHR_texture_basisu: imageSource,
    }),
  ),
});

const weights = lenient(v.array(lenient(float)));
const targetNames = lenient(openObject({ targetNames: lenient(v.array(name)) }));

const wrap = lenient(oneOf(10497, 33071, 33648));

/** Made for each file, since an index must be within that file's lists. Its type is inferred, as `Gltf`. */
function documentShape(root: Record<string, unknown>) {
  const nodeIndex = indexInto(root, "nodes");
  const accessorIndex = indexInto(root, "accessors");
  const viewIndex = indexInto(root, "bufferViews");

  const meshopt = optional(openObject({
    buffer: indexInto(root, "buffers"),
    byteOffset: optional(whole),
    byteLength: whole,
    byteStride: whole,
    count: whole,
    mode: oneOf("ATTRIBUTES", "TRIANGLES", "INDICES"),
    filter: optional(oneOf("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR")),
  }));

  const bufferView = openObject({
    buffer: indexInto(root, "buffers"),
    byteOffset: optional(whole),
    byteLength: whole,
    byteStride: optional(whole),
    extensions: optional(openObject({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt })),
  });

  const accessor = openObject({
    bufferView: optional(viewIndex),
    byteOffset: optional(whole),
    componentType: oneOf(5120, 5121, 5122, 5123, 5125, 5126),
    normalized: lenient(flag),
    count: whole,
    type: oneOf("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"),
    sparse: optional(openObject({
      count: whole,
      indices: openObject({
        bufferView: viewIndex,
        byteOffset: optional(whole),
        componentType: oneOf(5121, 5123, 5125),
      }),
      values: openObject({ bufferView: viewIndex, byteOffset: optional(whole) }),
    })),
  });

  const primitive = openObject({
    attributes: dictionary(accessorIndex),
    indices: optional(accessorIndex),
    material: optional(indexInto(root, "materials")),
    mode: optional(oneOf(0, 1, 2, 3, 4, 5, 6)),
    // A bad target is a warning that names it, so its accessors are checked as it is read.
    targets: lenient(
      list(lenient(openObject({ POSITION: optional(v.unknown()), NORMAL: optional(v.unknown()) }))),
    ),
    extras: targetNames,
    extensions: optional(openObject({
      KHR_draco_mesh_compression: optional(
        openObject({ bufferView: viewIndex, attributes: dictionary(whole) }),
      ),
    })),
  });

  const node = openObject({
    name,
    children: list(nodeIndex),
    mesh: optional(indexInto(root, "meshes")),
    skin: optional(indexInto(root, "skins")),
    matrix: optional(floats(16)),
    translation: optional(floats(3)),
    rotation: optional(floats(4)),
    scale: optional(floats(3)),
    weights,
  });

  const animation = openObject({
    name,
    channels: list(
      openObject({ sampler: whole, target: openObject({ node: optional(nodeIndex), path: text }) }),
    ),
    samplers: list(openObject({
      input: accessorIndex,
      output: accessorIndex,
      interpolation: lenient(oneOf("STEP", "LINEAR", "CUBICSPLINE")),
    })),
  });

  const humanoid = openObject({ humanBones: dictionary(lenient(openObject({ node: nodeIndex }))) });

  return openObject({
    buffers: list(openObject({ uri: optional(text), byteLength: lenient(whole) })),
    bufferViews: list(bufferView),
    accessors: list(accessor),
    images: list(openObject({ name, uri: lenient(text), bufferView: optional(viewIndex) })),
    samplers: list(openObject({ wrapS: wrap, wrapT: wrap, magFilter: lenient(oneOf(9728, 9729)) })),
    textures: list(texture),
    materials: list(material),
    meshes: list(openObject({ name, primitives: list(primitive), weights, extras: targetNames })),
    nodes: list(node),
    skins: list(openObject({ name, joints: list(nodeIndex), inverseBindMatrices: optional(accessorIndex) })),
    animations: list(animation),
    scenes: list(openObject({ nodes: list(nodeIndex) })),
    scene: lenient(indexInto(root, "scenes")),
    extensions: lenient(openObject({
      VRM: lenient(openObject({
        humanoid: openObject({ humanBones: list(lenient(openObject({ bone: text, node: nodeIndex }))) }),
      })),
      VRMC_vrm: lenient(openObject({ humanoid })),
      VRMC_vrm_animation: lenient(openObject({
        humanoid,
        lookAt: lenient(openObject({ node: nodeIndex })),
      })),
    })),
  });
}

type Document = v.InferOutput<ReturnType<typeof documentShape>>;

export type Gltf = Omit<Document, "materials"> & { materials: GltfMaterial[] };
export type GltfAccessor = Gltf["accessors"][number];
export type GltfAnimation = Gltf["animations"][number];
type ViewExtensions = NonNullable<Gltf["bufferViews"][number]["extensions"]>;
export type GltfMeshopt = NonNullable<ViewExtensions["EXT_meshopt_compression"]>;
export type GltfMaterial = Omit<Document["materials"][number], "toon"> & {
  /** Added by vrm/toon.ts. */
  toon?: { factors: Toon; slots: Partial<Record<TextureRole, GltfTextureSlot>> };
};
export type GltfNode = Gltf["nodes"][number];
export type GltfPrimitive = Gltf["meshes"][number]["primitives"][number];
export type GltfTextureSlot = NonNullable<v.InferOutput<typeof textureSlot>>;

/** Checks the version, the extensions, the limits on counts, and every type and index. */
export function checkJson(json: unknown, report: Report): Gltf {
  const root = isObject(json) ? json : {};
  checkVersion(root, report);
  // Before the shapes, since an extension that we do not know may change them.
  checkExtensions(root, report);
  if (Array.isArray(root.nodes)) checkNodeCount(report.file, root.nodes.length);
  const gltf = checkShape(
    documentShape(root),
    root,
    (reason) => report.refuse(reason),
    (place, cause) => `${place}: ${cause}`,
  );
  gltf.skins.forEach(({ name, joints }, index) => {
    if (joints.length <= MAX_SKIN_JOINTS) return;
    const limit = MAX_SKIN_JOINTS.toLocaleString("en");
    report.refuse(
      `too large: ${label("skin", index, name)} has ${joints.length} joints, and the limit is ${limit}`,
    );
  });
  return gltf;
}

function checkVersion({ asset, nodes }: Record<string, unknown>, report: Report): void {
  const version = isObject(asset) ? asset.version : undefined;
  const major = typeof version === "string" || typeof version === "number" ? parseInt(`${version}`) : 2;
  // glTF 1.0 need not give its version, but it keeps its nodes by name.
  if (major < 2 || (version === undefined && isObject(nodes))) report.refuse(GLTF_1_ADVICE);
  if (!isObject(asset)) report.refuse('not a glTF file: its JSON has no "asset"');
  if (major !== 2) report.refuse(`expected glTF version 2, found ${quote(version)}`);
}
