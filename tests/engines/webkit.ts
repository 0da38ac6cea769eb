// WebKitGTK's MiniBrowser, driven over WebDriver. Such a session keeps nothing on disk.
import { setTimeout as pause } from "node:timers/promises";
import { WEBKIT_DRIVER } from "../support/requirements.ts";
import { type Engine, keyDown, openDesktop } from "./engine.ts";

const HOST = "127.0.0.1";
/** Only a test that hangs should meet it. */
const LIMIT_MS = 600_000;

/** The driver cannot say which port it took. */
function freePort(): number {
  using listener = Deno.listen({ hostname: HOST, port: 0 });
  return listener.addr.port;
}

export async function launchWebKit(): Promise<Engine> {
  await using stack = new AsyncDisposableStack();
  const { start } = await openDesktop(stack);
  const port = freePort();
  const driver = start(WEBKIT_DRIVER!, [`--host=${HOST}`, `--port=${port}`]);

  async function send<Result>(method: string, path: string, body?: object): Promise<Result> {
    const response = await fetch(`http://${HOST}:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  while (!await send("GET", "/status").catch(() => null)) {
    if (driver.exitCode !== null) throw new Error(`${WEBKIT_DRIVER} ended with code ${driver.exitCode}`);
    await pause(50);
  }
  const { sessionId } = await send<{ sessionId: string }>("POST", "/session", {
    capabilities: { alwaysMatch: { timeouts: { script: LIMIT_MS, pageLoad: LIMIT_MS } } },
  });
  const session = `/session/${sessionId}`;
  stack.defer(() => send("DELETE", session));
  const opened = stack.move();
  return {
    open: (url) => send("POST", `${session}/url`, { url }),
    evaluate: (expression) =>
      send("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    holdKey: (key) => send("POST", `${session}/actions`, { actions: keyDown(key) }),
    releaseKeys: () => send("DELETE", `${session}/actions`),
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}
