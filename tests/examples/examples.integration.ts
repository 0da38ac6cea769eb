import { assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { join } from "node:path";
import { watchFigure, watchGround, watchRun } from "../support/figure.ts";
import { type OpenPage, openPage, spawnServer } from "../support/game_page.ts";
import { MODELS, PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { readFileSync } from "node:fs";

/** What the three.js example's camera sees at the character: 30 degrees from 5 m, centred 1 m up. */
const VIEW_METRES = 10 * Math.tan(Math.PI / 12);

async function openExample(name: string, args: string[] = []): Promise<OpenPage> {
  const command = ["run", "--quiet", "--allow-all", "tools/examples.ts", "--port", "0", ...args];
  const { url, close } = await spawnServer(Deno.execPath(), command);
  const viewport = { width: 320, height: 240 };
  return openPage({ url: url.replace("character.html", `${name}.html`), close }, { viewport });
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

Deno.test("the first example is at most 25 lines", () => {
  assertLess(
    readFileSync(join(PROJECT_ROOT, "examples/character.ts"), "utf8").trimEnd().split("\n").length,
    26,
  );
});

testWith(
  ["browser"],
  "the first example draws a hero, who runs over the ground at the player's word",
  async () => {
    await using opened = await openExample("character");
    await watchGround(opened.page, "stand still");
    await opened.page.keyboard.down("KeyW");
    await watchGround(opened.page, "go by");
    assertEquals(opened.errors, []);
  },
);

testWith(["browser"], "the second draws one who is moved from outside", async () => {
  await using opened = await openExample("follow");
  await watchRun(opened.page, await watchFigure(opened.page, "a character", () => true, { sky: 0.3 }), 0.3);
  assertEquals(opened.errors, []);
});

testWith(["browser"], "each example says so when its model is missing", async () => {
  await using opened = await openExample("character");
  for (const name of ["character", "follow", "three"]) {
    await opened.page.goto(new URL(`${name}.html?model=nobody.glb`, opened.page.url()).href);
    await opened.page.getByText("nobody.glb").waitFor();
  }
});

testWith(["browser"], "the worker drives the knight in three.js", () => checkThree([]));

testWith(
  ["browser", "corpus"],
  "the worker drives a rig of scale 0.01 in three.js",
  () => checkThree(["--model", join(MODELS, "mixamo-hero/mixamo.gltf")]),
);
