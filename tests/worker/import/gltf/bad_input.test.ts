import { assertEquals, assertStringIncludes } from "@std/assert";
import { memoryFiles } from "../../../../src/worker/import/files.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import { assertRefused, GltfBuilder, loadFirst, riggedFile, triangleFile, utf8 } from "./gltf_builder.ts";

const LFS_POINTER = utf8("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n");
const HTML = utf8("\n\n<!DOCTYPE html>\n<html><title>Sign in</title></html>");

Deno.test("a file that is not glTF 2.0 is refused as what it is", async () => {
  const impostors: [Uint8Array, ...string[]][] = [
    [new Uint8Array(0), "empty"],
    [utf8(" \r\n"), "empty"],
    [LFS_POINTER, "Git LFS", "git lfs pull"],
    [HTML, "HTML"],
    [utf8("Kaydara FBX Binary  \0\x1a\0"), "FBX", "truncated"],
    [utf8("; FBX 7.4.0 project file"), "FBX"],
    [utf8("PK\x03\x04"), "ZIP"],
    [utf8("v 0 0 0\nf 1 2 3"), "not a glTF file"],
    [utf8('{ "name": "package" }'), "not a glTF file"],
    [utf8('{ "asset": { "version": "1.0" } }'), "glTF 1.0"],
    [utf8('{ "asset": {}, "nodes": { "root": {} } }'), "glTF 1.0"],
    [utf8('{ "asset": { "version": "3.0" } }'), '"3.0"'],
    [triangleFile().glb().with(4, 1), "glTF 1.0"],
  ];
  for (const [bytes, ...phrases] of impostors) {
    await assertRefused(loadFirst({ "hero.glb": bytes }), "hero.glb", ...phrases);
  }
  await assertRefused(loadModel(memoryFiles({}), "hero.glb"), "hero.glb", "no such file");
});

Deno.test("a file that is cut short anywhere is refused as truncated", async () => {
  const file = triangleFile();
  for (const bytes of [file.glb(), file.gltf("model.bin")]) {
    for (let length = 4; length < bytes.length; length++) {
      await assertRefused(loadFirst({ "hero": bytes.subarray(0, length) }), "hero", "truncated");
    }
  }
});

Deno.test("a buffer that is missing, short or a failed download is refused by name", async () => {
  const file = triangleFile();
  const faults = [[undefined, "missing"], [file.binary.subarray(4), "truncated"], [LFS_POINTER, "Git LFS"], [
    HTML,
    "HTML",
  ]] as const;
  for (const [bytes, cause] of faults) {
    const load = loadFirst({ "hero.gltf": file.gltf("my%20data.bin"), ...bytes && { "my data.bin": bytes } });
    await assertRefused(load, "hero.gltf", '"my data.bin"', cause);
  }
  await assertRefused(loadFirst({ "hero.gltf": file.gltf("data:;base64,@@@") }), "hero.gltf", "base64");
});

Deno.test("a remote URI is refused, and never read", async () => {
  for (
    const uri of ["https://example.com/a", "//example.com/a", "\\\\server\\share\\a", "FTP://example.com/a"]
  ) {
    const textured = new GltfBuilder();
    textured.texturedNode(uri);
    for (const bytes of [triangleFile().gltf(uri), textured.glb()]) {
      const asked: string[] = [];
      const files = { read: (path: string) => Promise.resolve(asked.push(path) === 1 ? bytes : null) };
      await assertRefused(loadModel(files, "hero"), "hero", "remote URI");
      assertEquals(asked, ["hero"]);
    }
  }
});

Deno.test("an index or an accessor that is out of range is refused with its place", async () => {
  const faults: [(file: GltfBuilder) => unknown, string][] = [
    [
      ({ json }) => json.nodes[0].children = [99],
      "nodes[0].children[0]: index 99 is out of range: the file has 4 nodes",
    ],
    [({ json }) => json.nodes[2].mesh = -1, "nodes[2].mesh: expected a whole number, found -1"],
    [({ json }) => json.nodes[0].scale = [1, null, 1], "nodes[0].scale[1]: expected a finite number"],
    [({ json }) => json.skins[0].joints = [0, 1, 2], "skin 0 has 3 joints"],
    [({ json }) => json.accessors[0].count = 3, "accessor 0 is out of range"],
    [({ json }) => json.accessors[0].byteOffset = 4, "accessor 0 is out of range"],
    [({ json }) => json.bufferViews[0].byteOffset = 1e9, "accessor 0 is out of range"],
    [({ json }) => json.animations[0].samplers = [], "sampler index 0 is out of range"],
    [
      (file) =>
        file.json.scenes = [{
          nodes: [file.meshNode({}, { indices: file.accessor("SCALAR", Uint8Array.of(0, 1, 3)) })],
        }],
      "vertex index 3 is out of range",
    ],
  ];
  for (const [spoil, cause] of faults) {
    const file = riggedFile();
    spoil(file);
    await assertRefused(file.load(), "model.glb", cause);
  }
});

Deno.test("an unknown extension is refused if it is required, and otherwise a warning", async () => {
  const file = triangleFile();
  file.json.extensionsUsed = ["ACME_fur"];
  assertStringIncludes((await file.load()).warnings[0], "ACME_fur");
  file.json.extensionsRequired = ["ACME_fur"];
  await assertRefused(file.load(), "model.glb", "requires", "ACME_fur");
});

Deno.test("a name cannot break a message into lines or bury it", async () => {
  const file = triangleFile();
  file.json.nodes[0] = { name: "a\nb".repeat(1000), children: [0] };
  await assertRefused(file.load(), "model.glb", '..." is its own ancestor');
});
