// The parts of glTF's JSON that we read. What decides a shape or a pose must be right; the rest is forgiven.
import { MAX_NODES, MAX_SKIN_JOINTS } from "../limits.ts";
import { quote } from "../quote.ts";
import { GLTF_1_ADVICE } from "./container.ts";
import { checkExtensions } from "./extensions.ts";
import { label, type Report } from "./report.ts";
import {
  dictionary,
  flag,
  float,
  floats,
  indexInto,
  isObject,
  lenient,
  list,
  Mismatch,
  oneOf,
  optional,
  record,
  text,
  whole,
} from "./shapes.ts";

const name = lenient(text);
const nodeIndex = indexInto("nodes");
const accessorIndex = indexInto("accessors");
const viewIndex = indexInto("bufferViews");

const meshopt = optional(record({
  buffer: indexInto("buffers"),
  byteOffset: optional(whole),
  byteLength: whole,
  byteStride: whole,
  count: whole,
  mode: oneOf("ATTRIBUTES", "TRIANGLES", "INDICES"),
  filter: optional(oneOf("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR")),
}));

const bufferView = record({
  buffer: indexInto("buffers"),
  byteOffset: optional(whole),
  byteLength: whole,
  byteStride: optional(whole),
  extensions: optional(record({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt })),
});

const accessor = record({
  bufferView: optional(viewIndex),
  byteOffset: optional(whole),
  componentType: oneOf(5120, 5121, 5122, 5123, 5125, 5126),
  normalized: lenient(flag),
  count: whole,
  type: oneOf("SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"),
  sparse: optional(record({
    count: whole,
    indices: record({
      bufferView: viewIndex,
      byteOffset: optional(whole),
      componentType: oneOf(5121, 5123, 5125),
    }),
    values: record({ bufferView: viewIndex, byteOffset: optional(whole) }),
  })),
});

const primitive = record({
  attributes: dictionary(accessorIndex),
  indices: optional(accessorIndex),
  material: optional(indexInto("materials")),
  mode: optional(oneOf(0, 1, 2, 3, 4, 5, 6)),
  targets: lenient(list(record({}))),
  extensions: optional(record({
    KHR_draco_mesh_compression: optional(record({ bufferView: viewIndex, attributes: dictionary(whole) })),
  })),
});

const textureSlot = optional(record({
  index: whole,
  texCoord: lenient(whole),
  scale: lenient(float),
  extensions: lenient(record({
    KHR_texture_transform: optional(record({
      offset: lenient(floats(2)),
      rotation: lenient(float),
      scale: lenient(floats(2)),
      texCoord: lenient(whole),
    })),
  })),
}));

const color = lenient((value, root) =>
  floats(Array.isArray(value) && value.length === 3 ? 3 : 4)(value, root)
);

const material = record({
  name,
  pbrMetallicRoughness: lenient(record({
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
  extras: lenient(record({ faction: lenient(flag) })),
  extensions: lenient(record({
    KHR_materials_unlit: lenient(record({})),
    KHR_materials_emissive_strength: lenient(record({ emissiveStrength: float })),
    KHR_materials_pbrSpecularGlossiness: lenient(record({
      diffuseFactor: color,
      diffuseTexture: lenient(textureSlot),
      glossinessFactor: lenient(float),
    })),
  })),
});

const imageSource = lenient(record({ source: whole }));
const texture = record({
  sampler: lenient(whole),
  source: lenient(whole),
  extensions: lenient(
    record({ EXT_texture_webp: imageSource, EXT_texture_avif: imageSource, KHR_texture_basisu: imageSource }),
  ),
});

const wrap = lenient(oneOf(10497, 33071, 33648));

const node = record({
  name,
  children: list(nodeIndex),
  mesh: optional(indexInto("meshes")),
  skin: optional(indexInto("skins")),
  matrix: optional(floats(16)),
  translation: optional(floats(3)),
  rotation: optional(floats(4)),
  scale: optional(floats(3)),
});

const animation = record({
  name,
  channels: list(record({ sampler: whole, target: record({ node: optional(nodeIndex), path: text }) })),
  samplers: list(record({
    input: accessorIndex,
    output: accessorIndex,
    interpolation: lenient(oneOf("STEP", "LINEAR", "CUBICSPLINE")),
  })),
});

const document = record({
  buffers: list(record({ uri: optional(text), byteLength: lenient(whole) })),
  bufferViews: list(bufferView),
  accessors: list(accessor),
  images: list(record({ name, uri: lenient(text), bufferView: optional(viewIndex) })),
  samplers: list(record({ wrapS: wrap, wrapT: wrap, magFilter: lenient(oneOf(9728, 9729)) })),
  textures: list(texture),
  materials: list(material),
  meshes: list(record({ name, primitives: list(primitive) })),
  nodes: list(node),
  skins: list(record({ name, joints: list(nodeIndex), inverseBindMatrices: optional(accessorIndex) })),
  animations: list(animation),
  scenes: list(record({ nodes: list(nodeIndex) })),
  scene: lenient(indexInto("scenes")),
  extensions: lenient(record({
    VRM: lenient(record({
      humanoid: record({ humanBones: list(lenient(record({ bone: text, node: nodeIndex }))) }),
    })),
    VRMC_vrm: lenient(record({
      humanoid: record({ humanBones: dictionary(lenient(record({ node: nodeIndex }))) }),
    })),
  })),
});

export type Gltf = ReturnType<typeof document>;
export type GltfAccessor = ReturnType<typeof accessor>;
export type GltfAnimation = ReturnType<typeof animation>;
export type GltfMeshopt = NonNullable<ReturnType<typeof meshopt>>;
export type GltfMaterial = ReturnType<typeof material>;
export type GltfNode = ReturnType<typeof node>;
export type GltfPrimitive = ReturnType<typeof primitive>;
export type GltfTextureSlot = NonNullable<ReturnType<typeof textureSlot>>;

/** Checks the version, the extensions, the limits on counts, and every type and index. */
export function checkJson(json: unknown, report: Report): Gltf {
  const root = isObject(json) ? json : {};
  checkVersion(root, report);
  // Before the shapes, since an extension that we do not know may change them.
  checkExtensions(root, report);
  if (Array.isArray(root.nodes) && root.nodes.length > MAX_NODES) {
    report.refuse(
      `too large: ${root.nodes.length} nodes, and the limit is ${MAX_NODES.toLocaleString("en")}`,
    );
  }
  const gltf = checkShapes(root, report);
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

function checkShapes(root: Record<string, unknown>, report: Report): Gltf {
  try {
    return document(root, root);
  } catch (error) {
    if (error instanceof Mismatch) report.refuse(`${error.path.slice(1)}: ${error.message}`);
    throw error;
  }
}
