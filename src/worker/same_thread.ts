// The entry for a runtime that has no worker.
import type { Request } from "../protocol/messages.ts";
import { createHandler as createHandlerOver, type Send } from "./handler.ts";
import { openFiles } from "./import/open_files.ts";

export function createHandler(send: Send): (request: Request) => void {
  return createHandlerOver(send, openFiles);
}
