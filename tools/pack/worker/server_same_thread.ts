import { fileURLToPath, pathToFileURL } from "node:url";
import type { CreateHandler } from "../../../src/runtime/same_thread.ts";
import { createHandler as createHandlerOver } from "../../../src/worker/handler.ts";
import type { OpenFiles } from "../../../src/worker/importing.ts";
import { openFiles } from "../../../src/worker/import/open_files.ts";
import { diskFiles } from "../../disk_files.ts";
import { hasScheme } from "../hosts/schemes.ts";
import { fetchPacked, responseOf } from "./files.ts";

const asUrl = (name: string): string => hasScheme(name) ? name : pathToFileURL(name).href;

/** Node's `fetch` does not read the disk. */
async function fetchOrRead(name: string): Promise<Response> {
  const url = asUrl(name);
  if (!/^file:/i.test(url)) return await fetchPacked(url);
  const bytes = await diskFiles.read(fileURLToPath(url));
  return bytes ? responseOf(bytes) : new Response(null, { status: 404 });
}

const openServerFiles: OpenFiles = (table, onProgress) => {
  const files = openFiles(table, onProgress, fetchOrRead);
  return table ? files : { read: (path) => files.read(asUrl(path)) };
};

export const createHandler: CreateHandler = (send) => createHandlerOver(send, openServerFiles);
