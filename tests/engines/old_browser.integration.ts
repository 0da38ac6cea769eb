import { assertEquals, assertStringIncludes } from "@std/assert";
import { bundlePage } from "../../tools/site/page.ts";
import { startServer } from "../../tools/site/server.ts";
import * as esbuild from "esbuild";
import { join } from "node:path";
import { readFileSync } from "node:fs";
import { launchBrowser } from "../support/browser.ts";
import { PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { OLDEST } from "./features.ts";

const TOO_OLD =
  `It needs Chrome or Edge ${OLDEST.chrome}, Firefox ${OLDEST.firefox}, or Safari or iOS ${OLDEST.safari}`;

/** What is lacking: a script that takes it away, and what the page must then say. */
const LACKS = {
  "module workers": ["Worker = class {}", TOO_OLD],
  "any workers": ["delete globalThis.Worker", TOO_OLD],
  "recent built-ins": ["delete String.prototype.toWellFormed", TOO_OLD],
  "recent selectors": ["CSS.supports = () => false", TOO_OLD],
  "SIMD": ["WebAssembly.validate = () => false", "needs WebAssembly SIMD"],
  "WebAssembly": ["delete globalThis.WebAssembly", "needs WebAssembly SIMD"],
  "WebGL2": ["HTMLCanvasElement.prototype.getContext = () => null", "needs WebGL2"],
};

testWith(["browser"], "A browser that lacks something gets a plain message", async ({ step }) => {
  await using stack = new AsyncDisposableStack();
  const { url } = stack.adopt(
    await startServer(await bundlePage(), "127.0.0.1", 0),
    (server) => server.close(),
  );
  const browser = stack.use(await launchBrowser());
  for (const [lack, [script, message]] of Object.entries(LACKS)) {
    await step(lack, async () => {
      await using page = await browser.newPage({ viewport: { width: 320, height: 240 } });
      page.setDefaultTimeout(120_000);
      await page.addInitScript(script);
      await page.goto(url);
      assertStringIncludes(await page.innerText("#boot-message:not(:empty), .fatal p"), message);
      assertEquals(page.workers(), []);
    });
  }
});

Deno.test("The script that gives the message needs no syntax newer than ES5", async () => {
  const page = readFileSync(join(PROJECT_ROOT, "src/ui/index.html"), "utf8");
  try {
    // esbuild refuses what it cannot lower, and changes what it can.
    const [, script] = /<script>(.*?)<\/script>/s.exec(page)!;
    const [lowered, kept] = await Promise.all([
      esbuild.transform(script, { target: "es5" }),
      esbuild.transform(script),
    ]);
    assertEquals(lowered.code, kept.code);
  } finally {
    await esbuild.stop();
  }
});
