// Makes the Web Worker that this runs in answer its messages. It fetches the code of a job when it is first given one.
import type { Request } from "../protocol/messages.ts";
import { sayingIdle } from "./idle.ts";
import type { OpenFiles } from "./importing.ts";
import { route } from "./route.ts";

type Job<Message> = (message: Message) => void;

export function listen(openFiles: OpenFiles): void {
  const send = sayingIdle((reply, transfer) => postMessage(reply, { transfer }));
  const handle = route(
    send,
    onDemand(async () => (await import("./posing.ts")).startPosing(send)),
    onDemand(async () => (await import("./importing.ts")).startImporting(send, openFiles)),
  );
  addEventListener("message", ({ data }: MessageEvent<Request>) => handle(data));
}

/** Messages wait, in order, until their job has started. */
function onDemand<Message>(start: () => Promise<Job<Message>>): Job<Message> {
  const waiting: Message[] = [];
  let job: Job<Message> | undefined;
  return (message) => {
    if (job) return job(message);
    if (waiting.push(message) > 1) return;
    // A browser tells a worker's owner of an error, and not of a rejection.
    start().then((started) => waiting.splice(0).forEach(job = started)).catch(reportError);
  };
}
