import { assertEquals, assertLess, assertThrows } from "@std/assert";
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import validator from "gltf-validator";
import { worldAssets } from "../../../../tools/assets/world/mod.ts";
import { encodePng } from "../../../../tools/assets/world/png.ts";

const MOST_TRIANGLES = 30_000;

Deno.test("Every model of the world is valid glTF, and light enough for software rendering", async () => {
  for (const [path, bytes] of Object.entries(await worldAssets())) {
    if (!path.endsWith(".glb")) continue;
    const { issues, info } = await validator.validateBytes(bytes, { maxIssues: 0 });
    assertEquals(issues.numErrors, 0, path);
    assertLess(info.totalTriangleCount, MOST_TRIANGLES, path);
  }
});

Deno.test("A PNG of more than one stored block inflates to its pixels", () => {
  const size = 300;
  const png = Buffer.from(encodePng(size, (x, y) => [(x + y) % 7, 0, 0]));
  const rows = inflateSync(png.subarray(png.indexOf("IDAT") + 4, png.indexOf("IEND") - 8));
  const reds = png.subarray(png.indexOf("PLTE") + 4);
  assertEquals(rows.length, size * (size + 1));
  assertEquals(reds[3 * rows[299 * (size + 1) + 1 + 250]], (250 + 299) % 7);
});

Deno.test("A PNG of too many colours is refused", () => {
  assertThrows(() => encodePng(17, (x, y) => [x, y, 0]), Error, "found 289");
});
