import { assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { drop } from "../support/drops.ts";
import { openGame } from "../support/game_page.ts";
import { testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { afterPoses, snapshot, whenLoaded } from "./running_page.ts";

async function playFor(page: Page, seconds: number): Promise<void> {
  const { t } = await snapshot(page);
  await page.waitForFunction((end) => footwork.snapshot().t > end, t + seconds);
}

testWith(["browser"], "a game saved from the pause menu replays to the same place in the keep", async () => {
  await using game = await openGame([], { viewport: { width: 480, height: 400 } });
  using folder = scratchFolder({});
  const { page } = game;
  page.setDefaultTimeout(120_000);
  await whenLoaded(page);
  const start = await snapshot(page);

  await page.mouse.click(200, 200);
  await page.keyboard.down("KeyW");
  for (const [index, key] of ["Space", "KeyR", "KeyQ"].entries()) {
    await page.mouse.move(230 + 30 * index, 200);
    await page.keyboard.press(key);
    await playFor(page, 0.8);
  }
  await page.keyboard.up("KeyW");
  await page.mouse.down();
  await page.mouse.up();
  await playFor(page, 2);
  const played = await snapshot(page);
  assertGreater(vec3.distance(played.position, start.position), 5);

  await page.keyboard.press("Escape");
  const download = page.waitForEvent("download");
  await page.getByText("Save replay").click();
  const path = join(folder.path, "game.json");
  await (await download).saveAs(path);
  await drop(page, [path]);
  await page.waitForSelector("[data-mode=replay]");
  await page.waitForSelector("[data-mode=hero]");
  await afterPoses(page);

  const replayed = await snapshot(page);
  assertLess(vec3.distance(replayed.position, played.position), 0.001);
  assertAlmostEquals(replayed.yaw, played.yaw, 0.01);
  assertEquals([replayed.weapon, game.errors], ["drawn", []]);
});
