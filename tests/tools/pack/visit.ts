import type { Browser, Page } from "playwright-core";
import { type RunningServer, startServer } from "../../../tools/site/server.ts";
import { folderSite } from "../../../tools/site/site.ts";
import type { Installed } from "./install.ts";

/** What each step of the package's test is given. */
export interface Setting extends Installed {
  browser: Browser;
}

export type Steps = Record<string, (setting: Setting) => void | Promise<void>>;

/** Serves these folders as one, as a static host would. */
export function serveFolders(...folders: string[]): Promise<RunningServer> {
  return startServer(new Map(folders.flatMap((folder) => [...folderSite(folder)])), "127.0.0.1", 0);
}

/** Opens a server's page for `look`, and then closes both. The page may log no error but those `allowed`. */
export async function visit(
  browser: Browser,
  server: RunningServer,
  look: (page: Page) => Promise<void>,
  { allowed = /^$/, before = (_page: Page): unknown => null } = {},
): Promise<void> {
  await using stack = new AsyncDisposableStack();
  stack.defer(server.close);
  // Small, because software rendering pays for each pixel.
  const page = stack.use(await browser.newPage({ viewport: { width: 640, height: 360 } }));
  page.setDefaultTimeout(180_000);
  const failed = Promise.withResolvers<never>();
  page.on("pageerror", failed.reject);
  page.on("console", (message) => {
    const text = `${message.text()} ${message.location().url}`;
    if (message.type() === "error" && !allowed.test(text)) failed.reject(new Error(text));
  });
  await before(page);
  await Promise.race([failed.promise, page.goto(server.url).then(() => look(page))]);
}

/** How many workers a page has once its importer has gone, which takes some seconds after the last load. */
export async function lastingWorkers(page: Page): Promise<number> {
  const workers = page.workers();
  if (workers.length > 1) await Promise.any(workers.map((worker) => worker.waitForEvent("close")));
  return page.workers().length;
}
