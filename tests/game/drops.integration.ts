import { assert, assertEquals, assertRejects } from "@std/assert";
import { zipSync } from "fflate";
import { summarize } from "../../src/game/change_summary.ts";
import { heroSource, modelsOfHero, type Sources, trackLoading } from "../../src/game/content.ts";
import { Store } from "../../src/game/store.ts";
import { type Change, type HeroChange, Wardrobe } from "../../src/game/wardrobe.ts";
import { Runtime } from "../../src/mod.ts";
import type { OpenFiles } from "../../src/worker/importing.ts";
import { LocalWorker } from "../support/local_worker.ts";
import { openFiles } from "../../src/worker/import/open_files.ts";
import { staticGlb } from "../../tools/assets/kit/glb.ts";
import { box } from "../../tools/assets/kit/shapes.ts";
import { modelSite } from "../../tools/site/models.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { GltfBuilder, riggedFile } from "../worker/import/gltf/gltf_builder.ts";

type Contents = Record<string, string | Uint8Array>;

function withClips(file: GltfBuilder, names: string[]): GltfBuilder {
  for (const name of names) file.clip(name, { node: 1, path: "translation" }, [0, 1], [0, 1, 0, 0, 2, 0]);
  return file;
}

const character = (...clips: string[]) => withClips(riggedFile(), clips);

function clipFile(...clips: string[]): Uint8Array {
  const file = new GltfBuilder();
  file.add("nodes", { name: "root", children: [1] });
  file.add("nodes", { name: "tip", translation: [0, 1, 0] });
  return withClips(file, clips).glb();
}

const SWORD = await staticGlb("sword", [{ surface: { name: "steel" }, mesh: box([0.15, 1.2, 0.02]) }]);

/** Each is a new `File`, as when it is picked, and is newer than those before it. */
function pick(contents: Contents) {
  return Object.fromEntries(
    Object.entries(contents).map((
      [path, bytes],
      lastModified,
    ) => [path, new File([bytes as BlobPart], path, { lastModified })]),
  );
}

/** With the worker's handler on this thread, so that its reads can be counted. */
async function openWardrobe() {
  let reads: string[] = [];
  const open: OpenFiles = (table, onProgress) => ({
    async read(path) {
      const bytes = await openFiles(table, onProgress).read(path);
      if (bytes) reads.push(path);
      return bytes;
    },
  });
  const workers: LocalWorker[] = [];
  const runtime = new Runtime({ worker: () => workers[workers.push(new LocalWorker(open)) - 1] });
  const store = new Store(runtime, { prepare: () => Promise.resolve(), release: () => {} });
  const files = pick({ "assets/hero.glb": character("Idle").glb(), "assets/sword.glb": SWORD });
  const sources: Sources = { assets: "assets", files, hero: [], sword: null, level: null };
  let last: Change;
  const wardrobe: Wardrobe = new Wardrobe({
    store,
    sources,
    wear: () => store.free(modelsOfHero(wardrobe.hero)),
    openComposite: ({ models }) => Promise.resolve(store.free(models)),
    report: (change) => last = change,
    progress: () => {},
  }, await store.hero(heroSource(sources), trackLoading(files)));
  return {
    wardrobe,
    drop: (contents: Contents) => wardrobe.receive(pick(contents)),
    last: () => last as HeroChange,
    /** What the card says, a line each. */
    said() {
      const { title, lines, unused } = summarize(last);
      return [title, ...[...lines, ...unused].map(({ label, items }) => `${label}: ${items.join(", ")}`)];
    },
    /** With an importer that has only just started. */
    async readsOf(change: () => Promise<void>) {
      reads = [];
      workers.at(-1)!.sayIdle();
      await change();
      return reads.sort();
    },
    [Symbol.dispose]: () => runtime.dispose(),
  };
}

function gltfAndBin(file: GltfBuilder, stem: string): Contents {
  const glb = file.glb();
  const binary = glb.subarray(28 + new DataView(glb.buffer, glb.byteOffset).getUint32(12, true));
  return { [`${stem}.gltf`]: file.gltf(`${stem.split("/").at(-1)}.bin`), [`${stem}.bin`]: binary };
}

Deno.test("a drop's files are read once, kept while he is the hero, and freed with him", async () => {
  using game = await openWardrobe();
  const { wardrobe, drop, readsOf } = game;
  const pack = {
    ...gltfAndBin(character("Idle"), "a/man"),
    "a/run.glb": clipFile("Run"),
    "a/axe.glb": SWORD,
  };
  assertEquals(await readsOf(() => drop(pack)), Object.keys(pack).sort());
  assertEquals(await readsOf(() => wardrobe.cast("walk", "Run")), []);
  const zip = zipSync({ "hit.glb": clipFile("Hit"), "die.glb": clipFile("Death") });
  assertEquals(await readsOf(() => drop({ "more.zip": zip })), ["more.zip"]);
  assertEquals(await readsOf(() => wardrobe.cast("walk", "Hit")), []);

  await drop({ "other.glb": character().glb() });
  assertEquals(await readsOf(() => wardrobe.undo()), [...Object.keys(pack), "more.zip"].sort());
});

