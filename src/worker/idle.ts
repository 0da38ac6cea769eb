import type { Send } from "../protocol/messages.ts";

/** Long enough that loads which follow one another share a worker, and its optimised code. */
const IDLE_MS = 5000;

/** Adds an "idle" some time after the last load's answer. The timer is the worker's own, so it holds up no program. */
export function sayingIdle(send: Send): Send {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (reply, transfer) => {
    send(reply, transfer);
    if (reply instanceof Float32Array || (reply.type !== "loaded" && reply.type !== "failed")) return;
    clearTimeout(timer);
    timer = setTimeout(() => send({ type: "idle" }, []), IDLE_MS);
  };
}
