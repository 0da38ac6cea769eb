// Both jobs, with their code at hand. It knows nothing of threads, so tests and benchmarks call it directly.
import type { Request, Send } from "../protocol/messages.ts";
import { type OpenFiles, startImporting } from "./importing.ts";
import { startPosing } from "./posing.ts";
import { route } from "./route.ts";

export function createHandler(send: Send, openFiles: OpenFiles): (request: Request) => void {
  return route(send, startPosing(send), startImporting(send, openFiles));
}
