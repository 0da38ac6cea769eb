// The library as it is packed: library/ for browsers and bundlers, and server/ for Node and Deno.
import { join, posix } from "node:path";
import type { Plugin } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import { bundle, type Entries, READABLE, ROOT } from "../site/bundle.ts";
import { type Site, within } from "../site/site.ts";
import { type Adapters, declarationFiles } from "./declarations.ts";
import { embed } from "./embed.ts";

export const ENTRIES: Entries = {
  mod: "src/mod.ts",
  draw: "src/draw.ts",
  three: "src/three/mod.ts",
  react: "src/three/react.ts",
};

export const ADAPTERS: Adapters = { folder: "src/three", peers: Object.keys(manifest.peerDependencies) };

const WORKER_ENTRIES: Entries = Object.fromEntries(
  ["worker", "same_thread", "server_worker", "server_same_thread", "chunks"]
    .map((name) => [name, `tools/pack/worker/${name}.ts`]),
);

/** Gives other code for some source files, which are named from the project's root. */
function replacing(sources: Record<string, string>): Plugin {
  const byPath = new Map(Object.entries(sources).map(([path, code]) => [join(ROOT, path), code]));
  return {
    name: "replacements",
    setup({ onLoad, onResolve }): void {
      onLoad(
        { filter: /\.ts$/ },
        ({ path }) => byPath.has(path) ? { contents: byPath.get(path), resolveDir: ROOT } : null,
      );
      // What they import by a .js name is a file of the package.
      onResolve(
        { filter: /\.js$/ },
        ({ path, importer }) => byPath.has(importer) ? { path, external: true } : null,
      );
    },
  };
}

/** `notices` is shown every library that is bundled. */
export async function packLibrary(notices: Plugin): Promise<Site> {
  const worker = await bundle(WORKER_ENTRIES, {
    plugins: [notices],
    // With a `process`, the decoders would reach for Node's modules and their own files.
    define: { "globalThis.process": "undefined", "process": "undefined" },
  });
  const { modules, onDemand } = embed(worker, ["worker.js", "same_thread.js"]);
  const scripts = onDemand.map((name) => `"${name}": () => import("./${posix.join("embedded", name)}")`);

  const entriesFor = (host: string, replaced: Record<string, string>): Promise<Site> =>
    bundle(ENTRIES, {
      ...READABLE,
      external: ["node:*", ...ADAPTERS.peers],
      plugins: [
        notices,
        replacing({
          "src/runtime/host.ts": `export * from "./tools/pack/hosts/${host}.ts";`,
          "src/runtime/default_library.ts": 'export * from "./tools/pack/hosts/default_library.ts";',
          ...replaced,
        }),
      ],
    });
  const browser = await entriesFor("browser", {
    "tools/pack/hosts/scripts.ts": `export const SCRIPTS = { ${scripts.join(", ")} };`,
  });
  const server = await entriesFor("server", {
    "tools/pack/worker/server_same_thread.ts": 'export * from "../library/server_same_thread.js";',
  });

  return new Map([
    ...within("library", new Map([...browser, ...worker, ...declarationFiles(ENTRIES, ADAPTERS)])),
    ...within("library/embedded", modules),
    ...within("server", server),
  ]);
}
