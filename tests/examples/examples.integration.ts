import { assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { difference, type Sighting, watchFigure } from "../support/figure.ts";
import { type OpenPage, openPage, spawnServer } from "../support/game_page.ts";
import { MODELS, testWith } from "../support/requirements.ts";

/** What the three.js example's camera sees at the character: 30 degrees from 5 m, centred 1 m up. */
const VIEW_METRES = 10 * Math.tan(Math.PI / 12);

async function openExample(name: string, args: string[] = []): Promise<OpenPage> {
  const command = ["run", "--quiet", "--allow-all", "tools/examples.ts", "--port", "0", ...args];
  const { url, close } = await spawnServer(Deno.execPath(), command);
  const viewport = { width: 320, height: 240 };
  return openPage({ url: url.replace("character.html", `${name}.html`), close }, { viewport });
}

/** Waits for a pose far from `idle`, and then for one far from that, which no held pose can give. */
async function watchRun(page: Page, idle: Sighting, sky = 0): Promise<void> {
  const stride = await watchFigure(page, "him start", (seen) => difference(seen, idle) > 0.4, { sky });
  for (let lap = 0, last = stride; lap < 3; lap++) {
    last = await watchFigure(page, "him run", (seen) => difference(seen, last) > 0.3, { sky });
  }
}

/** Several looks in a row must agree, since a change of quality alters the picture too. */
async function watchGround(page: Page, motion: "stand still" | "go by"): Promise<void> {
  const corners: number[] = [];
  await watchFigure(page, `the ground ${motion}`, ({ corner }) => {
    corners.push(corner);
    return corners.length >= 4 && new Set(corners.slice(-4)).size === (motion === "go by" ? 4 : 1);
  });
}

async function checkThree(args: string[]): Promise<void> {
  await using opened = await openExample("three", args);
  const idle = await watchFigure(opened.page, "a character");
  const metresUp = (fraction: number): number => 1 + (0.5 - fraction) * VIEW_METRES;
  assertAlmostEquals(metresUp(idle.bottom), 0, 0.15, "his feet are on the ground");
  assertAlmostEquals(metresUp(idle.top), 1.8, 0.25, "he is of human height");
  assertLess(idle.width * VIEW_METRES, 1.2, "his arms are down");

  await opened.page.mouse.click(160, 200);
  await watchRun(opened.page, idle);
  assertEquals(opened.errors, []);
}

testWith(["browser"], "the first example draws a character, who runs over the ground", async () => {
  await using opened = await openExample("character");
  const sky = 0.3;
  const idle = await watchFigure(opened.page, "a character", () => true, { sky });
  assertGreater(idle.bottom - idle.top, 0.3);
  assertLess(idle.bottom - idle.top, 0.6);
  await watchGround(opened.page, "stand still");

  await opened.page.keyboard.down("ArrowUp");
  await watchRun(opened.page, idle, sky);
  await watchGround(opened.page, "go by");
  assertEquals(opened.errors, []);
});

testWith(["browser"], "the worker drives the knight in three.js", () => checkThree([]));

testWith(
  ["browser", "corpus"],
  "the worker drives a rig of scale 0.01 in three.js",
  () => checkThree(["--model", join(MODELS, "mixamo-hero/mixamo.gltf")]),
);
