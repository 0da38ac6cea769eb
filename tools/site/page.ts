// The part of the site that is the same whichever models are played: HTML, styles and scripts.
import { join } from "node:path";
import type { BuildOptions } from "esbuild";
import { bundle, type Entries, ROOT } from "./bundle.ts";
import type { Site } from "./site.ts";

export const WORKER_ENTRY: Entries = { worker: "src/worker/main.ts" };

export async function bundlePage(
  entries: Entries = { main: "src/main.ts", ...WORKER_ENTRY },
  options?: BuildOptions,
): Promise<Site> {
  const site: Site = new Map(["index.html", "icon.svg"].map((name) => [name, join(ROOT, "src/ui", name)]));
  // Together, so that what the page and the workers both use is downloaded once.
  for (const [path, bytes] of await bundle({ style: "src/ui/style.css", ...entries }, options)) {
    site.set(path, bytes);
  }
  return site;
}
