// Answers the main thread. It knows nothing of threads, so tests and benchmarks call it directly.
import type { LoadRequest, Reply, Request } from "../protocol/messages.ts";
import { FRAME, packetOf } from "../protocol/request_layout.ts";
import type { FileTable } from "../protocol/source.ts";
import { Stage } from "./animation/stage.ts";
import type { Files } from "./model/model.ts";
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

  function answer(poses: Float32Array): void {
    const started = performance.now();
    const packet = packetOf(poses);
    stage.perform(packet, poses);
    packet[FRAME.workerMs] = performance.now() - started;
    packet[FRAME.kernelBytes] = heap.liveBytes;
    send(poses, [poses.buffer]);
  }

  return (request) => {
    if (request instanceof Float32Array) answer(request);
    else if (request.type === "changes") stage.change(request);
    else void load(request);
  };
}

/** Makes the worker that this runs in answer its messages. */
export function listen(openFiles: OpenFiles): void {
  const handle = createHandler((reply, transfer) => postMessage(reply, { transfer }), openFiles);
  addEventListener("message", ({ data }: MessageEvent<Request>) => handle(data));
}
