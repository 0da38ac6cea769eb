import { assertEquals, assertLess } from "@std/assert";
import { join } from "node:path";
import { watchFigure, watchGround, watchRun } from "../support/figure.ts";
import { type OpenPage, openPage, spawnServer } from "../support/game_page.ts";
import { MODELS, PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { readFileSync } from "node:fs";

async function openExample(name: string, args: string[] = []): Promise<OpenPage> {
  const command = ["run", "--quiet", "--allow-all", "tools/examples.ts", "--port", "0", ...args];
  const { url, close } = await spawnServer(Deno.execPath(), command);
  const viewport = { width: 320, height: 240 };
  return openPage({ url: url.replace("character.html", `${name}.html`), close }, { viewport });
}

Deno.test("the pages with a playable hero are at most 25 lines", () => {
  for (const name of ["character", "three"]) {
    assertLess(
      readFileSync(join(PROJECT_ROOT, `examples/${name}.ts`), "utf8").trimEnd().split("\n").length,
      26,
    );
  }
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

testWith(
  ["browser", "corpus"],
  "the three.js example plays a character of your own in the keep",
  async () => {
    await using opened = await openExample("three", ["--model", join(MODELS, "kaykit-knight/Knight.glb")]);
    await watchGround(opened.page, "stand still");
    await opened.page.keyboard.down("KeyW");
    await watchGround(opened.page, "go by");
    assertEquals(opened.errors, []);
  },
);
