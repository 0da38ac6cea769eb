// The npm package's command. Bundled into its bin/, it serves the page that was built into page/ beside assets/.
import { fileURLToPath } from "node:url";
import { runServeCommand } from "./site/serve_command.ts";
import { folderSite } from "./site/site.ts";

await runServeCommand("npx footwork", () => folderSite(fileURLToPath(new URL("../page", import.meta.url))));
