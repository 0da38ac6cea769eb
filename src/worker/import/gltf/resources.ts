// The bytes that a file's URIs stand for.
import { decodeBase64 } from "../bytes.ts";
import { readOrExplain } from "../files.ts";
import type { Files } from "../../model/model.ts";
import { baseName, pathBeside, unescapeName } from "../paths.ts";
import { quote } from "../../../protocol/quote.ts";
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
    return decodeBase64(unescapeName(uri.slice(comma + 1)));
  } catch {
    return "has a data URI whose base64 is damaged";
  }
}

export function uriReader(files: Files, report: Report): ReadUri {
  const read = (name: string): Promise<Uint8Array | string | null> =>
    readOrExplain(files, pathBeside(report.file, name));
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
