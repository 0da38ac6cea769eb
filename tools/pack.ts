// Builds what the npm package ships beside assets/ and docs/. npm runs it as the `prepare` script.
import { join } from "node:path";
import { runCommand } from "./cli.ts";
import { declarationFiles } from "./pack/declarations.ts";
import { collectNotices } from "./pack/notices.ts";
import { bundle, READABLE, ROOT } from "./site/bundle.ts";
import { bundlePage, WORKER_ENTRY } from "./site/page.ts";
import { type Site, writeSite } from "./site/site.ts";

const LIBRARY_ENTRIES = { mod: "src/mod.ts", draw: "src/draw.ts" };

/** Draco's decoder is CommonJS, and looks for these under Node. */
const COMMONJS_GLOBALS = `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url), __dirname = ".";`;

const help =
  `Builds the npm package's command, game, library and types into packed/. \`npm pack\` runs this first.

Usage: deno task pack`;

function within(folder: string, files: Site): Site {
  return new Map([...files].map(([path, entry]) => [`${folder}/${path}`, entry]));
}

await runCommand({ help, options: {} }, async () => {
  const command = await bundle({ bin: "tools/bin.ts" }, {
    platform: "node",
    target: "node20",
    // No deeper than bin.js, since tools/cli.ts finds assets/ one folder up from wherever it is.
    chunkNames: "[name]-[hash]",
    banner: { js: `#!/usr/bin/env node\n${COMMONJS_GLOBALS}` },
  });
  const notices = collectNotices(), plugins = [notices.plugin];
  const library = new Map([
    ...await bundle(LIBRARY_ENTRIES, { ...READABLE, plugins }),
    // Deno has a `process` too, which would make Draco's decoder reach for Node's modules.
    ...await bundle(WORKER_ENTRY, { plugins, define: { "globalThis.process": "undefined" } }),
    ...declarationFiles(LIBRARY_ENTRIES),
  ]);
  await writeSite(
    join(ROOT, "packed"),
    new Map([
      ...command,
      ...within("page", await bundlePage()),
      ...within("library", library),
      ["NOTICES.txt", new TextEncoder().encode(notices.text())],
    ]),
  );
});
