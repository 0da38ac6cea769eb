// The package in projects that have no settings at all.
import { assertEquals, assertMatch } from "@std/assert";
import * as esbuild from "esbuild";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { type RunningServer, startServer } from "../../../tools/site/server.ts";
import { folderSite } from "../../../tools/site/site.ts";
import { spawnServer } from "../../support/game_page.ts";
import { PROJECT_ROOT } from "../../support/requirements.ts";
import { run, writeFiles } from "./install.ts";
import { assertFindings, type Findings, probeFiles, program } from "./probe.ts";
import { lastingWorkers, serveFolders, type Steps, visit } from "./visit.ts";

const ICON = '<link rel="icon" href="data:,">';
const MODULE = `${ICON}<script type="module" src="main.js"></script>`;
const SCRIPT = `${ICON}<script src="main.js"></script>`;

/** `knight` is a line that gives the URL of the package's hero.glb that name. */
function project(folder: string, knight: string, files: Record<string, string>): string {
  const main = `${knight}
    import { startProbe } from "./probe.js";
    globalThis.startProbe = (options) => startProbe("models/", knight, options);`;
  return writeFiles(folder, {
    "package.json": '{ "type": "module" }',
    "src/index.js": main,
    "src/probe.js": program("probe.js"),
    ...probeFiles("public/models/"),
    ...files,
  });
}

/** Runs the probe in a page. Unless all is in one script, the clips must not come before they are borrowed. */
async function probe(
  browser: Browser,
  server: RunningServer,
  { sameThread = false, isSplit = true, allowed = /missing\.glb/ } = {},
): Promise<void> {
  const clips = readFileSync(join(PROJECT_ROOT, "assets/clips.glb")).subarray(0, 300).toString("base64");
  const scripts: string[] = [];
  const countClips = async (): Promise<number> => {
    const texts = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
    return texts.filter((text) => text.includes(clips)).length;
  };
  const before = (page: Page) =>
    page.on("request", (request) => /^http.*\.js\b/.test(request.url()) && scripts.push(request.url()));

  await visit(browser, server, async (page) => {
    await page.waitForFunction("globalThis.startProbe");
    await page.evaluate(`void (globalThis.probe = startProbe({ sameThread: ${sameThread} }))`);
    const knight = await page.evaluate("probe.knight()");
    if (isSplit) assertEquals(await countClips(), 0);
    const borrower = await page.evaluate("probe.borrower()");
    assertEquals(await countClips(), 1);
    const findings: Findings = { knight, borrower, formats: await page.evaluate("probe.formats()") };
    await assertFindings(findings, sameThread);
    assertEquals(await lastingWorkers(page), sameThread ? 0 : 1);
  }, { allowed, before });
}

/** Starts Vite's dev server in a project, on this computer only. */
export function serveWithVite(vite: string, folder: string): Promise<RunningServer> {
  const script = `import { createServer } from "${vite}";
    const server = await (await createServer({ server: { host: "127.0.0.1" } })).listen();
    console.log(server.resolvedUrls.local[0]);`;
  return spawnServer("node", ["--input-type=module", "--eval", script], folder);
}

function viteSteps(vite: string): Steps {
  const make = (beside: string): string =>
    project(join(beside, vite), 'import knight from "footwork/assets/hero.glb?url";', {
      "index.html": MODULE.replace("main.js", "/src/index.js"),
    });
  return {
    async [`${vite} serves it, pre-bundled`]({ beside, browser }): Promise<void> {
      const folder = make(beside);
      await probe(browser, await serveWithVite(vite, folder));
      assertMatch(readFileSync(join(folder, "node_modules/.vite/deps/_metadata.json"), "utf8"), /"footwork"/);
    },
    async [`${vite} builds it`]({ beside, browser }): Promise<void> {
      const folder = make(beside);
      await run(folder, "node", `../node_modules/${vite}/bin/vite.js`, "build");
      await probe(browser, await serveFolders(join(folder, "dist")));
    },
  };
}

async function withEsbuild(
  folder: string,
  page: string,
  options: esbuild.BuildOptions,
): Promise<RunningServer> {
  project(folder, 'import knight from "footwork/assets/hero.glb";', { "public/index.html": page });
  const { warnings } = await esbuild.build({
    absWorkingDir: folder,
    entryPoints: { main: "src/index.js" },
    bundle: true,
    outdir: "public",
    loader: { ".glb": "file" },
    ...options,
  }).finally(esbuild.stop);
  assertEquals(warnings, []);
  return serveFolders(join(folder, "public"));
}

const STRICT = `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'wasm-unsafe-eval'">`;
const SPLIT = { format: "esm", splitting: true, minify: true } as const;

export const BUNDLER_STEPS: Steps = {
  ...viteSteps("vite6"),
  ...viteSteps("vite7"),
  ...viteSteps("vite8"),

  async "webpack builds it, and warns of nothing but sizes"({ beside, browser }): Promise<void> {
    const knight = 'const knight = new URL("footwork/assets/hero.glb", import.meta.url);';
    const folder = project(join(beside, "webpack"), knight, { "public/index.html": SCRIPT });
    const script = `import webpack from "webpack";
      webpack({ mode: "production" }, (error, stats) => {
        const { errors, warnings } = stats.toJson();
        const faults = [...errors, ...warnings].filter(({ message }) => !/size limit|performance/.test(message));
        console.log(JSON.stringify(faults));
      });`;
    assertEquals(await run(folder, "node", "--input-type=module", "--eval", script), "[]\n");
    await probe(browser, await serveFolders(join(folder, "public"), join(folder, "dist")));
  },

  async "esbuild builds it from one entry, split or as one script"({ beside, browser }): Promise<void> {
    await probe(browser, await withEsbuild(join(beside, "split"), MODULE, SPLIT));
    await probe(browser, await withEsbuild(join(beside, "script"), SCRIPT, {}), { isSplit: false });
  },

  async "where blob: scripts are forbidden, it starts the worker.js beside it"(
    { beside, browser },
  ): Promise<void> {
    const entryPoints = { main: "src/index.js", worker: "footwork/worker" };
    const server = await withEsbuild(join(beside, "strict"), STRICT + MODULE, { ...SPLIT, entryPoints });
    await probe(browser, server, { allowed: /missing\.glb|Content Security Policy/ });
  },

  async "an import map is enough, with a worker and without"({ beside, browser }): Promise<void> {
    const imports = { footwork: "/footwork/packed/library/mod.js" };
    const folder = project(join(beside, "map"), 'const knight = "footwork/assets/hero.glb";', {
      "public/index.html": `<script type="importmap">${JSON.stringify({ imports })}</script>` +
        MODULE.replace("main.js", "index.js"),
    });
    const site = new Map([
      ...folderSite(join(folder, "public")),
      ...folderSite(join(folder, "src")),
      ...folderSite(join(beside, "node_modules/footwork"), "footwork/"),
    ]);
    for (const sameThread of [false, true]) {
      await probe(browser, await startServer(site, "127.0.0.1", 0), { sameThread });
    }
  },
};
