// The package as its users meet it: packed from a copy of the project, and installed in an empty folder.
import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { startServer } from "../../tools/site/server.ts";
import { folderSite } from "../../tools/site/site.ts";
import { difference, watchFigure, watchRun } from "../support/figure.ts";
import { type OpenPage, openPage, spawnServer } from "../support/game_page.ts";
import { MODELS, PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import * as esbuild from "esbuild";
import ts from "typescript";

const SOURCES = ["assets", "docs", "src", "tools", "deno.json", "deno.lock", "package.json", ".gitignore"];

const RELEASED = join(PROJECT_ROOT, "tests/released/edc4ac1");

/** A comment after a `console.log` says what it prints. */
function snippetOf(name: string, code: string) {
  const prints = [...code.matchAll(/^console\.log.*\/\/ (.*)$/gm)].map(([, text]) => text);
  return { name, code, prints, draws: code.includes("requestAnimationFrame") };
}

/** The programs in today's manual, and in the last release's. */
const SNIPPETS = [
  ...["library", "characters", "animation"]
    .flatMap((
      page,
    ) => [...readFileSync(join(PROJECT_ROOT, `docs/${page}.md`), "utf8").matchAll(/```ts\n(.*?)```/gs)])
    .map(([, code], index) => snippetOf(`snippet_${index}`, code)),
  ...readdirSync(RELEASED).filter((file) => file.startsWith("manual_"))
    .map((file) => snippetOf(file.slice(0, -".ts".length), readFileSync(join(RELEASED, file), "utf8"))),
];

function run(cwd: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: "utf8" });
  assertEquals(status, 0, `${program} ${args.join(" ")}: ${error ?? stdout + stderr}`);
  return stdout;
}

