import { assertEquals, assertRejects } from "@std/assert";
import { FileError } from "../../../src/protocol/file_error.ts";
import { sortDroppedFiles } from "../../../src/worker/import/dropped_files.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { staticGlb } from "../../../tools/assets/kit/glb.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import { euler } from "../../../tools/assets/kit/degrees.ts";
import { place } from "../../../tools/assets/kit/mesh.ts";
import { box } from "../../../tools/assets/kit/shapes.ts";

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

function sort(files: Record<string, string | Uint8Array>): ReturnType<typeof sortDroppedFiles> {
  const entries = Object.entries(files)
    .map(([path, file]) => [path, typeof file === "string" ? new TextEncoder().encode(file) : file]);
  return sortDroppedFiles(memoryFiles(Object.fromEntries(entries)), Object.keys(files));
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
  assertEquals(sorted, { kind: "hero", paths: ["d.gltf", "a.GLB", "c.glb"], sword: "b.gltf" });
});

Deno.test("among several props none is taken for the sword", async () => {
  assertEquals(await sort({ "a.glb": PROP, "b.glb": PROP, "c.glb": CHARACTER }), {
    kind: "hero",
    paths: ["c.glb"],
  });
});

/** A still box that lies along no axis. */
function prop(size: Vec3): Promise<Uint8Array> {
  const mesh = place(box(size), { turn: euler([30, 40, 50]) });
  return staticGlb("prop", [{ surface: { name: "steel" }, mesh }]);
}

Deno.test("a lone still model is a sword if it is shaped like one, and otherwise the hero", async () => {
  const [blade, statue] = [await prop([0.15, 1.2, 0.02]), await prop([0.5, 1.8, 0.3])];
  assertEquals(await sort({ "statue.glb": blade }), { kind: "additions", paths: [], sword: "statue.glb" });
  assertEquals(await sort({ "sword.glb": statue }), { kind: "hero", paths: ["sword.glb"] });
});

Deno.test("clips with no character are additions, with or without a sword", async () => {
  const clips = { "b.glb": model({ animated: true }), "a.glb": model({ animated: true, skinned: true }) };
  assertEquals(await sort(clips), { kind: "additions", paths: ["a.glb", "b.glb"] });
  assertEquals(await sort({ ...clips, "c.glb": await prop([0.15, 1.2, 0.02]) }), {
    kind: "additions",
    paths: ["a.glb", "b.glb"],
    sword: "c.glb",
  });
});

Deno.test("a .cvo makes the models beside it its parts", async () => {
  assertEquals(await sort({ "a.glb": CHARACTER, "b.CVO": "" }), { kind: "composite", path: "b.CVO" });
});

Deno.test("a bare character is preferred to the mannequin of a library of clips", async () => {
  const library = model({ vertices: 9000, skinned: true, animated: true });
  const sorted = await sort({ "a.glb": library, "b.glb": model({ vertices: 300, skinned: true }) });
  assertEquals(sorted, { kind: "hero", paths: ["b.glb", "a.glb"] });
});

Deno.test("a hero file decides for itself", async () => {
  const files = { "a.glb": CHARACTER, "b.glb": PROP, "mine.json": `{ "version": 1, "model": "b.glb" }` };
  assertEquals(await sort(files), { kind: "hero", paths: ["mine.json"] });
});

Deno.test("a drop with no model leads to a message about the right file", async () => {
  assertEquals(await sort({ "a.md": "", "a.png": "", "b.blend": "" }), { kind: "hero", paths: ["b.blend"] });
  await assertRejects(() => sort({ "a.png": "", "b.fbx": "text" }), FileError, "b.fbx: not an FBX file");
  await assertRejects(() => sort({ "a.glb": CHARACTER, "b.glb": "" }), FileError, "b.glb: the file is empty");
  await assertRejects(() => sort({ "a.glb": model({}) }), FileError, "a.glb: has neither a mesh nor a clip");
  await assertRejects(() => sort({}), FileError, "is empty");
});
