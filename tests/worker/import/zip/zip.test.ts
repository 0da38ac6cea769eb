import { assertEquals, assertRejects } from "@std/assert";
import { zipSync } from "fflate";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { sortDroppedFiles } from "../../../../src/worker/import/dropped_files.ts";
import { memoryFiles } from "../../../../src/worker/import/files.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import { walkerBvh } from "../bvh/bvh_builder.ts";
import { FbxBuilder, PNG, riggedFbx } from "../fbx/fbx_builder.ts";
import { riggedFile } from "../gltf/gltf_builder.ts";

const WALK = new TextEncoder().encode(walkerBvh());
const sort = (files: Record<string, Uint8Array>) => sortDroppedFiles(memoryFiles(files), Object.keys(files));

function sketchfabZip(): Uint8Array {
  const file = new FbxBuilder();
  const body = file.model("body");
  file.square(body);
  file.texture(body, "..\\maps\\skin.jpg");
  return zipSync({
    "source/crate.zip": zipSync({ "my crate #1.fbx": file.binary() }),
    "textures/skin.jpeg": PNG,
    "__MACOSX/source/._crate.fbx": Uint8Array.of(0, 5, 22, 7),
  });
}

Deno.test("a model in a ZIP in a ZIP finds its textures, under any name or URL, and reads the ZIP once", async () => {
  for (
    const path of [
      "crate.zip",
      "download",
      "https://host.test/get?id=3&to=a/b",
      "https://host.test/a%20b.zip",
    ]
  ) {
    const reads: string[] = [];
    const files = {
      read: (asked: string) => (reads.push(asked), Promise.resolve(asked === path ? sketchfabZip() : null)),
    };
    const model = await loadModel(files, path);
    assertEquals([model.appearance.images.length, model.warnings], [1, []]);
    assertEquals(reads.filter((read) => read === path).length, 1);
    // A saved hero file names the model within.
    assertEquals(await loadModel(files, model.file), model);
  }
});

Deno.test("a dropped ZIP is sorted as its folder would be", async () => {
  const folder = {
    "Pack/walk.bvh": WALK,
    "Pack/Héros.fbx": riggedFbx().binary(),
    "Pack/readme.txt": Uint8Array.of(65),
  };
  const { paths } = await sort(folder) as { paths: string[] };
  assertEquals(paths, ["Pack/Héros.fbx", "Pack/walk.bvh"]);
  assertEquals(await sort({ "a.ZIP": zipSync(folder) }), {
    kind: "hero",
    paths: paths.map((path) => `a.ZIP/${path}`),
  });
  assertEquals(await sort({ "a.zip/walk.bvh": WALK }), { kind: "additions", paths: ["a.zip/walk.bvh"] });
});

Deno.test("clips alone are additions, by their content, and an FBX gives way to its glTF twin", async () => {
  assertEquals(await sort({ "walk.bvh.txt": WALK }), { kind: "additions", paths: ["walk.bvh.txt"] });
  const twins = { "FBX/Hero.fbx": riggedFbx().binary(), "glTF/Hero.glb": riggedFile().glb() };
  assertEquals(await sort(twins), { kind: "hero", paths: ["glTF/Hero.glb"] });
});

Deno.test("a bad ZIP is refused with its cause, before anything large is inflated", async () => {
  const edited = (edit: (bytes: Uint8Array, directory: number) => void) => {
    const bytes = zipSync({ "walk.bvh": new Uint8Array(300_000) }, { level: 0 });
    edit(bytes, new DataView(bytes.buffer).getUint32(bytes.length - 6, true));
    return bytes;
  };
  const faults: [Uint8Array, string][] = [
    [
      edited((bytes, directory) => [bytes[directory + 10], bytes[directory + 27]] = [8, 0x10]),
      "MiB of files, and the limit is 256 MiB",
    ],
    [edited((bytes) => bytes[6] |= 1), "has a password"],
    [edited((bytes, directory) => bytes[directory + 10] = 14), "packed in a way that we do not read"],
    [sketchfabZip().subarray(0, 300), "damaged or truncated"],
    [zipSync({ "a.png": PNG }), "there is no glTF, VRM, FBX or BVH file"],
    [[1, 2, 3, 4, 5].reduce((inner: Uint8Array) => zipSync({ "a.zip": inner }), WALK), "only 4 deep"],
  ];
  for (const [bytes, cause] of faults) {
    await assertRejects(() => loadModel(memoryFiles({ "a.zip": bytes }), "a.zip"), FileError, cause);
  }
});
