// The entry for a runtime that has no worker.
import type { Request, Send } from "../protocol/messages.ts";
import { createHandler as createHandlerOver } from "./handler.ts";
import { openFiles } from "./import/open_files.ts";

export function createHandler(send: Send): (request: Request) => void {
  return createHandlerOver(send, openFiles);
}
