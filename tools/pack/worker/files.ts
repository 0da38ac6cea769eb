import type { OpenFiles } from "../../../src/worker/importing.ts";
import { openFiles } from "../../../src/worker/import/open_files.ts";
import { DEFAULT_LIBRARY } from "../hosts/default_library.ts";

/** Like `fetch`, and it knows the package's own clips. */
export async function fetchPacked(url: string): Promise<Response> {
  if (url !== DEFAULT_LIBRARY) return await fetch(url);
  const clips = await import("../../../assets/clips.glb", { with: { type: "bytes" } });
  return responseOf(clips.default);
}

export function responseOf(bytes: Uint8Array): Response {
  return new Response(bytes as Uint8Array<ArrayBuffer>, { headers: { "content-length": `${bytes.length}` } });
}

export const openPackedFiles: OpenFiles = (table, onProgress) => openFiles(table, onProgress, fetchPacked);
