import type { Reply, Request, WorkerPort } from "../protocol/messages.ts";

/** Whatever answers a relay's requests. */
export type FarEnd = Pick<WorkerPort, "postMessage" | "terminate">;

/** Stands for a worker that takes a while to start, or that is no Web Worker. Requests wait until it is there. */
export class Relay implements WorkerPort {
  onmessage: WorkerPort["onmessage"] = null;
  onerror: WorkerPort["onerror"] = null;
  readonly #waiting: [Request, Transferable[]][] = [];
  #farEnd: FarEnd | null = null;
  #isEnded = false;

  constructor(open: (relay: Relay) => Promise<FarEnd>) {
    open(this).then((farEnd) => {
      if (this.#isEnded) return farEnd.terminate();
      this.#farEnd = farEnd;
      while (this.#waiting.length > 0) farEnd.postMessage(...this.#waiting.shift()!);
    }).catch((error) => this.fail(error));
  }

  postMessage(request: Request, transfer: Transferable[]): void {
    if (this.#farEnd) this.#farEnd.postMessage(request, transfer);
    else this.#waiting.push([request, transfer]);
  }

  terminate(): void {
    this.#isEnded = true;
    this.#waiting.length = 0;
    this.#farEnd?.terminate();
  }

  // Only the fields that are read, since Node 20 has no ErrorEvent.
  reply(data: Reply): void {
    this.onmessage?.({ data } as MessageEvent<Reply>);
  }

  fail(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    this.onerror?.({ message, preventDefault(): void {} } as ErrorEvent);
  }
}
