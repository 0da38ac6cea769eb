import { fileURLToPath } from "node:url";
import type { CreateHandler } from "../../../src/runtime/same_thread.ts";
import { createHandler as createHandlerOver } from "../../../src/worker/handler.ts";
import { openFiles } from "../../../src/worker/import/open_files.ts";
import { diskFiles } from "../../disk_files.ts";
import { fetchPacked, responseOf } from "./files.ts";

/** Node's `fetch` does not read the disk. */
async function fetchOrRead(url: string): Promise<Response> {
  if (!/^file:/i.test(url)) return await fetchPacked(url);
  const bytes = await diskFiles.read(fileURLToPath(url));
  return bytes ? responseOf(bytes) : new Response(null, { status: 404 });
}

export const createHandler: CreateHandler = (send) =>
  createHandlerOver(send, (table, onProgress) => openFiles(table, onProgress, fetchOrRead));
