// The importer's files, from a server or a drop.
import { FileError } from "../../protocol/file_error.ts";
import type { FileTable } from "../../protocol/source.ts";
import { decodeText } from "../../protocol/text.ts";
import { joinBytes } from "./bytes.ts";
import { fileFinder } from "./files.ts";
import { checkFileBytes } from "./limits.ts";
import type { Files } from "../model/model.ts";
import { escapePath } from "./paths.ts";

const NOT_FOUND = [404, 410];

interface Download {
  stream: ReadableStream<Uint8Array>;
  /** In bytes. A server may give too few, or none. */
  expectedSize: number;
  /** Which proves nothing by itself: some servers say so of any file. */
  isSentAsPage?: boolean;
}

type Fetch = (url: string) => Promise<Response>;

async function startDownload(path: string, source: string | Blob, get: Fetch): Promise<Download | null> {
  if (typeof source !== "string") return { stream: source.stream(), expectedSize: source.size };
  const { ok, status, body, headers } = await get(source);
  if (ok) {
    return {
      stream: body ?? new Blob().stream(),
      expectedSize: Number(headers.get("content-length")) || 0,
      isSentAsPage: /^text\/html/i.test(headers.get("content-type") ?? ""),
    };
  }
  await body?.cancel();
  if (NOT_FOUND.includes(status)) return null;
  throw new FileError(path, `cannot be fetched: the server answered ${status}`);
}

/** No format that we read begins with a tag. */
function isWebPage(bytes: Uint8Array): boolean {
  return /^\s*</.test(decodeText(bytes.subarray(0, 512)));
}

/**
 * The files of one load. With no `table`, a path is a URL. `onProgress` counts every file that has been asked
 * for, so its total grows as sidecars are found.
 */
export function openFiles(
  table: FileTable | undefined,
  onProgress: (loadedBytes: number, totalBytes: number) => void,
  get: Fetch = fetch,
): Files {
  const locate = table
    ? fileFinder(table)
    : (path: string) => /^[a-z]+:/i.test(path) ? path : escapePath(path);
  let loadedBytes = 0;
  let totalBytes = 0;

  async function receive(path: string, { stream, expectedSize }: Download): Promise<Uint8Array> {
    const reader = stream.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    try {
      checkFileBytes(path, expectedSize);
      onProgress(loadedBytes, totalBytes += expectedSize);
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        const counted = Math.max(size, expectedSize);
        checkFileBytes(path, size += next.value.length);
        chunks.push(next.value);
        onProgress(loadedBytes += next.value.length, totalBytes += Math.max(0, size - counted));
      }
    } finally {
      reader.cancel().catch(() => {});
    }
    return joinBytes(chunks);
  }

  return {
    async read(path): Promise<Uint8Array | null> {
      const source = locate(path);
      if (source === undefined) return null;
      try {
        const download = await startDownload(path, source, get);
        const bytes = download && await receive(path, download);
        // A dev server answers for a file that it lacks with its index page.
        return bytes && download.isSentAsPage && isWebPage(bytes) ? null : bytes;
      } catch (error) {
        if (error instanceof FileError) throw error;
        throw new FileError(
          path,
          `cannot be ${typeof source === "string" ? "fetched" : "read"}: ${(error as Error).message}`,
        );
      }
    },
  };
}