function install(user: string): void {
  using copy = scratchFolder();
  for (const name of SOURCES) cpSync(join(PROJECT_ROOT, name), join(copy.path, name), { recursive: true });
  const tarball = run(copy.path, "npm", "pack", "--silent").trim();
  run(user, "npm", "install", "--no-audit", "--no-fund", "--prefix", ".", join(copy.path, tarball));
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

/** Bundles as a user would, with no options but `options`, and opens a page that has a canvas. */
async function openBundle(user: string, names: string[], options: esbuild.BuildOptions): Promise<OpenPage> {
  using output = scratchFolder();
  const { warnings } = await esbuild.build({
    absWorkingDir: user,
    entryPoints: [...names.map((name) => `${name}.ts`), { in: "footwork/worker", out: "worker" }],
    bundle: true,
    outdir: output.path,
    ...options,
  }).finally(esbuild.stop);
  assertEquals(warnings, []);

  const site = folderSite(join(user, "node_modules/footwork/assets"), "assets/");
  for (const [path, file] of folderSite(output.path)) site.set(path, readFileSync(file as string));
  for (const name of ["index.html", "mine.glb"]) site.set(name, join(user, name));
  return openPage(await startServer(site, "127.0.0.1", 0));
}

/** Each is given the user's folder. */
const STEPS: Record<string, (user: string) => void | Promise<void>> = {
  "it comes alone, with the licences of what it bundles and no path of where it was built"(user): void {
    const installed = readdirSync(join(user, "node_modules")).filter((name) => !name.startsWith("."));
    assertEquals(installed, ["footwork"]);
    const packed = join(user, "node_modules/footwork/packed");
    const notices = readFileSync(join(packed, "NOTICES.txt"), "utf8");
    assertMatch(notices, /gl-matrix .*twgl\.js .*Permission/s);
    assertMatch(notices, /draco3dgltf .*\s+Apache License/);
    for (const [path, file] of folderSite(packed)) {
      assert(!readFileSync(file as string).includes("/footwork-"), path);
    }
  },

  async "its command plays a hero that is named from the user's folder"(user): Promise<void> {
    assertStringIncludes(run(user, "npx", "--no", "--", "footwork", "--help"), "Usage: npx footwork");
    // What npx runs. Ending npx itself would leave the server behind.
    const command = join(user, "node_modules/.bin/footwork");
    const args = ["--port", "0", "--hero", "mine.glb", "--level", "flat"];
    await using game = await openPage(await spawnServer(command, args, user));
    await game.page.waitForFunction("globalThis.footwork?.snapshot()", null, { timeout: 120_000 });
    assertEquals(game.errors, []);
  },

  "the manual's programs and the first example type-check with nothing else installed"(user): void {
    const tsc = join(PROJECT_ROOT, "node_modules/typescript/bin/tsc");
    const files = ["character.ts", "released/character.ts", ...SNIPPETS.map(({ name }) => `${name}.ts`)];
    run(user, "node", tsc, "--noEmit", "--strict", "--module", "preserve", "--target", "es2022", ...files);
  },

  async "the manuals' programs print what they say, and each that draws shows a knight"(user): Promise<void> {
    await using opened = await openBundle(user, SNIPPETS.map(({ name }) => name), {
      format: "esm",
      splitting: true,
    });
    for (const { name, prints, draws } of SNIPPETS) {
      assertEquals(await runScript(opened.page, `/${name}.js`), prints, name);
      if (!draws) continue;
      const before = await watchFigure(opened.page, "the knight", () => true, { sky: 0.3 });
      await opened.page.keyboard.down("KeyD");
      await watchFigure(opened.page, "him move", (seen) => difference(seen, before) > 0.4, { sky: 0.3 });
      await opened.page.keyboard.up("KeyD");
      await opened.page.reload();
    }
    assertEquals(opened.errors, []);
  },

  async "the last release's examples run unchanged"(user): Promise<void> {
    const options = { nodePaths: [join(PROJECT_ROOT, "node_modules")], entryNames: "[name]" };
    await using opened = await openBundle(user, ["released/character", "released/three"], {
      ...options,
      format: "esm",
      splitting: true,
    });
    const { page } = opened;
    await runScript(page, "/character.js");
    const idle = await watchFigure(page, "a character", () => true, { sky: 0.3 });
    await page.keyboard.down("ArrowUp");
    await watchRun(page, idle, 0.3);
    await page.reload();
    await runScript(page, "/three.js");
    const standing = await watchFigure(page, "a character in three.js");
    await page.mouse.click(160, 200);
    await watchRun(page, standing);
    assertEquals(opened.errors, []);
  },

  async "a script, a module and a split module each find the worker, and decode Draco"(user): Promise<void> {
    for (
      const options of [{}, { format: "esm" }, { format: "esm", splitting: true, minify: true }] as const
    ) {
      await using opened = await openBundle(user, ["draco"], options);
      await opened.page.addScriptTag({ url: "draco.js", type: "format" in options ? "module" : "" });
      await opened.page.waitForFunction("document.title");
      assertEquals([await opened.page.title(), opened.errors], ["19 joints", []], JSON.stringify(options));
    }
  },

  "Deno runs the library and its worker unbundled"(user): void {
    assertEquals(run(user, Deno.execPath(), "run", "--check", "--allow-read", "unbundled.ts"), "19 joints\n");
  },

  "Node runs the motor, and is told why it cannot run the worker"(user): void {
    const script = `import { createMotor, Runtime } from "footwork";
      console.log(createMotor().grounded);
      try { new Runtime(); } catch (error) { console.log(error.message); }`;
    assertMatch(run(user, "node", "--input-type=module", "--eval", script), /^false\n.*needs a Web Worker/);
  },
};

testWith(["browser", "corpus", "npm"], "the tarball gives the game and the library", async ({ step }) => {
  using user = scratchFolder({
    ...Object.fromEntries(SNIPPETS.map(({ name, code }) => [`${name}.ts`, code])),
    "character.ts": readFileSync(join(PROJECT_ROOT, "examples/character.ts")),
    "mine.glb": readFileSync(join(MODELS, "compressed/CesiumMan-draco.glb")),
    "index.html": '<link rel="icon" href="data:,"><canvas style="width: 320px; height: 240px"></canvas>',
    "draco.ts": `import { Runtime } from "footwork";
      new Runtime().load("mine.glb").then(({ joints }) => document.title = joints.length + " joints");`,
    "unbundled.ts": `import { Runtime } from "footwork";
      const runtime = new Runtime();
      console.log((await runtime.load(import.meta.resolve("./mine.glb"))).joints.length + " joints");
      runtime.dispose();`,
  });
  cpSync(RELEASED, join(user.path, "released"), { recursive: true });
  install(user.path);
  for (const [name, check] of Object.entries(STEPS)) await step(name, () => check(user.path));
});

Deno.test("the package's command uses no built-in that Node 20 lacks, on any path", () => {
  const { options } = ts.convertCompilerOptionsFromJson({
    // Node 20 has all of ES2023 and well-formed strings.
    lib: ["es2023", "es2024.string", "dom"],
    types: ["node"],
    typeRoots: ["node_modules/@types"],
    module: "preserve",
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  }, PROJECT_ROOT);
  const faults = ts.createProgram([join(PROJECT_ROOT, "tools/bin.ts")], options).getSemanticDiagnostics()
    .map(({ file, messageText }) =>
      `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`
    );
  assertEquals(faults.filter((fault) => !fault.includes("draco3dgltf/")), []);
});
