import { assertEquals, assertStringIncludes } from "@std/assert";
import { loadModel } from "../../../src/worker/import/load_model.ts";
import { openFiles } from "../../../src/worker/import/open_files.ts";
import { assertRefused, GltfBuilder } from "./gltf/gltf_builder.ts";

Deno.test("with no table, sidecars are fetched from beside the model's URL", async () => {
  const file = new GltfBuilder();
  file.texturedNode("missing.png");
  file.texturedNode("refused.png");
  const bodies = new Map([["/my models/hero.gltf", file.gltf("100% #1.bin")], [
    "/my models/100% #1.bin",
    file.binary,
  ]]);
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, (request) => {
    const path = decodeURIComponent(new URL(request.url).pathname);
    const body = bodies.get(path);
    // A stream has no stated length.
    return body
      ? new Response(ReadableStream.from([body]))
      : new Response("no", { status: path.includes("refused") ? 403 : 404 });
  });
  const folder = `http://127.0.0.1:${server.addr.port}/my%20models`;
  try {
    let progress: number[] = [];
    const files = openFiles(undefined, (...bytes) => progress = bytes);
    const { appearance, warnings } = await loadModel(files, `${folder}/hero.gltf?v=2`);
    const size = [...bodies.values()].reduce((sum, body) => sum + body.length, 0);
    assertEquals([appearance.parts.length, progress], [2, [size, size]]);
    assertStringIncludes(warnings[0], '"missing.png" is missing');
    assertStringIncludes(warnings[1], '"refused.png" cannot be fetched: the server answered 403');

    const table = openFiles({ "a.glb": `${folder}/a.glb`, "b.glb": `${folder}/refused.glb` }, () => {});
    await assertRefused(loadModel(table, "a.glb"), "a.glb", "no such file");
    await assertRefused(loadModel(table, "b.glb"), "b.glb", "403");
  } finally {
    await server.shutdown();
  }
});
