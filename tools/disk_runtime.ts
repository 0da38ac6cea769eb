import { Runtime, type RuntimeOptions } from "../src/mod.ts";

/** A runtime whose worker reads paths from the disk. */
export function startDiskRuntime(onError?: RuntimeOptions["onError"]): Runtime {
  const worker = (): Worker => new Worker(new URL("disk_worker.ts", import.meta.url), { type: "module" });
  return new Runtime({ worker, onError });
}
