// What a runtime needs of the place where it runs. This is a checkout's, and the game's. The package has one for
// browsers and one for servers instead, in tools/pack/hosts/.
import type { WorkerPort } from "../protocol/messages.ts";
import { againstPage, requireWorkers } from "./page.ts";
import type { CreateHandler } from "./same_thread.ts";

export interface Host {
  startWorker(): WorkerPort;
  /** The worker's code, to be run on this thread. */
  importHandler(): Promise<{ createHandler: CreateHandler }>;
  /** What the worker is to call a path that the caller gave. */
  locate(path: string): string;
}

export const host: Host = {
  startWorker(): WorkerPort {
    requireWorkers();
    return new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  },
  // By URL, so that the game's bundle does not take in a second copy of the worker.
  importHandler: () => import(new URL("../worker/same_thread.ts", import.meta.url).href),
  locate: againstPage,
};
