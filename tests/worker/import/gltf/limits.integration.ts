import { assertEquals } from "@std/assert";
import { MEBIBYTE } from "../../../../src/worker/import/limits.ts";
import { assertRefused, GltfBuilder, loadFirst, packGlb, pngHeader, triangleFile } from "./gltf_builder.ts";

Deno.test("a buffer with a name of 30 MB is refused as missing", async () => {
  const file = triangleFile();
  await assertRefused(loadFirst({ "hero.gltf": file.gltf("%41".repeat(1e7)) }), "hero.gltf", "missing");
});

Deno.test("the limits on nodes and joints are exact", async () => {
  const sized = (nodes: number, joints: number): GltfBuilder => {
    const file = new GltfBuilder();
    file.json.nodes = Array(nodes).fill({});
    file.add("skins", { joints: [...Array(joints).keys()] });
    return file;
  };
  assertEquals((await sized(20_000, 1024).load()).palette.nodes.length, 1024);
  await assertRefused(sized(20_001, 1).load(), "model.glb", "20,000");
  await assertRefused(sized(1025, 1025).load(), "model.glb", "1,024");
});

Deno.test("files past 256 MiB are refused, whether they say so or not", async () => {
  const file = triangleFile();
  const declared = packGlb(
    { ...file.json, buffers: [{ uri: "huge.bin", byteLength: 257 * MEBIBYTE }] },
    file.binary,
  );
  await assertRefused(loadFirst({ "hero.glb": declared }), "hero.glb", "256 MiB");

  // Pages that are never written take no memory.
  const large = new Uint8Array(130 * MEBIBYTE);
  file.texturedNode("a.png");
  file.texturedNode("b.png");
  await assertRefused(file.load({ "a.png": large, "b.png": large }), "model.glb", "256 MiB");
});

Deno.test("a small file that would decode to over 1 GiB is refused", async () => {
  const bombs: ((file: GltfBuilder) => unknown)[] = [
    (file) =>
      file.meshNode({
        POSITION: file.add("accessors", { type: "VEC3", componentType: 5126, count: 2 ** 31 }),
      }),
    (file) =>
      file.view(new Uint8Array(4), {
        extensions: {
          EXT_meshopt_compression: {
            buffer: 0,
            byteLength: 4,
            byteStride: 16,
            count: 2 ** 27,
            mode: "ATTRIBUTES",
          },
        },
      }),
    (file) => file.texturedNode("huge.png"),
    (file) => {
      file.add("meshes", { primitives: Array(1000).fill({ attributes: { POSITION: 0 } }) });
      file.json.nodes = Array(20_000).fill({ mesh: 1 });
    },
  ];
  for (const arm of bombs) {
    const file = triangleFile();
    arm(file);
    await assertRefused(file.load({ "huge.png": pngHeader(20_000, 20_000) }), "model.glb", "1 GiB");
  }
});
