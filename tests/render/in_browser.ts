// Runs a file's pixel tests in one browser, with stage.ts loaded in the page.
import { assert, assertEquals } from "@std/assert";
import * as esbuild from "esbuild";
import { join } from "node:path";
import { launchBrowser } from "../support/browser.ts";
import { MODELS, PROJECT_ROOT, testWith } from "../support/requirements.ts";
import type * as StageModule from "./stage.ts";
import type { Rgb } from "./stage.ts";

export type Kit = typeof StageModule;

/** Runs a function in the page. It sees only its arguments, and its result must be plain data. */
export type InPage = <Result, Input = undefined>(
  run: (kit: Kit, input: Input) => Result | Promise<Result>,
  input?: Input,
) => Promise<Result>;

/** Every request to it is answered by the test, so nothing listens there. */
const ORIGIN = "http://localhost";

async function bundleStage(): Promise<string> {
  const entryPoints = [join(PROJECT_ROOT, "tests/render/stage.ts")];
  const { outputFiles } = await esbuild.build({
    entryPoints,
    bundle: true,
    format: "esm",
    write: false,
    external: ["node:*", "fs", "path"],
  });
  await esbuild.stop();
  return outputFiles[0].text;
}

export function pixelTests(
  needs: Parameters<typeof testWith>[0],
  title: string,
  tests: Record<string, (inPage: InPage) => Promise<void>>,
): void {
  testWith(needs, title, async ({ step }) => {
    const script = await bundleStage();
    await using browser = await launchBrowser();
    const page = await browser.newPage();
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    await page.route("**/*", (route) => {
      const path = decodeURIComponent(new URL(route.request().url()).pathname);
      if (path === "/") return route.fulfill({ contentType: "text/html", body: "<!doctype html><body>" });
      if (path === "/stage.js") return route.fulfill({ contentType: "text/javascript", body: script });
      return route.fulfill({ path: join(MODELS, path) }).catch(() => route.fulfill({ status: 404 }));
    });
    await page.goto(ORIGIN);
    const inPage: InPage = (run, input) =>
      page.evaluate(`import("/stage.js").then(async (kit) => {
        try { return await (${run})(kit, ${JSON.stringify(input)}); } finally { kit.closeStages(); }
      })`);
    for (const [name, test] of Object.entries(tests)) {
      await step(name, async () => {
        await test(inPage);
        assertEquals(errors.splice(0), []);
      });
    }
  });
}

export function assertColor(actual: Rgb, expected: Rgb, note = ""): void {
  const isClose = actual.every((channel, i) => Math.abs(channel - expected[i]) <= 3);
  assert(isClose, `Expected ${actual} to be near ${expected} ${note}`);
}

export function brightness([red, green, blue]: Rgb): number {
  return (red + green + blue) / 3;
}
