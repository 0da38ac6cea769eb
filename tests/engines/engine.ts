// What the tests ask of a browser, whatever its engine, and the processes behind one.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Engine extends AsyncDisposable {
  open(url: string): Promise<void>;
  /** Runs an expression in the page, and waits for it. Its value must be a string. */
  evaluate(expression: string): Promise<string>;
  holdKey(key: string): Promise<void>;
  releaseKeys(): Promise<void>;
}

/** The WebDriver actions that press a key and leave it down. */
export function keyDown(value: string): object[] {
  return [{ type: "key", id: "keyboard", actions: [{ type: "keyDown", value }] }];
}

export interface Desktop {
  home: string;
  /** Starts a program there, which is ended with the stack. */
  start(program: string, args: string[]): ChildProcess;
}

/** A screen of its own and an empty home, so that a browser meets nothing of the user's. */
export async function openDesktop(stack: AsyncDisposableStack): Promise<Desktop> {
  const home = mkdtempSync(join(tmpdir(), "footwork-engine-"));
  // Its child processes may still be writing there as they end.
  stack.defer(() => rmSync(home, { recursive: true, force: true, maxRetries: 10 }));
  const env = {
    PATH: Deno.env.get("PATH"),
    HOME: home,
    XDG_RUNTIME_DIR: home,
    DISPLAY: "",
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
    LIBGL_ALWAYS_SOFTWARE: "1",
  };
  const start: Desktop["start"] = (program, args) => {
    const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    const exited = once(child, "exit");
    child.stdout.resume();
    child.stderr.resume();
    stack.defer(async () => {
      child.kill();
      await exited;
      child.stdout.destroy();
      child.stderr.destroy();
    });
    return child;
  };
  const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"]);
  env.DISPLAY = `:${await printed(screen, /^(\d+)\n/m)}`;
  return { home, start };
}

/** The pattern's first group, once the program prints it. Rejects with its output if it ends first. */
export function printed(child: ChildProcess, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [child.stdout!, child.stderr!]) {
      stream.on("data", (text) => {
        const match = pattern.exec(output += text);
        if (match) resolve(match[1]);
      });
    }
    child.on("exit", (code) => reject(new Error(`${child.spawnfile} ended with code ${code}: ${output}`)));
  });
}
