// Firefox, driven over WebDriver BiDi, which it speaks by itself.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FIREFOX } from "../support/requirements.ts";
import { type Engine, keyDown, openDesktop, printed } from "./engine.ts";

/** Under remote control it also turns off updates, telemetry and its first-run pages. */
const PREFERENCES = {
  // Without names to look up, none of its own services can be reached.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "webgl.force-enabled": true,
};

export async function launchFirefox(): Promise<Engine> {
  await using stack = new AsyncDisposableStack();
  const { home, start } = await openDesktop(stack);
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(home, "user.js"), lines.join(""));
  const firefox = start(FIREFOX!, [
    "--no-remote",
    "--profile",
    home,
    "--remote-debugging-port",
    "0",
    "about:blank",
  ]);
  const socket = new WebSocket(`${await printed(firefox, /listening on (ws:\S+)\n/)}/session`);
  const closed = new Promise((resolve) => socket.onclose = resolve);
  stack.defer(async () => {
    socket.close();
    await closed;
  });
  await once(socket, "open");

  let lastId = 0;
  const send = <Result>(method: string, params: object): Promise<Result> =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      socket.addEventListener("message", ({ data }) => {
        const reply = JSON.parse(data);
        if (reply.id !== id) return;
        if (reply.error) reject(new Error(`${method}: ${reply.error}: ${reply.message}`));
        else resolve(reply.result);
      });
      closed.then(() => reject(new Error(`${method}: Firefox has gone`)));
      socket.send(JSON.stringify({ id, method, params }));
    });

  await send("session.new", { capabilities: {} });
  const { context } = await send<{ context: string }>("browsingContext.create", { type: "tab" });
  const opened = stack.move();
  return {
    open: (url) => send("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(expression): Promise<string> {
      const { result, exceptionDetails } = await send<
        { result: { value: string }; exceptionDetails?: { text: string } }
      >("script.evaluate", { expression, target: { context }, awaitPromise: true });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result.value;
    },
    holdKey: (key) => send("input.performActions", { context, actions: keyDown(key) }),
    releaseKeys: () => send("input.releaseActions", { context }),
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}
