// The bytes that a file's URIs stand for.
import { checkFileBytes } from "../limits.ts";
import type { Files } from "../model.ts";
import { pathBeside, unescapeName } from "../paths.ts";
import { quote, type Report } from "./report.ts";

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
  const reads = new Map<string, Promise<Uint8Array | null>>();
  const read = (name: string): Promise<Uint8Array | null> => {
    const path = pathBeside(report.file, name);
    const pending = reads.get(path) ?? files.read(path).then((bytes) => {
      checkFileBytes(report.file, bytesRead += bytes?.length ?? 0);
      return bytes;
    });
    reads.set(path, pending);
    return pending;
  };
  return async (uri) => {
    if (isDataUri(uri)) return decodeDataUri(uri);
    if (isRemote(uri)) {
      report.refuse(
        `refers to the remote URI ${quote(uri)}: save that file beside the model, and refer to it by name`,
      );
    }
    // Exporters disagree on whether names are escaped.
    return await read(unescapeName(uri)) ?? await read(uri) ?? "is missing: keep it beside the model";
  };
}
