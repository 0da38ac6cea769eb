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
  // One at a time, since a chunk shared between the threads would only add a round trip to each.
  for (const [name, source] of Object.entries({ style: "src/ui/style.css", ...entries })) {
    for (const [path, bytes] of await bundle({ [name]: source }, options)) site.set(path, bytes);
  }
  return site;
}
