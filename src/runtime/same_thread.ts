// The worker's own code behind a port on the calling thread. A frame is answered before `postMessage` returns.
import { isFrame, type Request, type Send, type WorkerPort } from "../protocol/messages.ts";
import { Relay } from "./relay.ts";

export type CreateHandler = (send: Send) => (request: Request) => void;

export function startOnThisThread(handler: Promise<{ createHandler: CreateHandler }>): WorkerPort {
  return new Relay(async (relay) => {
    /** The kernel's memory outlives a handler, where a worker's would go with it. */
    const held = new Set<number>();

    // All but frames are copied, as between threads, so that neither side can change what the other holds.
    const handle = (await handler).createHandler((reply, transfer) => {
      if (isFrame(reply)) return relay.reply(reply);
      const copy = structuredClone(reply, { transfer });
      queueMicrotask(() => relay.reply(copy));
    });

    return {
      postMessage(request): void {
        const copy = isFrame(request) ? request : structuredClone(request);
        if ("type" in copy && copy.type === "changes") {
          for (const id of copy.models?.keys() ?? []) held.add(id);
          for (const id of copy.unloaded ?? []) held.delete(id);
        }
        try {
          handle(copy);
        } catch (error) {
          queueMicrotask(() => relay.fail(error));
        }
      },
      terminate: () => handle({ type: "changes", unloaded: [...held] }),
    };
  });
}
