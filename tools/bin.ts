// The npm package's command. Bundled into packed/, it has the page that was built beside it.
import process from "node:process";
import { fileURLToPath } from "node:url";
import { runInspectCommand } from "./inspect/command.ts";
import { runPackedBuildCommand } from "./site/build_command.ts";
import { runServeCommand } from "./site/serve_command.ts";
import { folderSite, type Site } from "./site/site.ts";

const page = (): Site => folderSite(fileURLToPath(new URL("page", import.meta.url)));

const SUBCOMMANDS = new Map<string, (name: string) => Promise<void>>([
  ["inspect", runInspectCommand],
  ["build", (name) => runPackedBuildCommand(name, page)],
]);

const SUBCOMMANDS_HELP = `Each of these has a --help of its own:

  npx footwork inspect FILE...   Prints what a model holds, and how it would play as a hero
  npx footwork build             Writes the game to a folder, for any static host`;

const word = process.argv[2], subcommand = SUBCOMMANDS.get(word);
if (subcommand) {
  // A subcommand reads the rest as its whole command line.
  process.argv.splice(2, 1);
  await subcommand(`npx footwork ${word}`);
} else {
  await runServeCommand("npx footwork", page, SUBCOMMANDS_HELP);
}
