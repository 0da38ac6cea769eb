import { assertEquals, assertRejects } from "@std/assert";
import { FileError } from "../../../src/protocol/file_error.ts";
import { sortDroppedFiles } from "../../../src/worker/import/dropped_files.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";

function model({ vertices = 0, skinned = false, animated = false, textured = false }): string {
  return JSON.stringify({
    asset: { version: "2.0" },
    nodes: [{}],
    accessors: [{ componentType: 5126, type: "VEC3", count: vertices || 1 }],
    meshes: vertices ? [{ primitives: [{ attributes: { POSITION: 0 } }] }] : [],
    skins: skinned ? [{ joints: [0] }] : [],
    images: textured ? [{ uri: "skin.png" }] : [],
    animations: animated ? [{ channels: [], samplers: [] }] : [],
  });
}

function sort(texts: Record<string, string>): ReturnType<typeof sortDroppedFiles> {
  const entries = Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]);
  return sortDroppedFiles(memoryFiles(Object.fromEntries(entries)), Object.keys(texts));
}

const CHARACTER = model({ vertices: 300, skinned: true, textured: true });
const PROP = model({ vertices: 900, textured: true });

Deno.test("the character, its clips and its sword are told apart by content", async () => {
  const sorted = await sort({
    "a.GLB": model({ animated: true, skinned: true }),
    "b.gltf": PROP,
    "c.glb": model({ vertices: 9000, skinned: true, animated: true }),
    "d.gltf": CHARACTER,
    "d.bin": "",
    "notes.json": "{}",
  });
  assertEquals(sorted, { paths: ["d.gltf", "a.GLB", "c.glb"], sword: "b.gltf" });
});

Deno.test("among several props none is taken for the sword, and a prop alone is the hero", async () => {
  assertEquals(await sort({ "a.glb": PROP, "b.glb": PROP, "c.glb": CHARACTER }), { paths: ["c.glb"] });
  assertEquals(await sort({ "a.glb": PROP }), { paths: ["a.glb"] });
});

Deno.test("a bare character is preferred to the mannequin of a library of clips", async () => {
  const library = model({ vertices: 9000, skinned: true, animated: true });
  const sorted = await sort({ "a.glb": library, "b.glb": model({ vertices: 300, skinned: true }) });
  assertEquals(sorted, { paths: ["b.glb", "a.glb"] });
});

Deno.test("a hero file decides for itself", async () => {
  const files = { "a.glb": CHARACTER, "b.glb": PROP, "mine.json": `{ "version": 1, "model": "b.glb" }` };
  assertEquals(await sort(files), { paths: ["mine.json"] });
});

Deno.test("a drop with no glTF leads to a message about the right file", async () => {
  assertEquals(await sort({ "a.mtl": "", "a.png": "", "b.fbx": "" }), { paths: ["b.fbx"] });
  await assertRejects(() => sort({ "a.bin": "", "a.png": "" }), FileError, "a.bin: is not a model");
  await assertRejects(() => sort({ "a.glb": CHARACTER, "b.glb": "" }), FileError, "b.glb: the file is empty");
  await assertRejects(() => sort({}), FileError, "is empty");
});
