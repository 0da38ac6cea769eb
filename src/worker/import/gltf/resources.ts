// The bytes that a file's URIs stand for.
import { FileError } from "../../../protocol/file_error.ts";
import { checkFileBytes, LimitError } from "../limits.ts";
import type { Files } from "../model.ts";
import { baseName, pathBeside, unescapeName } from "../paths.ts";
import { quote } from "../quote.ts";
import type { Report } from "./report.ts";

/** Resolves to the bytes, or to why there are none: "is missing", say. */
export type ReadUri = (uri: string) => Promise<Uint8Array | string>;

export function isDataUri(uri: string): boolean {
  return /^data:/i.test(uri);
}

/** Whether it names another machine. A drive letter is not a scheme. */
function isRemote(uri: string): boolean {
  return /^\s*(?!file:)([a-z][a-z0-9+.-]+:|[/\\]{2})/i.test(uri);
}

function decodeDataUri(uri: string): Uint8Array | string {
  const comma = uri.indexOf(",");
  if (comma < 0 || !/;base64$/i.test(uri.slice(0, comma))) return "has a data URI that is not base64";
  try {
    const characters = atob(unescapeName(uri.slice(comma + 1)));
    const bytes = new Uint8Array(characters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
    return bytes;
  } catch {
    return "has a data URI whose base64 is damaged";
  }
}

/** Reads each sidecar once, and counts it against the limit with the `bytesRead` of the model's own file. */
export function uriReader(files: Files, bytesRead: number, report: Report): ReadUri {
  const readOnce = async (path: string): Promise<Uint8Array | string | null> => {
    try {
      const bytes = await files.read(path);
      checkFileBytes(report.file, bytesRead += bytes?.length ?? 0);
      return bytes;
    } catch (error) {
      if (error instanceof FileError && !(error instanceof LimitError)) return error.reason;
      throw error;
    }
  };
  const reads = new Map<string, ReturnType<typeof readOnce>>();
  const read = (name: string): ReturnType<typeof readOnce> => {
    const path = pathBeside(report.file, name);
    if (!reads.has(path)) reads.set(path, readOnce(path));
    return reads.get(path)!;
  };
  return async (uri) => {
    if (isDataUri(uri)) return decodeDataUri(uri);
    if (isRemote(uri)) {
      report.refuse(
        `refers to the remote URI ${quote(uri)}: save that file beside the model, and refer to it by name`,
      );
    }
    // Exporters disagree on whether names are escaped, and people move sidecars out of their folders.
    const name = unescapeName(uri).replaceAll("\\", "/");
    return await read(name) ?? await read(uri) ?? await read(baseName(name)) ??
      "is missing: keep it beside the model";
  };
}
