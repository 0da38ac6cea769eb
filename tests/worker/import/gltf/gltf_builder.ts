// Builds glTF files from raw JSON, so that a test can make the invalid ones that a real writer refuses to.
import { assert, assertRejects, assertStringIncludes } from "@std/assert";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { memoryFiles } from "../../../../src/worker/import/files.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import type { Model } from "../../../../src/worker/model/model.ts";

export type Json = Record<string, unknown>;
type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;
type ListName =
  | "accessors"
  | "animations"
  | "bufferViews"
  | "images"
  | "materials"
  | "meshes"
  | "nodes"
  | "samplers"
  | "skins"
  | "textures";

const COMPONENT_TYPES = new Map<unknown, number>([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
]);
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

export function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** As much of a PNG as says what it is and how large. */
export function pngHeader(width = 1, height = 1): Uint8Array {
  const bytes = Uint8Array.from(
    "\x89PNG\r\n\x1a\n\0\0\0\rIHDR".padEnd(33, "\0"),
    (letter) => letter.charCodeAt(0),
  );
  new DataView(bytes.buffer).setUint32(16, width);
  new DataView(bytes.buffer).setUint32(20, height);
  return bytes;
}

function padded(bytes: Uint8Array, filler: number): Uint8Array {
  const result = new Uint8Array(Math.ceil(bytes.length / 4) * 4).fill(filler);
  result.set(bytes);
  return result;
}

export function packGlb(json: Json, binary: Uint8Array, filler = 0x20): Uint8Array {
  const [text, data] = [padded(utf8(JSON.stringify(json)), filler), padded(binary, 0)];
  const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
  const glb = new Uint8Array(28 + text.length + data.length);
  glb.set(words(0x46546c67, 2, glb.length, text.length, 0x4e4f534a));
  glb.set(text, 20);
  glb.set(words(data.length, 0x004e4942), 20 + text.length);
  glb.set(data, 28 + text.length);
  return glb;
}

export class GltfBuilder {
  readonly json: Json & Record<ListName, Json[]> = {
    asset: { version: "2.0" },
    accessors: [],
    animations: [],
    bufferViews: [],
    images: [],
    materials: [],
    meshes: [],
    nodes: [],
    samplers: [],
    skins: [],
    textures: [],
  };
  binary = new Uint8Array(0);

  add(list: ListName, item: Json): number {
    return this.json[list].push(item) - 1;
  }

  view(numbers: Numbers, fields: Json = {}): number {
    const byteOffset = this.binary.length;
    const grown = new Uint8Array(byteOffset + Math.ceil(numbers.byteLength / 4) * 4);
    grown.set(this.binary);
    grown.set(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength), byteOffset);
    this.binary = grown;
    return this.add("bufferViews", { buffer: 0, byteOffset, byteLength: numbers.byteLength, ...fields });
  }

  /** A plain array is stored as floats. */
  accessor(type: keyof typeof WIDTHS, values: Numbers | number[], fields: Json = {}): number {
    const numbers = Array.isArray(values) ? Float32Array.from(values) : values;
    const componentType = COMPONENT_TYPES.get(numbers.constructor);
    return this.add("accessors", {
      bufferView: this.view(numbers),
      componentType,
      count: numbers.length / WIDTHS[type],
      type,
      ...fields,
    });
  }

  /** Adds a node with a mesh of one primitive: a triangle, unless `attributes` has its own positions. */
  meshNode(attributes: Json = {}, primitive: Json = {}, node: Json = {}): number {
    const POSITION = attributes.POSITION ?? this.accessor("VEC3", TRIANGLE);
    const mesh = this.add("meshes", {
      primitives: [{ attributes: { ...attributes, POSITION }, ...primitive }],
    });
    return this.add("nodes", { mesh, ...node });
  }

  /** Adds a clip of one channel. */
  clip(
    name: string | undefined,
    target: Json,
    times: number[],
    values: number[],
    interpolation?: string,
  ): number {
    const input = this.accessor("SCALAR", times);
    const output = this.accessor(
      target.path === "rotation" ? "VEC4" : target.path === "weights" ? "SCALAR" : "VEC3",
      values,
    );
    return this.add("animations", {
      name,
      samplers: [{ input, output, interpolation }],
      channels: [{ sampler: 0, target }],
    });
  }

  /** Adds a triangle with UVs, whose material has the image at `uri`. */
  texturedNode(uri: string, slot: Json = {}, material: Json = {}): number {
    const index = this.add("textures", { source: this.add("images", { uri }) });
    const pbrMetallicRoughness = { baseColorTexture: { index, ...slot } };
    const TEXCOORD_0 = this.accessor("VEC2", [0, 0, 1, 0, 0, 1]);
    return this.meshNode({ TEXCOORD_0 }, {
      material: this.add("materials", { pbrMetallicRoughness, ...material }),
    });
  }

  document(uri?: string): Json {
    return { buffers: [{ uri, byteLength: this.binary.length }], ...this.json };
  }

  gltf(uri: string): Uint8Array {
    return utf8(JSON.stringify(this.document(uri), null, 2));
  }

  glb(): Uint8Array {
    return packGlb(this.document(), this.binary);
  }

  load(sidecars: Record<string, Uint8Array> = {}): Promise<Model> {
    return loadFirst({ "model.glb": this.glb(), ...sidecars });
  }
}

