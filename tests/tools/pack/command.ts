// `npx footwork`, in a folder that has mine.glb.
import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { spawnServer } from "../../support/game_page.ts";
import { run, writeFiles } from "./install.ts";
import { serveFolders, type Steps, visit } from "./visit.ts";

const MODELS = ["--hero", "mine.glb", "--level", "flat"];

/** What npx runs. It starts sooner, and ending npx itself would leave a server behind. */
const commandIn = (folder: string): string => join(folder, "node_modules/.bin/footwork");

async function waitForPlay(page: Page): Promise<void> {
  await page.waitForFunction("globalThis.footwork?.snapshot()");
}

export const COMMAND_STEPS: Steps = {
  async "its command plays a hero that is named from the user's folder"({ alone, browser }): Promise<void> {
    assertStringIncludes(await run(alone, commandIn(alone), "--help"), "npx footwork inspect");
    await visit(browser, await spawnServer(commandIn(alone), ["--port", "0", ...MODELS], alone), waitForPlay);
  },

  async "npx footwork inspect reads a model"({ alone }): Promise<void> {
    const json = await run(alone, "npx", "--no", "--", "footwork", "inspect", "mine.glb", "--json");
    assertEquals(JSON.parse(json).counts.joints, 19);
    const robot = "node_modules/footwork/assets/robot/robot.cvo";
    assertStringIncludes(await run(alone, commandIn(alone), "inspect", robot), "hammer.glb");
    assertStringIncludes(await run(alone, commandIn(alone), "inspect", "-h"), "Usage: npx footwork inspect");
  },

  async "npx footwork build writes a game that plays, and replaces nothing but a build"({ alone, browser }) {
    const build = (...args: string[]) => run(alone, commandIn(alone), "build", ...args);
    await build();
    assertStringIncludes(await build(...MODELS), "First playable frame");
    await visit(browser, await serveFolders(join(alone, "dist")), waitForPlay);

    writeFiles(alone, { "dist/CNAME": "", "theirs/index.html": "" });
    await assertRejects(() => build(), Error, "dist: it holds CNAME");
    await assertRejects(() => build("--out", "theirs"), Error, "theirs: it holds index.html");
    assert(["dist/CNAME", "theirs/index.html"].every((path) => existsSync(join(alone, path))));
  },
};
