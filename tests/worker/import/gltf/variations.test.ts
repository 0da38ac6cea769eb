import { assertEquals } from "@std/assert";
import { assertRefused, type GltfBuilder, loadFirst, packGlb, riggedFile, utf8 } from "./gltf_builder.ts";

async function assertLoadsTheSame(table: Record<string, Uint8Array>, note?: string): Promise<void> {
  assertEquals({ ...await loadFirst(table), file: "model.glb" }, await riggedFile().load(), note);
}

Deno.test("a .gltf loads the same however its text was saved", async () => {
  const file = riggedFile();
  const text = JSON.stringify(file.document("model.bin"), null, "\t");
  const utf16 = new Uint8Array(Uint16Array.from(`\ufeff${text}`, (letter) => letter.charCodeAt(0)).buffer);
  for (const bytes of [utf8(text), utf8(`\ufeff${text}`), utf8(text.replaceAll("\n", "\r\n")), utf16]) {
    await assertLoadsTheSame({ "MODEL.GLTF": bytes, "model.bin": file.binary });
  }
});

Deno.test("a sidecar is found however it is named", async () => {
  const file = riggedFile();
  const spellings = [
    ["my%20data.bin", "hero/my data.bin"],
    ["my data.bin", "hero/my data.bin"],
    ["a%20b.bin", "hero/a%20b.bin"],
    ["100%.bin", "hero/100%.bin"],
    ["100%25.bin", "hero/100%.bin"],
    ["take #2?.bin", "hero/take #2?.bin"],
    [".\\data\\model.bin", "hero/data/model.bin"],
    ["../shared/model.bin", "shared/model.bin"],
    ["%D0%B3%D0%B5%D1%80%D0%BE%D0%B9.bin", "hero/герой.bin"],
    ["ГЕРОЙ.BIN", "hero/герой.bin".normalize("NFD")],
    ["data/model.bin", "hero/model.bin"],
    ["C:\\Users\\me\\model.bin", "hero/model.bin"],
    ["file:///home/me/model.bin", "hero/model.bin"],
  ];
  for (const [uri, path] of spellings) {
    await assertLoadsTheSame({ "hero/model.gltf": file.gltf(uri), [path]: file.binary }, uri);
  }
});

Deno.test("a buffer may be a data URI", async () => {
  const file = riggedFile();
  await assertLoadsTheSame({
    "model.gltf": file.gltf(
      `data:application/octet-stream;base64,${btoa(String.fromCharCode(...file.binary))}`,
    ),
  });
});

Deno.test("a GLB may be padded with zeros, misstate its length, have bytes after it or be misaligned", async () => {
  const file = riggedFile();
  for (const extras of ["", "a", "ab"]) {
    await assertLoadsTheSame({ "a.glb": packGlb({ ...file.document(), extras }, file.binary, 0) });
  }
  await assertLoadsTheSame({ "a.glb": file.glb().with(10, 1) });
  await assertLoadsTheSame({ "a.glb": Uint8Array.of(...file.glb(), 13, 10) });
  await assertLoadsTheSame({ "a.glb": Uint8Array.of(0, ...file.glb()).subarray(1) });
});

Deno.test("harmless breaches of the specification change nothing", async () => {
  const breaches: ((file: GltfBuilder) => unknown)[] = [
    ({ json }) => json.asset = { version: 2 },
    ({ json }) => json.asset = { version: "2.1" },
    ({ json }) => json.scene = 7,
    ({ json }) => delete json.scenes,
    ({ json }) => Object.assign(json.nodes[1], { mesh: null, children: null, camera: 5 }),
    ({ json }) => json.bufferViews[0].byteStride = 0,
    ({ json }) => json.bufferViews.at(-1)!.byteLength = 9999,
    ({ json }) => json.buffers = [{ byteLength: 99_999 }, { uri: "unused.bin" }],
    ({ json }) => json.images.push({ uri: "unused.png" }),
    ({ json }) => json.accessors.push({ bufferView: 0, type: "VEC3", componentType: 5126, count: 9999 }),
    ({ json }) => json.extensionsRequired = ["KHR_mesh_quantization"],
  ];
  for (const breach of breaches) {
    const file = riggedFile();
    breach(file);
    await assertLoadsTheSame({ "a.glb": file.glb() }, `${breach}`);
  }
});

Deno.test("JSON in a code page loads with a warning, and unmarked UTF-16 is refused as that", async () => {
  const text = '{ "asset": { "version": "2.0" }, "nodes": [{ "name": "Tête" }] }';
  const units = Array.from(text, (letter) => letter.charCodeAt(0));
  const { nodes, warnings } = await loadFirst({ "a.gltf": Uint8Array.from(units) });
  assertEquals([nodes[0].name, warnings.some((warning) => warning.includes("UTF-8"))], ["T\ufffdte", true]);
  await assertRefused(
    loadFirst({ "a.gltf": new Uint8Array(Uint16Array.from(units).buffer) }),
    "a.gltf",
    "UTF-16",
  );
});
