// Each run has a browser to itself, so that none inherits another's compiled code, shaders or garbage.
import { type Browser, chromium, type Page } from "playwright-core";
import { isSoftware } from "../../src/render/quality.ts";
import { BROWSER } from "../../tests/support/requirements.ts";
import { CANVAS } from "./script.ts";

export interface GlRenderer {
  name: string;
  software: boolean;
}

/** Where the page is, and what draws it. */
export interface Venue {
  url: string;
  renderer: GlRenderer;
}

/** Headless, Chromium uses a GPU only if it is asked to. */
const ON_GPU = "--enable-gpu";
/** If it merely falls back on software, it reads every frame back on the main thread, and that hides all else. */
const IN_SOFTWARE = "--use-angle=swiftshader";

/** The GPU if Chromium can use one, and otherwise its own software renderer. */
export async function findRenderer(): Promise<GlRenderer> {
  const gpu = await withBrowser(ON_GPU, rendererName);
  if (gpu && !isSoftware(gpu)) return { name: gpu, software: false };
  const name = await withBrowser(IN_SOFTWARE, rendererName);
  if (!name) throw new Error(`${BROWSER}: this browser has no WebGL2`);
  return { name, software: true };
}

/** An error on the page ends the run. */
export function withPage<Result>({ url, renderer }: Venue, run: Use<Result>): Promise<Result> {
  return withBrowser(
    renderer.software ? IN_SOFTWARE : ON_GPU,
    (page, browser) =>
      new Promise((resolve, reject) => {
        page.on("pageerror", reject).goto(url)
          .then(() => page.waitForFunction("globalThis.profiled"))
          .then(() => run(page, browser))
          .then(resolve, reject);
      }),
  );
}

type Use<Result> = (page: Page, browser: Browser) => Promise<Result>;

async function withBrowser<Result>(flag: string, use: Use<Result>): Promise<Result> {
  if (!BROWSER) throw new Error("There is no browser: put Chromium or Chrome on PATH, or set CHROME_PATH");
  const args = [flag, "--enable-unsafe-swiftshader", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: BROWSER, args });
  try {
    return await use(await browser.newPage({ viewport: CANVAS }), browser);
  } finally {
    await browser.close();
  }
}

function rendererName(page: Page): Promise<string | undefined> {
  return page.evaluate(() => {
    const gl = document.createElement("canvas").getContext("webgl2");
    return gl?.getParameter(
      gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
    );
  });
}
