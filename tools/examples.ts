import { join } from "node:path";
import { loadModel } from "../src/worker/import/load_model.ts";
import { escapePath } from "../src/worker/import/paths.ts";
import { ASSETS, print, runCommand, userPath } from "./cli.ts";
import { recordingDiskFiles } from "./disk_files.ts";
import { bundle, READABLE, ROOT } from "./site/bundle.ts";
import { WORKER_ENTRY } from "./site/page.ts";
import { publicNames } from "./site/public_names.ts";
import { PORT_HELP, portOption } from "./site/serve_command.ts";
import { startServer } from "./site/server.ts";
import { folderSite, type Site } from "./site/site.ts";

const EXAMPLES = ["character", "follow", "three"];

const help = `Serves the pages in examples/, and prints their addresses.

Usage: deno task examples [--port N] [--model FILE]

${PORT_HELP}
  --model FILE   A character, in place of the knight`;

/** Adds a model and its sidecars under their own names, by which the worker asks for them. Returns its URL. */
async function addModel(site: Site, path: string): Promise<string> {
  const disk = recordingDiskFiles();
  await loadModel(disk, path);
  const publicName = publicNames("models", [...disk.found.keys()], [path]);
  for (const [asked, onDisk] of disk.found) site.set(publicName(asked), onDisk);
  return escapePath(publicName(path));
}

const options = { port: { type: "string" }, model: { type: "string" } } as const;

await runCommand({ help, options }, async ({ values }) => {
  const port = portOption(values.port);
  const site = folderSite(ASSETS, "assets/");
  const query = values.model
    ? `?${new URLSearchParams({ model: await addModel(site, userPath(values.model)) })}`
    : "";
  const entries = Object.fromEntries(EXAMPLES.map((name) => [name, `examples/${name}.ts`]));
  const scripts = await bundle({ ...entries, ...WORKER_ENTRY }, READABLE);
  for (const [path, bytes] of scripts) site.set(path, bytes);
  for (const name of EXAMPLES) site.set(`${name}.html`, join(ROOT, `examples/${name}.html`));
  site.set("show_errors.js", join(ROOT, "examples/show_errors.js"));
  const { url } = await startServer(site, undefined, port);
  for (const name of EXAMPLES) print(`${url}${name}.html${query}`);
});
