import { assertEquals } from "@std/assert";
import { addFiles, nameFiles, withSavedNames } from "../../src/game/dropped.ts";
import type { HeroFile } from "../../src/protocol/hero_file.ts";

const NONE = new Map<string, string>();

function saved(heroFile: Omit<HeroFile, "version">, readFrom?: string): HeroFile {
  const loaded: HeroFile = { version: 1, ...heroFile };
  return withSavedNames(loaded, nameFiles(NONE, loaded, readFrom));
}

Deno.test("dropped files keep their paths while no name is taken", () => {
  const { files, folder } = addFiles({ "assets/hero.glb": "site" }, { "hero.glb": "mine" });
  assertEquals(files, { "assets/hero.glb": "site", "hero.glb": "mine" });
  assertEquals(folder, "");
});

Deno.test("a drop that shares a name with what is held, in any case, moves whole into a folder of its own", () => {
  const first = addFiles({ "assets/hero.glb": "site" }, { "Assets/HERO.glb": "first", "a.png": "map" });
  const second = addFiles(first.files, { "assets/hero.glb": "second" });
  assertEquals(second.files, {
    "assets/hero.glb": "site",
    "drop 1/Assets/HERO.glb": "first",
    "drop 1/a.png": "map",
    "drop 2/assets/hero.glb": "second",
  });
  assertEquals(second.folder, "drop 2/");
});

Deno.test("a saved hero file names its files from the deepest folder that they share", () => {
  assertEquals(saved({ model: "pack/knight/a.gltf", clips: [], roles: { run: undefined }, sockets: {} }), {
    version: 1,
    model: "a.gltf",
  });
  assertEquals(saved({ model: "pack/knight/a.gltf", clips: ["pack/clips/run.glb"], roles: { hit: null } }), {
    version: 1,
    model: "knight/a.gltf",
    clips: ["clips/run.glb"],
    roles: { hit: null },
  });
});

Deno.test("a hero who came from a hero file is saved to take that file's place", () => {
  assertEquals(saved({ model: "pack/heroes/mesh/a.glb", sword: "pack/b.glb" }, "pack/heroes/mine.json"), {
    version: 1,
    model: "mesh/a.glb",
    sword: "../b.glb",
  });
});

Deno.test("files of a later drop are named as if beside the first, unless that name is in use", () => {
  let names = nameFiles(NONE, { version: 1, model: "knight/scene.gltf" });
  const addSword = (sword: string): string | undefined => {
    names = nameFiles(names, { version: 1, model: "knight/scene.gltf", sword });
    return names.get(sword);
  };
  assertEquals(addSword("weapons/axe.glb"), "axe.glb");
  assertEquals(addSword("drop 1/axe.glb"), "axe.glb");
  assertEquals(addSword("sabre/scene.gltf"), "sabre/scene.gltf");
});
