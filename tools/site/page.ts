// The part of the site that is the same whichever models are played: HTML, styles and scripts.
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import type { Site } from "./site.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Source files by the name of their bundle, without its extension. */
const GAME_ENTRIES = { main: "src/main.ts", worker: "src/worker/main.ts" };

export async function bundlePage(entries: Record<string, string> = GAME_ENTRIES): Promise<Site> {
  const site: Site = new Map(["index.html", "icon.svg"].map((name) => [name, join(ROOT, "src/ui", name)]));
  try {
    // One at a time, since a chunk shared between the threads would only add a round trip to each.
    for (const [name, source] of Object.entries({ style: "src/ui/style.css", ...entries })) {
      for (const { path, contents } of await bundle(name, source)) {
        site.set(relative(ROOT, path).replaceAll(sep, "/"), contents);
      }
    }
  } finally {
    await esbuild.stop();
  }
  return site;
}

async function bundle(name: string, source: string): Promise<esbuild.OutputFile[]> {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: { [name]: source },
    outdir: ".",
    chunkNames: "chunks/[name]-[hash]",
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    // The glTF libraries import these on paths that a browser never takes.
    external: ["node:*"],
    logLevel: "silent",
  });
  return outputFiles;
}
