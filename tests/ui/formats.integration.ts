import { assert, assertEquals, assertGreater } from "@std/assert";
import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { drop } from "../support/drops.ts";
import { openGame } from "../support/game_page.ts";
import { testWith, WILD } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { openFlatGame, snapshot, whenLoaded, withProgress } from "./running_page.ts";

const SMALL = { viewport: { width: 320, height: 200 } };

testWith(
  ["browser", "wild"],
  "Mixamo's folder plays as dropped, and each reader is fetched for its own files",
  async () => {
    await using game = await openFlatGame(SMALL);
    const { page } = game;
    const readers: string[] = [];
    page.on("request", (request) => readers.push(.../read_fbx|read_bvh|archive/.exec(request.url()) ?? []));
    await page.reload();
    await whenLoaded(page);
    assertEquals(readers, []);

    await withProgress(page, () => drop(page, [`${WILD}/fbx/mixamo`]));
    assert("leftIndexProximal" in (await snapshot(page)).bones);
    assertEquals(readers, ["read_fbx"]);
    await page.keyboard.down("KeyW");
    await page.keyboard.press("KeyR");
    await page.waitForFunction(() =>
      footwork.snapshot().weapon === "drawn" && footwork.snapshot().position[2] > 2
    );
    await page.keyboard.press("Space");
    await page.waitForFunction(() => footwork.snapshot().position[1] > 0.2);
    await page.keyboard.up("KeyW");
    assertEquals([game.errors, await page.locator(".toast.error").count()], [[], 0]);
  },
);

testWith(["browser", "wild"], "a ZIP is served as the hero, and a dropped BVH is added to him", async () => {
  const character = readFileSync(`${WILD}/fbx/maya_kenney_character_7700_binary.fbx`);
  using folder = scratchFolder({
    "pack.zip": zipSync({ "source/a.zip": zipSync({ "Kenney.fbx": character }) }),
  });
  await using game = await openGame(["--level", "flat", "--hero", `${folder.path}/pack.zip`], SMALL);
  const { page } = game;
  page.setDefaultTimeout(120_000);
  await whenLoaded(page);
  await page.waitForFunction(() => footwork.snapshot().bones.head);
  const before = Object.keys((await snapshot(page)).bones);
  await withProgress(page, () => drop(page, [`${WILD}/bvh/Male1_C03_Run.bvh`]));
  const { bones } = await snapshot(page);
  assertEquals(Object.keys(bones), before);
  assertGreater(bones.head[1], 1);
  assertEquals([game.errors, await page.locator(".toast.error").count()], [[], 0]);
});
