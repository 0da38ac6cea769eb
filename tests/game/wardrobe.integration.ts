import { assert, assertEquals, assertNotEquals, assertRejects, assertStrictEquals } from "@std/assert";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type LoadedHero, Runtime } from "../../src/mod.ts";
import { heroSource, modelsOfHero, type Sources, trackLoading } from "../../src/game/content.ts";
import { SOCKETS } from "../../src/game/socket_nudge.ts";
import { Store } from "../../src/game/store.ts";
import { Wardrobe } from "../../src/game/wardrobe.ts";
import type { FileTable } from "../../src/protocol/source.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { diskFiles } from "../../tools/disk_files.ts";
import { MODELS, PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { assertClose } from "../worker/import/gltf/gltf_builder.ts";

const ASSETS = join(PROJECT_ROOT, "assets");
const MANNY = ["manny_med_mod.gltf", "manny_med_mod.bin", "mannequin_texture.png"]
  .map((name) => join(MODELS, "animation-only", name));
const CLIPS = join(MODELS, "animation-only/Med_MovementAdvanced.glb");
const SWORD = ["sword_1handed.gltf", "sword_1handed.bin", "knight_texture.png"]
  .map((name) => join(MODELS, "kaykit-knight", name));
const FOX = join(MODELS, "sketchfab-fox/fox.glb");

function table(paths: string[], folder = ""): FileTable {
  return Object.fromEntries(paths.map((path) => [folder + basename(path), pathToFileURL(path).href]));
}

/** With the page's own worker, and no GPU. */
async function openWardrobe(): Promise<Wardrobe & Disposable> {
  const script = new URL("../../src/worker/main.ts", import.meta.url);
  const runtime = new Runtime({ worker: () => new Worker(script, { type: "module" }) });
  const store = new Store(runtime, { prepare: () => Promise.resolve(), release: () => {} });
  const files = table([join(ASSETS, "hero.glb"), join(ASSETS, "sword.glb")], "assets/");
  const sources: Sources = { assets: "assets", files, hero: [], sword: null, level: null };
  const wardrobe: Wardrobe = new Wardrobe({
    store,
    sources,
    wear: () => store.free(modelsOfHero(wardrobe.hero)),
    openComposite: () => Promise.reject(new Error("no composite was dropped")),
    report: () => {},
    progress: () => {},
  }, await store.hero(heroSource(sources), trackLoading(files)));
  return Object.assign(wardrobe, { [Symbol.dispose]: () => runtime.dispose() });
}

function assertSameHero(actual: LoadedHero["model"]["hero"], expected: LoadedHero["model"]["hero"]): void {
  assertEquals(actual.roles, expected.roles);
  for (const name of SOCKETS) {
    assertEquals(actual.sockets![name].node, expected.sockets![name].node);
    assertClose(actual.sockets![name].offset, expected.sockets![name].offset, 1e-5);
  }
}

testWith(
  ["corpus"],
  "a hero is put together from three drops, and his saved file loads him again",
  async () => {
    using wardrobe = await openWardrobe();
    await Promise.all(
      [table(MANNY, "manny/"), table([CLIPS]), table(SWORD)].map((files) => wardrobe.receive(files)),
    );
    assertEquals(wardrobe.hero.sword?.model.file, "sword_1handed.gltf");

    const clip = wardrobe.hero.model.clips.find(({ name }) => name.includes("Sneaking"))!.name;
    const guessed = structuredClone(wardrobe.hero.model.hero.sockets!);
    wardrobe.nudge("hand", { position: [0.1, 0, 0], rotation: [0, 90, 0] });
    await wardrobe.cast("walk", clip);
    // These are made while the role's reload is under way, and after it.
    const recast = wardrobe.cast("hit", null);
    await new Promise((resolve) => setTimeout(resolve));
    wardrobe.nudge("back", { position: [0.02, -0.05, 0.01], rotation: [10, -20, 30] });
    await recast;
    wardrobe.nudge("hand", { position: [0, 0.03, 0], rotation: [-40, 15, 5] });
    const shown = structuredClone(wardrobe.hero.model.hero);
    const { heroFile } = wardrobe;
    for (const name of SOCKETS) assertNotEquals(shown.sockets![name].offset, guessed[name].offset);
    assertEquals(heroFile, {
      version: 1,
      model: "manny_med_mod.gltf",
      clips: ["Med_MovementAdvanced.glb"],
      sword: "sword_1handed.gltf",
      roles: { walk: clip, hit: null },
      sockets: {
        back: { position: [0.02, -0.05, 0.01], rotation: [10, -20, 30] },
        hand: { position: [0, 0.03, 0], rotation: [-40, 15, 5] },
      },
    });

    const nudged = wardrobe.hero;
    await wardrobe.settle();
    assert(wardrobe.hero !== nudged, "the worker was not told of the nudges");
    assertSameHero(wardrobe.hero.model.hero, shown);

    const all = [...MANNY, CLIPS, ...SWORD];
    using folder = scratchFolder({
      "saved.json": JSON.stringify(heroFile),
      ...Object.fromEntries(all.map((path) => [basename(path), Deno.readFileSync(path)])),
    });
    const saved = join(folder.path, "saved.json");
    const fromCommandLine = await loadHero(diskFiles, { paths: [saved], library: join(ASSETS, "hero.glb") });
    assertSameHero(fromCommandLine.info, shown);
    await wardrobe.receive(table([FOX]));
    await wardrobe.receive(table([saved, ...all]));
    assertSameHero(wardrobe.hero.model.hero, shown);
    assertEquals(wardrobe.heroFile, heroFile);
  },
);

testWith(["corpus"], "changes end with the last that loads, and one that fails alters nothing", async () => {
  using wardrobe = await openWardrobe();
  await Promise.all([wardrobe.receive(table(MANNY)), wardrobe.receive(table([FOX]))]);
  const fox = wardrobe.hero;
  assertEquals(fox.model.file, "fox.glb");

  await assertRejects(() => wardrobe.receive(table([MANNY[0]])), Error, "manny_med_mod.bin");
  await assertRejects(() => wardrobe.cast("run", "Gallop 9"), Error, "Gallop 9");
  await wardrobe.settle();
  assertStrictEquals(wardrobe.hero, fox);
  assertEquals(wardrobe.heroFile, { version: 1, model: "fox.glb" });
});

testWith(["corpus"], "a dropped assets/hero.glb does not take the place of the built-in hero", async () => {
  using wardrobe = await openWardrobe();
  const knight = join(MODELS, "quaternius-knight/KnightCharacter.glb");
  await wardrobe.receive({ "assets/hero.glb": pathToFileURL(knight).href });
  const { clips, hero: { roles } } = wardrobe.hero.model;
  assert(!clips.some(({ name }) => name === "StrafeLeft"), "the built-in hero was loaded instead");
  assertEquals(roles.strafeLeft, { clip: "StrafeLeft", borrowed: true });
  assertEquals(wardrobe.heroFile.model, "hero.glb");
});
