// Writes assets/ from the generators, or checks that it is what they give.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { clipLibrary } from "./assets/knight/clip_library.ts";
import { knightAssets } from "./assets/knight/mod.ts";
import { worldAssets } from "./assets/world/mod.ts";
import { ASSETS, print, runCommand } from "./cli.ts";

await runCommand({
  help: `Usage: deno task assets [--check]

Generates the hero, his clips, the level and the props in assets/.

  --check   Write nothing, and fail if a file differs from what would be written`,
  options: { check: { type: "boolean" } },
}, async ({ values }) => {
  const knight = await knightAssets();
  const clips = await clipLibrary(knight["hero.glb"]);
  const assets = Object.entries({ ...knight, "clips.glb": clips, ...await worldAssets() });
  for (const [name, bytes] of assets) {
    const path = join(ASSETS, name);
    if (existsSync(path) && readFileSync(path).equals(bytes)) continue;
    if (values.check) throw new Error(`${path}: out of date; run \`deno task assets\``);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
    print(`Wrote assets/${name}`);
  }
});
