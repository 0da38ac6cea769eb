// From a file's bytes to its JSON and its binary chunk.
import { UNMARKED_UTF16 } from "../../../protocol/json_file.ts";
import { decodeText } from "../../../protocol/text.ts";
import { describeForeignFile } from "../foreign_files.ts";
import type { Report } from "./report.ts";

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

export const GLTF_1_ADVICE =
  "glTF 1.0 is not supported: export it again as glTF 2.0, or upgrade it with gltf-pipeline";

export interface Container {
  json: unknown;
  binary: Uint8Array | null;
}

/** Goes by the content, since extensions are often wrong. */
export function openContainer(bytes: Uint8Array, report: Report): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length >= 4 && view.getUint32(0, true) === GLB_MAGIC) return openGlb(bytes, view, report);
  const foreign = describeForeignFile(bytes);
  if (foreign) report.refuse(foreign);
  return { json: parseJson(bytes, report), binary: null };
}

function openGlb(bytes: Uint8Array, view: DataView, report: Report): Container {
  const need = (length: number): void => {
    if (length > bytes.length) {
      report.refuse(`truncated: expected at least ${length} bytes, found ${bytes.length}`);
    }
  };
  need(HEADER_BYTES + CHUNK_HEADER_BYTES);
  const version = view.getUint32(4, true);
  if (version !== 2) {
    report.refuse(version === 1 ? GLTF_1_ADVICE : `expected GLB version 2, found ${version}`);
  }

  // The chunks' own lengths are trusted, as some exporters get the total wrong.
  const chunks = new Map<number, Uint8Array>();
  let at = HEADER_BYTES;
  while (!chunks.has(BINARY_CHUNK) && at + CHUNK_HEADER_BYTES <= bytes.length) {
    const type = view.getUint32(at + 4, true);
    const start = at + CHUNK_HEADER_BYTES;
    at = start + view.getUint32(at, true);
    if (type !== JSON_CHUNK && type !== BINARY_CHUNK) continue;
    need(at);
    chunks.set(type, bytes.subarray(start, at));
  }
  if (!chunks.has(BINARY_CHUNK)) need(view.getUint32(8, true));
  const json = chunks.get(JSON_CHUNK) ?? report.refuse("damaged: this GLB has no JSON chunk");
  return { json: parseJson(json, report), binary: chunks.get(BINARY_CHUNK) ?? null };
}

function parseJson(bytes: Uint8Array, report: Report): unknown {
  // Some exporters pad the chunk with zeros where the specification has spaces.
  const padded = decodeText(bytes);
  let end = padded.length;
  while (padded[end - 1] === "\0") end--;
  const text = padded.slice(0, end).trim();
  if (text === "") report.refuse("the file is empty");
  if (/^(\0\{|\{\0)/.test(text)) report.refuse(UNMARKED_UTF16);
  if (!text.startsWith("{")) report.refuse("not a glTF file: expected a GLB header or JSON");
  if (text.includes("\ufffd")) report.warn("its JSON is not all UTF-8, so some names have lost letters");
  try {
    return JSON.parse(text);
  } catch (error) {
    const detail = (error as Error).message.replace(/[\s\p{Cc}]+/gu, " ");
    report.refuse(
      `${text.endsWith("}") ? "damaged or truncated" : "truncated"}: its JSON is not valid (${detail})`,
    );
  }
}
