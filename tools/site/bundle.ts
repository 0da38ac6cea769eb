// The one way in which the project's scripts are bundled.
import { relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { glMatrixByModule } from "./gl_matrix.ts";
import { minifiedShaders } from "./shaders.ts";
import { twglWithoutUnused } from "./twgl.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Source files, from the project's root, by the name of their bundle without its extension. */
export type Entries = Record<string, string>;

/** Where chunks go if a runtime starts its own worker, since whichever holds it looks beside itself for worker.js. */
export const BESIDE_ENTRIES: esbuild.BuildOptions = { chunkNames: "[name]-[hash]" };

/** For a debugger. */
export const READABLE: esbuild.BuildOptions = { ...BESIDE_ENTRIES, minify: false };

/** Bundles entries as modules that share chunks, by default for a browser. The result is by relative URL. */
export async function bundle(
  entryPoints: Entries,
  options: esbuild.BuildOptions = {},
): Promise<Map<string, Uint8Array>> {
  try {
    const { outputFiles } = await esbuild.build({
      absWorkingDir: ROOT,
      entryPoints,
      outdir: ".",
      chunkNames: "chunks/[name]-[hash]",
      bundle: true,
      splitting: true,
      minify: true,
      format: "esm",
      target: "es2022",
      // As in deno.json, which esbuild does not read.
      alias: {
        "footwork": "./src/mod.ts",
        "footwork/draw": "./src/draw.ts",
        "footwork/three": "./src/three/mod.ts",
        "footwork/react": "./src/three/react.ts",
      },
      // The glTF libraries import these on paths that a browser never takes.
      external: ["node:*"],
      logLevel: "silent",
      ...options,
      plugins: [...options.plugins ?? [], minifiedShaders, glMatrixByModule, twglWithoutUnused],
      write: false,
    });
    return new Map(
      outputFiles.map(({ path, contents }) => [relative(ROOT, path).replaceAll(sep, "/"), contents]),
    );
  } finally {
    await esbuild.stop();
  }
}