Deno.test("a drop says what it changed, and why each other file was not used", async () => {
  using game = await openWardrobe();
  const { drop, said } = game;
  await drop({ "run.glb": clipFile("Run"), "a.glb": SWORD, "b.glb": SWORD, "skin.png": "", "c.blend": "" });
  const [title, clips, roles, ...rest] = said();
  assertEquals([title, clips], ["Updated hero.glb", "New clips: Run"]);
  assert(roles.includes("Run: Run") && !roles.includes("Idle:"), roles);
  assertEquals(rest, [
    "Sword: a.glb",
    "he carries one sword, and that is a.glb: b.glb",
    "not a glTF, VRM, FBX or BVH file: c.blend",
    "none of the hero's models refers to it: skin.png",
  ]);

  await drop({ "robot.cvo": "part {\nModel=a.glb\n}", "a.glb": SWORD, "b.glb": SWORD });
  assertEquals(said(), ["Opened robot.cvo", "robot.cvo does not name it: b.glb"]);
  await assertRejects(() => drop({ "a.bin": "", "a.png": "" }), Error, "a.bin: is not a model");
});

Deno.test("the newest hero file is followed, and the clips that it leaves out can be added", async () => {
  using game = await openWardrobe();
  const { wardrobe, drop, said, last } = game;
  await drop({
    "a.json": `{ "version": 1, "model": "man.glb", "turn": 10 }`,
    "b.json": `{ "version": 1, "model": "man.glb", "turn": 20 }`,
    "man.glb": character("Idle").glb(),
    "run.glb": clipFile("Run"),
  });
  assertEquals(said().slice(-2), [
    "the hero file b.json was followed: a.json",
    "the hero file b.json does not name it: run.glb",
  ]);
  await last().addUnusedClips!();
  const { clips, turn } = wardrobe.heroFile;
  assertEquals([clips, turn], [["run.glb"], 20]);

  const misspelt = { "man.hero.json": `{ "version": 1, "modle": "man.glb" }`, "man.glb": character().glb() };
  await assertRejects(() => drop(misspelt), Error, "man.hero.json: ");
});

Deno.test("a new hero can be undone, or become the last one's clips", async () => {
  using game = await openWardrobe();
  const { wardrobe, drop, last } = game;
  await drop({ "man.glb": character("Idle").glb(), "axe.glb": SWORD });
  wardrobe.nudge("hand", { position: [0.1, 0, 0] });
  const before = wardrobe.heroFile;
  await drop({ "library.glb": character("Run").glb() });
  assertEquals(wardrobe.heroFile, { version: 1, model: "library.glb" });
  await wardrobe.undo();
  assertEquals(wardrobe.heroFile, before);

  await drop({ "library.glb": character("Run").glb() });
  await last().useAsClips!();
  assertEquals(wardrobe.heroFile, { ...before, clips: ["library.glb"] });
  await drop({ "library.glb": character("Walk").glb() });
  assertEquals(wardrobe.heroFile, { ...before, clips: ["library.glb"] });
  assertEquals(wardrobe.hero.model.hero.roles.walk?.clip, "Walk");
});

Deno.test("a file that is picked again replaces its earlier self, and an added one can be removed", async () => {
  using game = await openWardrobe();
  const { wardrobe, drop, said, readsOf } = game;
  const man = gltfAndBin(character("Idle"), "a/man");
  await drop({ ...man, "a/clips/run.glb": clipFile("Run", "Trot") });
  await wardrobe.cast("walk", "Trot");
  const before = wardrobe.heroFile;
  for (const clip of ["Hit", "Death", "Hit"]) await drop({ "run.glb": clipFile("Trot", clip) });
  assertEquals(said().slice(1, 4), ["Read again: run.glb", "New clips: Hit", "Lost clips: Death"]);
  assertEquals(wardrobe.heroFile, before);

  assertEquals(await readsOf(() => drop({ "man.bin": man["a/man.bin"] })), ["a/man.bin", "a/man.gltf"]);
  await drop(gltfAndBin(character("Idle", "Dodge"), "a/man"));
  assertEquals(said().slice(0, 3), ["Updated man.gltf", "Read again: man.gltf", "New clips: Dodge"]);
  assertEquals(wardrobe.heroFile, before);

  for (let count = 0; count < 2; count++) {
    await drop({ "more.zip": zipSync({ "die.glb": clipFile("Death") }) });
  }
  assertEquals(said()[1], "Read again: die.glb");

  for (const path of wardrobe.hero.heroFile.clips!) await wardrobe.remove(path);
  assertEquals(wardrobe.heroFile, { version: 1, model: "man.gltf" });
  await drop({ "edited.json": `{ "version": 1, "model": "man.gltf", "turn": 90 }` });
  assertEquals(wardrobe.heroFile.turn, 90);
});

Deno.test("downloads that share their names take nothing from each other", async () => {
  using game = await openWardrobe();
  const { wardrobe, drop } = game;
  const first = gltfAndBin(character("Idle"), "scene");
  await drop(first);
  await drop({ "run.glb": clipFile("Run") });
  await assertRejects(() => drop({ "scene.gltf": first["scene.gltf"] }), Error, "scene.bin");

  const renamed = new TextDecoder().decode(first["scene.gltf"] as Uint8Array).replace('"tip"', '"tail"');
  await drop({ ...first, "scene.gltf": renamed });
  assertEquals(wardrobe.heroFile, { version: 1, model: "scene.gltf" });
});

Deno.test("the built-in hero's saved file needs no other, dropped or served", async () => {
  using game = await openWardrobe();
  const { wardrobe, drop } = game;
  await wardrobe.cast("walk", "Idle");
  const saved = JSON.stringify(wardrobe.heroFile);
  await drop({ "man.glb": character().glb() });
  await drop({ "saved.json": saved });
  assertEquals([wardrobe.hero.model.file, JSON.stringify(wardrobe.heroFile)], ["assets/hero.glb", saved]);

  using folder = scratchFolder({ "saved.json": saved });
  const site = await modelSite({ hero: [`${folder.path}/saved.json`], sword: null, level: null });
  assertEquals([...site.keys()].filter((url) => url.startsWith("models/")).length, 1);
});
