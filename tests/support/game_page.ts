// The real `serve` command on a free port, and its page in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import type { RunningServer } from "../../tools/site/server.ts";
import { launchBrowser } from "./browser.ts";
import { PROJECT_ROOT } from "./requirements.ts";

/** Runs a serving command in `cwd` until it prints its URL. Rejects with its standard error if it ends first. */
export function spawnServer(program: string, args: string[], cwd = PROJECT_ROOT): Promise<RunningServer> {
  const child = spawn(program, args, { cwd, env: { ...Deno.env.toObject(), INIT_CWD: cwd } });
  const closed = once(child, "close");
  async function close(): Promise<void> {
    child.kill();
    await closed;
  }

  return new Promise((resolve, reject) => {
    let [output, errors] = ["", ""];
    child.stderr.on("data", (text) => errors += text);
    child.stdout.on("data", (text) => {
      const url = /http:\S+(?=\n)/.exec(output += text)?.[0];
      if (url) resolve({ url, close });
    });
    closed.then(([code]) => reject(new Error(`The server ended with code ${code}: ${errors}`)), reject);
  });
}

export function serveGame(args: string[] = [], cwd?: string): Promise<RunningServer> {
  const script = ["run", "--quiet", "--allow-all", join(PROJECT_ROOT, "tools/serve.ts")];
  return spawnServer(Deno.execPath(), [...script, "--port", "0", ...args], cwd);
}

export interface OpenPage extends AsyncDisposable {
  page: Page;
  url: string;
  /** Uncaught errors, and whatever the page logged as an error. */
  errors: string[];
}

/** Opens a server's page, with `query`. Disposing of the result closes the browser and the server. */
export async function openPage(
  server: RunningServer,
  { query = "", ...options }: BrowserContextOptions & { query?: string } = {},
): Promise<OpenPage> {
  await using stack = new AsyncDisposableStack();
  stack.defer(server.close);
  const browser = stack.adopt(await launchBrowser(), (browser) => browser.close());
  // Small, because software rendering pays for each pixel.
  const page = await browser.newPage({ viewport: { width: 640, height: 360 }, ...options });
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(server.url + query);
  const opened = stack.move();
  return { page, url: server.url, errors, [Symbol.asyncDispose]: () => opened.disposeAsync() };
}

/**
 * Serves the game with `args` and opens it. The game may still be loading.
 *
 * @example
 * await using game = await openGame(["--level", "flat"], { query: "?tuning=classic" });
 */
export async function openGame(
  args: string[] = [],
  options?: Parameters<typeof openPage>[1],
): Promise<OpenPage> {
  return openPage(await serveGame(args), options);
}
