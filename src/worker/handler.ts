// Answers the main thread. It knows nothing of threads, so tests and benchmarks call it directly.
import type { LoadRequest, Reply, Request } from "../protocol/messages.ts";
import type { FileTable } from "../protocol/source.ts";
import { Stage } from "./animation/stage.ts";
import type { Files } from "./import/model.ts";
import { heap } from "./kernel/arena.ts";
import { runLoad } from "./loads.ts";

export type Send = (reply: Reply, transfer: Transferable[]) => void;

export type OpenFiles = (
  table: FileTable | undefined,
  onProgress: (loadedBytes: number, totalBytes: number) => void,
) => Files;

export function createHandler(send: Send, openFiles: OpenFiles): (request: Request) => void {
  const stage = new Stage();

  async function load(request: LoadRequest): Promise<void> {
    const { id } = request;
    const files = openFiles(request.files, (loadedBytes, totalBytes) => {
      send({ type: "progress", id, loadedBytes, totalBytes }, []);
    });
    try {
      const { result, transfer } = await runLoad(request, files, stage);
      send({ type: "loaded", id, result }, transfer);
    } catch (error) {
      send({ type: "failed", id, message: error instanceof Error ? error.message : String(error) }, []);
    }
  }

  return (request) => {
    if (request.type === "load") return void load(request);
    const started = performance.now();
    stage.perform(request);
    const { packet, poses } = request;
    const workerMs = performance.now() - started;
    send({ type: "frame", packet, poses, workerMs, kernelBytes: heap.liveBytes }, [
      packet.buffer,
      poses.buffer,
    ]);
  };
}

/** Makes the worker that this runs in answer its messages. */
export function listen(openFiles: OpenFiles): void {
  const handle = createHandler((reply, transfer) => postMessage(reply, { transfer }), openFiles);
  addEventListener("message", ({ data }: MessageEvent<Request>) => handle(data));
}
