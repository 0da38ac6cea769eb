import { Runtime } from "../../src/mod.ts";
import { LocalWorker } from "../support/local_worker.ts";
import { SLIDER } from "../support/rigs.ts";

/** A runtime that plays one instance. Of its `workers`, the first poses and the second imports. */
export async function start(files: Record<string, Uint8Array> = { "rig.glb": SLIDER }) {
  const reads: string[] = [], lost: string[] = [], errors: Error[] = [];
  const read = (path: string) => (reads.push(path), Promise.resolve(files[path] ?? null));
  const workers: LocalWorker[] = [];
  const runtime = new Runtime({
    worker: () => workers[workers.push(new LocalWorker({ read }, true)) - 1],
    onError: (error) => errors.push(error),
    onModelLost: (_model, error) => lost.push(error.message),
  });
  const model = await runtime.load("rig.glb");
  const instance = runtime.spawn(model);
  instance.play("LongRamp");
  const frames = () => workers[0].sent.filter((request) => request instanceof Float32Array);
  return { runtime, model, instance, workers, errors, lost, reads, frames };
}
