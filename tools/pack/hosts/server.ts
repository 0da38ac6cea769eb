// The package's host under Node and Deno. The URLs of scripts are from packed/server/.
import { resolve, sep } from "node:path";
import { type Transferable, Worker } from "node:worker_threads";
import type { Reply } from "../../../src/protocol/messages.ts";
import type { Host } from "../../../src/runtime/host.ts";
import { Relay } from "../../../src/runtime/relay.ts";
import { hasScheme } from "./schemes.ts";

const UNASKED = ["progress", "idle", "lost"];

export const host: Host = {
  startWorker: () =>
    new Relay((relay) => {
      // A worker cannot start with some of the options that it would inherit, such as --input-type.
      const worker = new Worker(new URL("../library/server_worker.js", import.meta.url), { execArgv: [] });
      /** The process is kept alive only while a reply is due. */
      let due = 0;
      worker.on("error", (error) => relay.fail(error)).on("message", (reply: Reply) => {
        if ((reply instanceof Float32Array || !UNASKED.includes(reply.type)) && --due === 0) worker.unref();
        relay.reply(reply);
      }).unref();
      return Promise.resolve({
        postMessage(request, transfer): void {
          worker.postMessage(request, transfer as Transferable[]);
          if ((request instanceof Float32Array || request.type !== "changes") && due++ === 0) worker.ref();
        },
        terminate: () => void worker.terminate(),
      });
    }),

  importHandler: () => import("../worker/server_same_thread.ts"),

  // The importer finds sidecars by `/`, which Windows accepts too.
  locate: (path) => hasScheme(path) ? path : resolve(path).replaceAll(sep, "/"),
};
