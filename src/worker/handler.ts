// Answers the main thread. It knows nothing of threads, so tests and benchmarks call it directly.
import { FileError } from "../protocol/file_error.ts";
import {
  frameMessage,
  isFrame,
  type LoadRequest,
  parcelsIn,
  type Reply,
  type Request,
} from "../protocol/messages.ts";
import { FRAME, packetOf } from "../protocol/request_layout.ts";
import type { FileTable } from "../protocol/source.ts";
import { FramePoser } from "./animation/frame_poser.ts";
import type { Files } from "./model/model.ts";
import { heap } from "./kernel/arena.ts";
import { KeptModels } from "./import/kept_models.ts";
import { runLoad } from "./loads.ts";

export type Send = (reply: Reply, transfer: Transferable[]) => void;

export type OpenFiles = (
  table: FileTable | undefined,
  onProgress: (loadedBytes: number, totalBytes: number) => void,
) => Files;

export function createHandler(send: Send, openFiles: OpenFiles): (request: Request) => void {
  const poser = new FramePoser();
  const kept = new KeptModels();

  async function load(request: LoadRequest): Promise<void> {
    const { id } = request;
    try {
      const open = (table?: FileTable): Files =>
        openFiles(
          table,
          (loadedBytes, totalBytes) => send({ type: "progress", id, loadedBytes, totalBytes }, []),
        );
      const { models, result, transfer } = await runLoad(request, open, kept);
      for (const [id, model] of models) poser.add(id, model);
      send({ type: "loaded", id, result }, transfer);
    } catch (error) {
      send({ type: "failed", id, message: explain(error, request) }, []);
    }
  }

  function answer(parcels: Float32Array[]): void {
    const started = performance.now();
    for (const poses of parcels) poser.pose(packetOf(poses), poses);
    const packet = packetOf(parcels[0]);
    packet[FRAME.workerMs] = performance.now() - started;
    packet[FRAME.kernelBytes] = heap.liveBytes;
    send(...frameMessage(parcels));
  }

  return (request) => {
    if (isFrame(request)) answer(parcelsIn(request));
    else if (request.type === "changes") {
      poser.change(request);
      kept.free(request.unloaded);
    } else if (request.type === "ping") send(request, []);
    else void load(request);
  };
}

/** An error that no importer foresaw does not know its file, so it is given those that were asked for. */
function explain(error: unknown, { source }: LoadRequest): string {
  if (error instanceof FileError) return error.message;
  const files = typeof source === "string" ? source : source.paths.join(", ");
  return new FileError(files, error instanceof Error ? error.message : String(error)).message;
}

/** Makes the worker that this runs in answer its messages. */
export function listen(openFiles: OpenFiles): void {
  const handle = createHandler((reply, transfer) => postMessage(reply, { transfer }), openFiles);
  addEventListener("message", ({ data }: MessageEvent<Request>) => handle(data));
}
