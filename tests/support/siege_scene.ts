// The siege's rules on their real field, with the built-in hero's moves, and no worker.
import { join } from "node:path";
import { createSiege } from "../../src/game/siege/siege.ts";
import { CharacterRules, createWorld } from "../../src/mod.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { buildLevel } from "../../src/worker/import/level.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { ASSETS } from "../../tools/cli.ts";
import { diskFiles } from "../../tools/disk_files.ts";

export async function loadSiegeScene() {
  const { bvh } = buildLevel(await loadModel(diskFiles, join(ASSETS, "siege/field.glb")));
  const { info: { moveset } } = await loadHero(diskFiles, {
    paths: [join(ASSETS, "hero.glb")],
    defaultSword: join(ASSETS, "sword.glb"),
  });
  const world = createWorld(bvh);
  const start = (size: number, seed?: number) =>
    createSiege(new CharacterRules(moveset, { world, armed: true }), { size, moveset, world, seed });
  return { world, moveset, start };
}
