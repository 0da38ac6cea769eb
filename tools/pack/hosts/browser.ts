// The package's host in a browser. `import()` is the one way to name a file that every bundler follows, so the
// worker's scripts come by it, as text, and run from blob URLs: see ../embed.ts.
import type { Reply } from "../../../src/protocol/messages.ts";
import type { Host } from "../../../src/runtime/host.ts";
import { againstPage, requireWorkers } from "../../../src/runtime/page.ts";
import { Relay } from "../../../src/runtime/relay.ts";
import type { ChunkAnswer, ChunkRequest } from "../worker/chunks.ts";
import { SCRIPTS } from "./scripts.ts";

async function urlOf(script: string): Promise<string> {
  return (await SCRIPTS[script]()).default;
}

async function importScript<Module>(script: string): Promise<Module> {
  const url = await urlOf(script);
  return await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
}

/** Resolves once the worker has answered, and from then on passes what it says to the relay. */
function start(url: string | URL, relay: Relay): Promise<Worker> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(url, { type: "module", name: "footwork" });
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error(event.message));
    };
    worker.onmessage = () => {
      worker.onerror = (event) => relay.onerror?.(event);
      worker.onmessage = ({ data, ports }: MessageEvent<Reply | ChunkRequest>) =>
        "chunk" in data ? void sendChunk(data, ports[0]) : relay.reply(data);
      resolve(worker);
    };
    worker.postMessage({ type: "ping" });
  });
}

async function sendChunk({ chunk }: ChunkRequest, port: MessagePort): Promise<void> {
  const answer: ChunkAnswer = await urlOf(chunk).then(
    (url) => ({ url }),
    (error) => ({ fault: String(error?.message ?? error) }),
  );
  port.postMessage(answer);
}

/** Put so that no bundler goes looking for it. A bundle that is not a module has no URL, so the page's stands in. */
function workerFile(): string | URL {
  const here = import.meta.url;
  return here ? new URL("worker.js", here) : "worker.js";
}

export const host: Host = {
  startWorker(): Relay {
    requireWorkers();
    return new Relay(async (relay) => {
      const url = await urlOf("worker.js");
      return await start(url, relay).catch(({ message }) =>
        start(workerFile(), relay).catch(() => {
          throw new Error(
            message ||
              "it may not start from a blob: URL here, and there is no worker.js beside the script. " +
                'Allow blob: in the content security policy, or bundle "footwork/worker"',
          );
        })
      );
    });
  },

  async importHandler(): ReturnType<Host["importHandler"]> {
    const { chunks } = await importScript<typeof import("../worker/chunks.ts")>("chunks.js");
    chunks.urlOf = urlOf;
    return await importScript("same_thread.js");
  },

  locate: againstPage,
};
