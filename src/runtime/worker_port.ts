// What is done in the same way for either worker.
import type { Reply, WorkerPort } from "../protocol/messages.ts";

export function attach(
  worker: WorkerPort,
  receive: (reply: Reply) => void,
  died: (cause: string) => void,
): WorkerPort {
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    died(event.message || "its script could not be loaded");
  };
  return worker;
}

/** Ends it, and hears no more of it. */
export function detach(worker: WorkerPort): void {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
}

export function failure(cause: string): string {
  return `The animation worker failed: ${cause}`;
}
