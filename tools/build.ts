import { fileURLToPath } from "node:url";
import { runBuildCommand } from "./site/build_command.ts";
import { bundlePage } from "./site/page.ts";

await runBuildCommand("deno task build", bundlePage, fileURLToPath(new URL("../dist", import.meta.url)));
