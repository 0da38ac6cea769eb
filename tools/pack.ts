// Builds what the npm package ships beside assets/ and docs/. npm runs it as the `prepare` script.
import { join } from "node:path";
import { runCommand } from "./cli.ts";
import { packLibrary } from "./pack/library.ts";
import { collectNotices } from "./pack/notices.ts";
import { bundle, ROOT } from "./site/bundle.ts";
import { bundlePage } from "./site/page.ts";
import { within, writeSite } from "./site/site.ts";

/** Draco's decoder is CommonJS, and looks for these under Node. */
const COMMONJS_GLOBALS = `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url), __dirname = ".";`;

const help =
  `Builds the npm package's command, game, library and types into packed/. \`npm pack\` runs this first.

Usage: deno task pack`;

await runCommand({ help, options: {} }, async () => {
  const command = await bundle({ bin: "tools/bin.ts" }, {
    platform: "node",
    target: "node20",
    // No deeper than bin.js, since tools/cli.ts finds assets/ one folder up from wherever it is.
    chunkNames: "[name]-[hash]",
    banner: { js: `#!/usr/bin/env node\n${COMMONJS_GLOBALS}` },
  });
  const notices = collectNotices();
  await writeSite(
    join(ROOT, "packed"),
    new Map([
      ...command,
      ...within("page", await bundlePage()),
      ...await packLibrary(notices.plugin),
      ["NOTICES.txt", new TextEncoder().encode(notices.text())],
    ]),
  );
});
