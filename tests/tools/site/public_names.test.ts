import { assertEquals } from "@std/assert";
import { publicNames } from "../../../tools/site/public_names.ts";

function names(named: string[], sidecars: string[] = []): string[] {
  const paths = [...named, ...sidecars];
  return paths.map(publicNames("hero", paths, named));
}

Deno.test("files keep their places beside each other and lose the folders that they share", () => {
  assertEquals(names(["/home/me/art/knight/a.gltf"], ["/home/me/art/textures/a.png"]), [
    "hero/knight/a.gltf",
    "hero/textures/a.png",
  ]);
  assertEquals(names(["C:/Users/me/a.glb"]), ["hero/a.glb"]);
});

Deno.test("unrelated files do not give away their whole paths, and do not collide", () => {
  assertEquals(names(["/home/me/a.glb", "/tmp/x/a.glb"]), ["hero/a.glb", "hero2/a.glb"]);
});

Deno.test("a reference from one top folder to another still resolves", () => {
  assertEquals(names(["/tmp/a.gltf"], ["/data/a.bin"]), ["hero/tmp/a.gltf", "hero/data/a.bin"]);
});
