// Runs a file's tests in one browser, with portraits.ts loaded in the page and ../shared/wild served at /wild.
import { assertEquals } from "@std/assert";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { bundle } from "../../tools/site/bundle.ts";
import { launchBrowser } from "../support/browser.ts";
import { testWith, WILD } from "../support/requirements.ts";
import type * as Portraits from "./portraits.ts";

/** Runs a function in the page. It sees only its arguments, and its result must be plain data. */
export type InPortraits = <Result, Input = undefined>(
  run: (kit: typeof Portraits, input: Input) => Result | Promise<Result>,
  input?: Input,
) => Promise<Result>;

export interface PortraitPage {
  page: Page;
  inPage: InPortraits;
  /** The paths that the page and its worker have asked for. */
  fetched: string[];
  errors: string[];
}

export async function openPortraits(
  browser: Browser,
  entries: Record<string, string> = {},
): Promise<PortraitPage> {
  const scripts = await bundle({
    portraits: "tests/render/portraits.ts",
    worker: "src/worker/main.ts",
    ...entries,
  }, {
    chunkNames: "[name]-[hash]",
  });
  const context = await browser.newContext(), page = await context.newPage();
  const errors: string[] = [], fetched: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  // Every request is answered here, so nothing listens at the origin.
  await context.route("**/*", async (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname),
      script = scripts.get(path.slice(1));
    fetched.push(path);
    if (script) {
      return route.fulfill({ contentType: "text/javascript", body: new TextDecoder().decode(script) });
    }
    if (path.startsWith("/wild/")) return route.fulfill({ path: join(WILD, path.slice("/wild/".length)) });
    await route.fulfill({ contentType: "text/html", body: "<!doctype html><body>" });
  });
  await page.goto("http://localhost");
  const inPage: InPortraits = (run, input) =>
    page.evaluate(`import("/portraits.js").then((kit) => (${run})(kit, ${JSON.stringify(input)}))`);
  return { page, inPage, fetched, errors };
}

export function portraitTests(
  title: string,
  tests: Record<string, (page: PortraitPage) => Promise<void>>,
): void {
  testWith(["browser", "wild"], title, async ({ step }) => {
    await using browser = await launchBrowser();
    const page = await openPortraits(browser);
    for (const [name, test] of Object.entries(tests)) {
      await step(name, async () => {
        await test(page);
        assertEquals(page.errors.splice(0), []);
      });
    }
  });
}
