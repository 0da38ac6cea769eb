import { assertEquals } from "@std/assert";
import { baseName, pathBeside } from "../../../src/worker/import/paths.ts";

Deno.test("a name beside a path is joined to its folder, unescaped", () => {
  assertEquals(pathBeside("/my models/hero.gltf", "..\\skins\\100%.png"), "/skins/100%.png");
  assertEquals(pathBeside("../hero.gltf", "../a.bin"), "../../a.bin");
  assertEquals(pathBeside("hero.gltf", "./a.bin"), "a.bin");
});

Deno.test("a name beside a URL is escaped, and cannot leave its server", () => {
  const model = "https://host.test/my%20models/hero.gltf?from=a/b";
  assertEquals(pathBeside(model, "take #2/100%.bin"), "https://host.test/my%20models/take%20%232/100%25.bin");
  assertEquals(pathBeside(model, "//other.test/a.bin"), "https://host.test/my%20models/a.bin");
  assertEquals(new URL(pathBeside(model, "https://other.test/a.bin")).host, "host.test");
});

Deno.test("a base name has no folder, query or escapes", () => {
  assertEquals(baseName("https://host.test/a/Fast%20Run.glb?v=1/2"), "Fast Run.glb");
  assertEquals(baseName("a/100%25?.glb"), "100%25?.glb");
});
