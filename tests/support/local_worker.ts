// The worker's real request handler behind a port in this thread, since a bare `deno test` cannot start a Worker.
import { Runtime } from "../../src/mod.ts";
import {
  frameMessage,
  isFrame,
  parcelsIn,
  type Reply,
  type Request,
  type WorkerPort,
} from "../../src/protocol/messages.ts";
import { FRAME, HEADER, packetOf } from "../../src/protocol/request_layout.ts";
import { createHandler } from "../../src/worker/handler.ts";
import type { OpenFiles } from "../../src/worker/importing.ts";
import type { Files } from "../../src/worker/model/model.ts";

/** What `postMessage` does to a message. Frames take a short cut, since `structuredClone` is slow in Deno. */
function post<Message extends Request | Reply>(message: Message, transfer: Transferable[]): Message {
  if (!isFrame(message)) return structuredClone(message, { transfer });
  const parcels = (parcelsIn(message) as Float32Array<ArrayBuffer>[]).map(
    ({ buffer, byteOffset, length }) => {
      const moved = transfer.includes(buffer) ? buffer.transferToFixedLength() : buffer.slice(0);
      return new Float32Array(moved, byteOffset, length);
    },
  );
  return frameMessage(parcels)[0] as Message;
}

export class LocalWorker implements WorkerPort {
  onmessage: WorkerPort["onmessage"] = null;
  onerror: WorkerPort["onerror"] = null;
  /** While true, requests wait for `resume`. */
  stalled = false;
  isEnded = false;
  /** Every request as its sender left it. */
  readonly sent: Request[] = [];
  /** The seconds that the last frame's first record carried. */
  seconds = 0;
  /** Whether it has been sent a frame. */
  posesFrames = false;
  readonly #queue: Request[] = [];
  readonly #handle: (request: Request) => void;

  constructor(files: Files | OpenFiles, readonly keepsRequests = false) {
    this.#handle = createHandler((reply, transfer) => {
      const data = post(reply, transfer);
      this.onmessage?.({ data } as MessageEvent);
    }, "read" in files ? () => files : files);
  }

  postMessage(request: Request, transfer: Transferable[]): void {
    if (this.keepsRequests) this.sent.push(request);
    if (request instanceof Float32Array) this.seconds = packetOf(request)[FRAME.length + HEADER.seconds];
    this.posesFrames ||= isFrame(request);
    this.#queue.push(post(request, transfer));
    if (!this.stalled) queueMicrotask(() => this.resume());
  }

  resume(): void {
    this.stalled = false;
    for (const request of this.#queue.splice(0)) this.#handle(request);
  }

  crash(message: string): void {
    this.onerror?.(new ErrorEvent("error", { message }));
  }

  /** As a real worker does, some time after a load. */
  sayIdle(): void {
    this.onmessage?.(new MessageEvent("message", { data: { type: "idle" } }));
  }

  terminate(): void {
    this.isEnded = true;
    this.#queue.length = 0;
  }
}

export function localRuntime(files: Files): Runtime {
  return new Runtime({ worker: () => new LocalWorker(files) });
}

/** Moves time on, and waits for the poses. */
export async function advance(runtime: Runtime, seconds: number): Promise<void> {
  runtime.update(seconds);
  await runtime.settled();
}
