import { Runtime } from "../src/mod.ts";
import type { WorkerPort } from "../src/protocol/messages.ts";
import { createHandler } from "../src/worker/handler.ts";
import { diskFiles } from "../tools/disk_files.ts";
import { startDiskRuntime } from "../tools/disk_runtime.ts";
import { timed } from "./timing.ts";

export interface TimedRuntime {
  runtime: Runtime;
  /** Updates, and gives the milliseconds that count. */
  frame(seconds: number): number | Promise<number>;
}

/** A real worker. A frame is timed from `update` until its reply has come. */
export function threadedRuntime(): TimedRuntime {
  const runtime = startDiskRuntime();
  return {
    runtime,
    frame: (seconds) =>
      timed(() => {
        runtime.update(seconds);
        return runtime.settled();
      }),
  };
}

/** The real client and the real request handler, joined by a call instead of a thread. Only the handler is timed. */
export function timedRuntime(): TimedRuntime {
  let handlerMs = 0;
  const handle = createHandler((data) => port.onmessage?.({ data } as MessageEvent), () => diskFiles);
  const port: WorkerPort = {
    onmessage: null,
    onerror: null,
    terminate(): void {},
    postMessage(request): void {
      const started = performance.now();
      // A real worker never answers before the sender has finished sending.
      if ("kind" in request) queueMicrotask(() => handle(request));
      else handle(request);
      handlerMs = performance.now() - started;
    },
  };
  const runtime = new Runtime({ worker: () => port });
  return {
    runtime,
    frame(seconds): number {
      runtime.update(seconds);
      return handlerMs;
    },
  };
}