export function loadFirst(table: Record<string, Uint8Array>): Promise<Model> {
  return loadModel(memoryFiles(table), Object.keys(table)[0]);
}

export function triangleFile(): GltfBuilder {
  const file = new GltfBuilder();
  file.meshNode();
  return file;
}

/** Two joints, a skinned and textured triangle, a rigid one with sparse positions, and a clip of each kind. */
export function riggedFile(): GltfBuilder {
  const file = new GltfBuilder();
  const root = file.add("nodes", { name: "root", children: [1], rotation: [0, 0.6, 0, 0.8] });
  const tip = file.add("nodes", { name: "tip", matrix: [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1] });
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const skin = file.add("skins", {
    joints: [root, tip],
    inverseBindMatrices: file.accessor("MAT4", [...identity, ...identity.with(13, -1)]),
  });
  const index = file.add("textures", {
    source: file.add("images", { bufferView: file.view(pngHeader()) }),
    sampler: file.add("samplers", { wrapS: 33071 }),
  });
  const skinned = file.meshNode({
    NORMAL: file.accessor("VEC3", [0, 0, 1, 0, 0, 1, 0, 0, 1]),
    TEXCOORD_0: file.accessor("VEC2", Uint16Array.of(0, 0, 65535, 0, 0, 65535), { normalized: true }),
    JOINTS_0: file.accessor("VEC4", Uint8Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0)),
    WEIGHTS_0: file.accessor("VEC4", [1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0]),
  }, {
    indices: file.accessor("SCALAR", Uint16Array.of(0, 1, 2)),
    material: file.add("materials", {
      pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], baseColorTexture: { index } },
    }),
  }, { skin });
  const sparse = {
    count: 1,
    indices: { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 },
    values: { bufferView: file.view(Float32Array.of(0, 3, 0)) },
  };
  const rigid = file.meshNode({ POSITION: file.accessor("VEC3", TRIANGLE, { sparse }) }, { mode: 5 }, {
    scale: [-1, 1, 1],
  });
  file.clip("turn", { node: root, path: "rotation" }, [0, 1], [0, 0, 0, 1, 0, 1, 0, 0]);
  file.clip("grow", { node: root, path: "scale" }, [0, 0.5], [1, 1, 1, 2, 2, 2], "STEP");
  file.clip(
    "bend",
    { node: tip, path: "rotation" },
    [0.25, 1],
    [0, 0, 0, 1, 0.6, 0, 0, 0.8].flatMap((_, at, keys) =>
      at % 4 ? [] : [0, 0, 0, 0, ...keys.slice(at, at + 4), 0, 0, 0, 0]
    ),
    "CUBICSPLINE",
  );
  file.json.scenes = [{ nodes: [root, skinned, rigid] }];
  return file;
}

/** Expects one line that names `file` and has each of the `phrases`. */
export async function assertRefused(
  load: Promise<unknown>,
  file: string,
  ...phrases: string[]
): Promise<void> {
  const error = await assertRejects(() => load, FileError, `${file}: `);
  assert(!/[\r\n]/.test(error.message), `expected one line, found ${error.message}`);
  for (const phrase of phrases) assertStringIncludes(error.reason, phrase);
}

export function assertClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance = 1e-6): void {
  const close = actual.length === expected.length &&
    Array.from(expected).every((value, at) => Math.abs(value - actual[at]) <= tolerance);
  assert(close, `expected ${Array.from(expected)}, found ${Array.from(actual)}`);
}
