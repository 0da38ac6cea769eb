import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import type { Geometry } from "../../../../src/protocol/appearance.ts";
import {
  assertClose,
  assertRefused,
  GltfBuilder,
  riggedFile,
  TRIANGLE,
  triangleFile,
} from "./gltf_builder.ts";

const SQUARE = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0];
const FACING_Z = [0, 0, 1, 0, 0, 1, 0, 0, 1];

async function firstGeometry(file: GltfBuilder): Promise<Geometry> {
  return (await file.load()).appearance.geometries[0];
}

Deno.test("a mesh with no normals gets flat ones, and a vertex for each corner", async () => {
  const file = new GltfBuilder();
  const POSITION = file.accessor("VEC3", [...TRIANGLE, 0, 0, 1]);
  file.meshNode({ POSITION }, { indices: file.accessor("SCALAR", Uint8Array.of(0, 1, 2, 0, 2, 3)) });
  const { normals, indices, positions } = await firstGeometry(file);
  assertClose(indices, [0, 1, 2, 3, 4, 5]);
  assertClose(positions, [...TRIANGLE, 0, 0, 0, 0, 1, 0, 0, 0, 1]);
  assertClose(normals, [...FACING_Z, 1, 0, 0, 1, 0, 0, 1, 0, 0]);
});

Deno.test("strips and fans become triangles that all face one way", async () => {
  for (
    const [mode, corners, expected] of [[5, [0, 1, 2, 3], [0, 1, 2, 1, 3, 2]], [6, [0, 1, 3, 2], [
      0,
      1,
      3,
      0,
      3,
      2,
    ]]] as const
  ) {
    const file = new GltfBuilder();
    const attributes = {
      POSITION: file.accessor("VEC3", SQUARE),
      NORMAL: file.accessor("VEC3", [...FACING_Z, 0, 0, 1]),
    };
    file.meshNode(attributes, { mode, indices: file.accessor("SCALAR", Uint8Array.from(corners)) });
    assertClose((await firstGeometry(file)).indices, expected);
  }
});

Deno.test("points and lines are left out with a warning", async () => {
  const file = new GltfBuilder();
  file.meshNode({}, { mode: 1 });
  file.meshNode();
  const { appearance, warnings } = await file.load();
  assertEquals(appearance.parts.map((part) => part.node), [1]);
  assertStringIncludes(warnings[0], "points or lines");
});

Deno.test("interleaved and quantized attributes become floats", async () => {
  const file = new GltfBuilder();
  const vertex = (x: number, y: number): number[] => [x, y, 0, 0, 0, 0, 100, 0, 127, -128, 0, 0];
  const bufferView = file.view(Int8Array.from([...vertex(0, 0), ...vertex(9, 0), ...vertex(0, -9)]), {
    byteStride: 12,
  });
  const at = (byteOffset: number, type: string, normalized: boolean): number =>
    file.add("accessors", { bufferView, byteOffset, type, normalized, componentType: 5120, count: 3 });
  const COLOR_0 = file.accessor("VEC3", Uint8Array.of(255, 0, 0, 0, 51, 0, 0, 0, 255), { normalized: true });
  file.meshNode({
    POSITION: at(0, "VEC3", false),
    NORMAL: at(4, "VEC3", true),
    TEXCOORD_0: at(8, "VEC2", true),
    COLOR_0,
  });
  const { positions, normals, uvs, colors } = await firstGeometry(file);
  assertClose(positions, [0, 0, 0, 9, 0, 0, 0, -9, 0]);
  assertClose(normals, FACING_Z);
  assertClose(uvs[0], [1, -1, 1, -1, 1, -1]);
  assertClose(colors!, [1, 0, 0, 1, 0, 0.2, 0, 1, 0, 0, 1, 1]);
});

Deno.test("sparse values replace those of an accessor that has an offset of its own", async () => {
  const file = new GltfBuilder();
  const indices = { bufferView: file.view(Uint8Array.of(1)), componentType: 5121 };
  const sparse = { count: 1, indices, values: { bufferView: file.view(Float32Array.of(7, 8, 9)) } };
  file.meshNode({
    POSITION: file.accessor("VEC3", [5, 5, 5, ...TRIANGLE], { byteOffset: 12, count: 3, sparse }),
  });
  assertClose((await firstGeometry(file)).positions, [0, 0, 0, 7, 8, 9, 0, 1, 0]);
});

Deno.test("meshopt data is decoded under either name, and refused when damaged", async () => {
  await MeshoptEncoder.ready;
  const encoded = MeshoptEncoder.encodeGltfBuffer(
    new Uint8Array(Float32Array.from(TRIANGLE).buffer),
    3,
    12,
    "ATTRIBUTES",
  );
  const compressed = (extension: string, bytes: Uint8Array): GltfBuilder => {
    const file = new GltfBuilder();
    const packing = { buffer: 0, byteLength: bytes.length, byteStride: 12, count: 3, mode: "ATTRIBUTES" };
    const bufferView = file.view(bytes, { buffer: 1, byteLength: 36, extensions: { [extension]: packing } });
    file.meshNode({
      POSITION: file.add("accessors", { bufferView, type: "VEC3", componentType: 5126, count: 3 }),
    });
    Object.assign(file.json, {
      extensionsRequired: [extension],
      buffers: [{ byteLength: bytes.length }, { byteLength: 36 }],
    });
    return file;
  };
  assertClose((await firstGeometry(compressed("EXT_meshopt_compression", encoded))).positions, TRIANGLE);
  assertClose((await firstGeometry(compressed("KHR_meshopt_compression", encoded))).positions, TRIANGLE);
  await assertRefused(
    compressed("EXT_meshopt_compression", encoded.subarray(1)).load(),
    "model.glb",
    "meshopt",
    "damaged",
  );
});

