import { assertEquals } from "@std/assert";
import { firstFrameFiles } from "../../../tools/site/sizes.ts";

function firstFrame(model: string): string[] {
  const texts = {
    "worker.js": `import{a}from"./chunks/shared.js";import("./chunks/decoder.js")`,
    "chunks/shared.js": `import"./deeper.js"`,
    "chunks/deeper.js": "",
    "chunks/decoder.js": "",
    "assets/hero.glb": model,
  };
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]));
  return [...firstFrameFiles(files)].sort();
}

Deno.test("the first frame counts every chunk that is imported outright, and none on demand", () => {
  assertEquals(firstFrame("{}"), ["assets/hero.glb", "chunks/deeper.js", "chunks/shared.js", "worker.js"]);
});

Deno.test("a compressed model or an FBX makes the first frame wait for the decoders", () => {
  assertEquals(firstFrame(`["KHR_draco_mesh_compression"]`).includes("chunks/decoder.js"), true);
  assertEquals(firstFrame("; FBX 7.4.0").includes("chunks/decoder.js"), true);
});
