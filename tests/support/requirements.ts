// Tests that need something from outside the project: a browser, the model corpus, or npm.
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const MODELS = resolve(PROJECT_ROOT, Deno.env.get("FOOTWORK_MODELS") ?? "../shared/models");
/** Real files of other formats and odder rigs, beside the corpus. */
export const WILD = resolve(MODELS, "../wild");

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

function findOnPath(names: string[]): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

function findBrowser(): string | undefined {
  const named = Deno.env.get("CHROME_PATH");
  return named ? [named].find(existsSync) : findOnPath(BROWSER_NAMES);
}

export const BROWSER = findBrowser();
export const FIREFOX = findOnPath(["firefox-esr", "firefox"]);
export const WEBKIT_DRIVER = findOnPath(["WebKitWebDriver"]);

const MISSING = {
  browser: BROWSER ? null : "no browser: put Chromium or Chrome on PATH, or set CHROME_PATH",
  corpus: existsSync(MODELS) ? null : `no models in ${MODELS}: set FOOTWORK_MODELS to the corpus folder`,
  firefox: FIREFOX ? null : "no Firefox: install firefox-esr",
  webkit: WEBKIT_DRIVER ? null : "no WebKitWebDriver: install webkit2gtk-driver",
  xvfb: findOnPath(["Xvfb"]) ? null : "no Xvfb: install xvfb and libgl1-mesa-dri",
  wild: existsSync(WILD) ? null : `no files in ${WILD}: it lies beside the folder that FOOTWORK_MODELS names`,
  npm: findOnPath(["npm"]) ? null : "no npm: install Node 20 or later",
};

/** Declares a test that is skipped, with the remedy, where a need is not met. Under CI=true it fails instead. */
export function testWith(
  needs: (keyof typeof MISSING)[],
  name: string,
  run: (context: Deno.TestContext) => void | Promise<void>,
): void {
  const missing = needs.map((need) => MISSING[need]).filter(Boolean).join("; ");
  if (!missing) return Deno.test(name, run);
  Deno.test({
    name: `${name} (skipped, ${missing})`,
    ignore: Deno.env.get("CI") !== "true",
    fn: () => Promise.reject(new Error(`CI must run every test, but there is ${missing}`)),
  });
}
