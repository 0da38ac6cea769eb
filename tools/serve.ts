import { bundlePage } from "./site/page.ts";
import { runServeCommand } from "./site/serve_command.ts";

await runServeCommand("deno task serve", bundlePage);