Deno.test("a primitive that uses few of the shared vertices keeps only those", async () => {
  const file = new GltfBuilder();
  const attributes = {
    POSITION: file.accessor("VEC3", SQUARE),
    NORMAL: file.accessor("VEC3", [...FACING_Z, 0, 0, 1]),
  };
  file.meshNode(attributes, { indices: file.accessor("SCALAR", Uint8Array.of(1, 3, 2)) });
  const { positions, indices } = await firstGeometry(file);
  assertClose(positions, [1, 0, 0, 1, 1, 0, 0, 1, 0]);
  assertClose(indices, [0, 1, 2]);
});

Deno.test("normals and UVs that are NaN or zero are mended", async () => {
  const file = new GltfBuilder();
  file.meshNode({
    NORMAL: file.accessor("VEC3", [0, 0, 5, 0, 0, 0, NaN, NaN, NaN]),
    TEXCOORD_0: file.accessor("VEC2", [NaN, 1, 0, 0, 0, 0]),
  });
  const { normals, uvs } = await firstGeometry(file);
  assertClose(normals, [0, 0, 1, 0, 1, 0, 0, 1, 0]);
  assertClose(uvs[0], [0, 1, 0, 0, 0, 0]);
});

function skinnedBy(sets: [joints: number[], weights: number[]][]): GltfBuilder {
  const file = new GltfBuilder();
  const joints = Array.from({ length: 8 }, () => file.add("nodes", {}));
  const attributes = sets.flatMap(([joints, weights], set) => [
    [`JOINTS_${set}`, file.accessor("VEC4", Uint8Array.from([...joints, ...joints, ...joints]))],
    [`WEIGHTS_${set}`, file.accessor("VEC4", [...weights, ...weights, ...weights])],
  ]);
  file.meshNode(Object.fromEntries(attributes), {}, { skin: file.add("skins", { joints }) });
  return file;
}

Deno.test("the four heaviest influences of all sets are kept, and sum to 1", async () => {
  const model = await skinnedBy([[[0, 1, 2, 3], [0.05, 0.2, 0.05, 0.1]], [[4, 5, 6, 7], [
    0.3,
    0,
    0.25,
    0.05,
  ]]]).load();
  const { joints, weights } = model.appearance.geometries[0].skinning!;
  assertClose(joints.subarray(0, 4), [4, 6, 1, 3]);
  assertClose(weights.subarray(0, 4), [0.3, 0.25, 0.2, 0.1].map((weight) => weight / 0.85));
  assertStringIncludes(model.warnings[0], "15%");
});

Deno.test("weights that do not sum to 1 are normalised, and a joint with no weight may be anything", async () => {
  for (
    const [stored, expected] of [[[0.6, 0.2, 0, 0], [0.75, 0.25, 0, 0]], [[0, 0, 0, 0], [1, 0, 0, 0]], [[
      NaN,
      -1,
      0,
      0,
    ], [1, 0, 0, 0]]]
  ) {
    const { appearance, warnings } = await skinnedBy([[[2, 1, 255, 255], stored]]).load();
    const { joints, weights } = appearance.geometries[0].skinning!;
    assertClose(weights.subarray(0, 4), expected);
    assertClose(joints.subarray(0, 4), [2, expected[1] ? 1 : 0, 0, 0]);
    assertEquals(warnings, []);
  }
});

Deno.test("a joint that the skin does not have is refused", async () => {
  await assertRefused(
    skinnedBy([[[8, 0, 0, 0], [1, 0, 0, 0]]]).load(),
    "model.glb",
    "joint index 8 is out of range",
  );
});

Deno.test("the palette has the joints and then the rigid nodes, each with its reach", async () => {
  const { palette, skins, appearance } = await riggedFile().load();
  assertEquals(skins, [{ first: 0, count: 2 }]);
  assertClose(palette.nodes, [0, 1, 3]);
  assertClose(palette.reaches, [1, Math.SQRT2, 3]);
  assertEquals(appearance.parts, [
    { node: 2, geometry: 0, material: 0, paletteIndex: 0, skinned: true, mirrored: false },
    { node: 3, geometry: 1, material: 1, paletteIndex: 2, skinned: false, mirrored: true },
  ]);
});

Deno.test("a skinned mesh is mirrored by its joints, and not by its own node", async () => {
  const mirroredWith = async (node: number): Promise<boolean> => {
    const file = riggedFile();
    file.json.nodes[node].scale = [1, -1, 1];
    return (await file.load()).appearance.parts[0].mirrored;
  };
  assertEquals([await mirroredWith(0), await mirroredWith(2)], [true, false]);
});

Deno.test("a node with a skin but no weights is drawn as a rigid part", async () => {
  const file = triangleFile();
  file.json.nodes[0].skin = file.add("skins", { joints: [0] });
  assert(!(await file.load()).appearance.parts[0].skinned);
});
