// The programs in today's manuals and the last release's, bundled in the way that the release gave.
import { assertEquals } from "@std/assert";
import * as esbuild from "esbuild";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { type RunningServer, startServer } from "../../../tools/site/server.ts";
import { folderSite } from "../../../tools/site/site.ts";
import { difference, watchFigure, watchRun } from "../../support/figure.ts";
import { PROJECT_ROOT } from "../../support/requirements.ts";
import { scratchFolder } from "../../support/scratch_folder.ts";
import { writeFiles } from "./install.ts";
import { typeCheck } from "./type_check.ts";
import { type Steps, visit } from "./visit.ts";

const RELEASED = join(PROJECT_ROOT, "tests/released/edc4ac1");

/** A comment after a `console.log` says what it prints. */
function snippetOf(name: string, code: string) {
  const prints = [...code.matchAll(/^console\.log.*\/\/ (.*)$/gm)].map(([, text]) => text);
  return { name, code, prints, draws: code.includes("requestAnimationFrame") };
}

/** The programs in today's manual, and in the last release's. */
const SNIPPETS = [
  ...["library", "install", "characters", "animation"]
    .flatMap((
      page,
    ) => [...readFileSync(join(PROJECT_ROOT, `docs/${page}.md`), "utf8").matchAll(/```ts\n(.*?)```/gs)])
    .map(([, code], index) => snippetOf(`snippet_${index}`, code)),
  ...readdirSync(RELEASED).filter((file) => file.startsWith("manual_"))
    .map((file) => snippetOf(file.slice(0, -".ts".length), readFileSync(join(RELEASED, file), "utf8"))),
];

function writePrograms(folder: string): void {
  cpSync(RELEASED, join(folder, "released"), { recursive: true });
  writeFiles(folder, {
    ...Object.fromEntries(SNIPPETS.map(({ name, code }) => [`${name}.ts`, code])),
    "character.ts": readFileSync(join(PROJECT_ROOT, "examples/character.ts")),
    "index.html": '<link rel="icon" href="data:,"><canvas style="width: 320px; height: 240px"></canvas>',
  });
}

/** Runs a script as the page's own, and returns what it printed. */
function runScript(page: Page, url: string): Promise<string[]> {
  return page.evaluate(async (url) => {
    const printed: string[] = [];
    console.log = (...values) => printed.push(values.map(String).join(" "));
    await import(url);
    return printed;
  }, url);
}

/** Bundles with the worker as a second entry, and serves a page that has a canvas. */
async function serveBundle(
  user: string,
  names: string[],
  options?: esbuild.BuildOptions,
): Promise<RunningServer> {
  writePrograms(user);
  using output = scratchFolder();
  const { warnings } = await esbuild.build({
    absWorkingDir: user,
    entryPoints: [...names.map((name) => `${name}.ts`), { in: "footwork/worker", out: "worker" }],
    bundle: true,
    format: "esm",
    splitting: true,
    outdir: output.path,
    ...options,
  }).finally(esbuild.stop);
  assertEquals(warnings, []);

  const site = folderSite(join(user, "node_modules/footwork/assets"), "assets/");
  for (const [path, file] of folderSite(output.path)) site.set(path, readFileSync(file as string));
  return startServer(site.set("index.html", join(user, "index.html")), "127.0.0.1", 0);
}

export const MANUAL_STEPS: Steps = {
  "the manuals' programs and the first example type-check with nothing else installed"({ alone }) {
    writePrograms(alone);
    const files = ["character.ts", "released/character.ts", ...SNIPPETS.map(({ name }) => `${name}.ts`)];
    typeCheck(alone, files, { module: "nodenext" });
  },

  async "the manuals' programs print what they say, and each that draws shows a knight"({ alone, browser }) {
    await visit(browser, await serveBundle(alone, SNIPPETS.map(({ name }) => name)), async (page) => {
      for (const { name, prints, draws } of SNIPPETS) {
        assertEquals(await runScript(page, `/${name}.js`), prints, name);
        if (!draws) continue;
        const before = await watchFigure(page, "the knight", () => true, { sky: 0.3 });
        await page.keyboard.down("KeyD");
        await watchFigure(page, "him move", (seen) => difference(seen, before) > 0.4, { sky: 0.3 });
        await page.keyboard.up("KeyD");
        await page.reload();
      }
    });
  },

  async "the last release's examples run unchanged"({ alone, browser }): Promise<void> {
    const options = { nodePaths: [join(PROJECT_ROOT, "node_modules")], entryNames: "[name]" };
    await visit(
      browser,
      await serveBundle(alone, ["released/character", "released/three"], options),
      async (page) => {
        await runScript(page, "/character.js");
        const idle = await watchFigure(page, "a character", () => true, { sky: 0.3 });
        await page.keyboard.down("ArrowUp");
        await watchRun(page, idle, 0.3);
        await page.reload();
        await runScript(page, "/three.js");
        const standing = await watchFigure(page, "a character in three.js");
        await page.mouse.click(160, 200);
        await watchRun(page, standing);
      },
    );
  },
};
