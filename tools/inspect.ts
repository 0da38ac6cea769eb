import { runInspectCommand } from "./inspect/command.ts";

await runInspectCommand("deno task inspect");
