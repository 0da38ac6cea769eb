import { join } from "node:path";
import { PROJECT_ROOT } from "./requirements.ts";

/** Runs a task as a user would, from `folder`. */
export async function runTask(task: string, folder: string, ...args: string[]) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["task", "--quiet", "--config", join(PROJECT_ROOT, "deno.json"), task, ...args],
    cwd: folder,
    env: { INIT_CWD: folder },
  }).output();
  return { code, out: new TextDecoder().decode(stdout), error: new TextDecoder().decode(stderr) };
}
