// The npm package's command. Bundled into packed/, it serves the page that was built beside it.
import { fileURLToPath } from "node:url";
import { groupBy } from "../src/worker/import/hero/math.ts";
import { runServeCommand } from "./site/serve_command.ts";
import { folderSite } from "./site/site.ts";

// The command loads the hero before it serves, and this is all that the importers use and Node 20 lacks.
Map.groupBy ??= groupBy as typeof Map.groupBy;

await runServeCommand("npx footwork", () => folderSite(fileURLToPath(new URL("page", import.meta.url))));
