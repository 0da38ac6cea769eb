// The npm package's command. Bundled into packed/, it serves the page that was built beside it.
import { fileURLToPath } from "node:url";
import { runServeCommand } from "./site/serve_command.ts";
import { folderSite } from "./site/site.ts";

await runServeCommand("npx footwork", () => folderSite(fileURLToPath(new URL("page", import.meta.url))));
