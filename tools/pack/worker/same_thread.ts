import type { CreateHandler } from "../../../src/runtime/same_thread.ts";
import { createHandler as createHandlerOver } from "../../../src/worker/handler.ts";
import { openPackedFiles } from "./files.ts";

export const createHandler: CreateHandler = (send) => createHandlerOver(send, openPackedFiles);
