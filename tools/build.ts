import { fileURLToPath } from "node:url";
import { HERO_HELP, HERO_OPTIONS, LEVEL_HELP, LEVEL_OPTIONS, modelPaths, print, runCommand } from "./cli.ts";
import { modelSite } from "./site/models.ts";
import { bundlePage } from "./site/page.ts";
import { writeSite } from "./site/site.ts";
import { sizeTable } from "./site/sizes.ts";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));

const help = `Writes the game to dist/, for any static host under any sub-path, and prints its sizes.

Usage: deno task build [--hero FILE]... [--sword FILE] [--level FILE]

${HERO_HELP}
${LEVEL_HELP}`;

await runCommand({ help, options: { ...HERO_OPTIONS, ...LEVEL_OPTIONS } }, async ({ values }) => {
  const models = await modelSite(modelPaths(values));
  const files = await writeSite(DIST, new Map([...await bundlePage(), ...models]));
  sizeTable(files).forEach(print);
  print(`Wrote ${DIST}`);
});
