// From an FBX file's bytes to its tree of records, within the limits.
import {
  isLegacyDocument,
  upgradeLegacyDocument,
} from "@babylonjs/loaders/FBX/interpreter/legacyDocument.js";
import { parseAsciiFBX } from "@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js";
import { parseBinaryFBX } from "@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js";
import type { FBXDocument } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { decodeText } from "../../../protocol/text.ts";
import { formatOf } from "../formats.ts";
import type { Report } from "../gltf/report.ts";

const HEADER_BYTES = 27;
/** From this version on, a record's sizes have 64 bits. */
const WIDE_VERSION = 7500;
/** What the parser's object for a record or a property takes. */
const BYTES_PER_OBJECT = 64;
/** A number of two characters becomes a double. */
const BYTES_PER_CHARACTER = 4;
/** Bytes, by a property's type code. An array's code is its element's in lower case. */
const SIZES: Partial<Record<string, number>> = { B: 1, C: 1, Z: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };

export function parseFbx(bytes: Uint8Array, report: Report): FBXDocument {
  const parsed = formatOf(bytes) === "binaryFbx" ? parseBinary(bytes, report) : parseAscii(bytes, report);
  const document = isLegacyDocument(parsed) ? upgradeLegacyDocument(parsed) : parsed;
  const missing = ["Objects", "Connections"].find((name) =>
    !document.nodes.some((node) => node.name === name)
  );
  if (missing) report.refuse(`truncated: this FBX file has no ${missing} section`);
  return document;
}

function parseAscii(bytes: Uint8Array, report: Report): FBXDocument {
  report.reserve(bytes.length * BYTES_PER_CHARACTER);
  // The parser takes a backslash for an escape, which FBX does not have, and ends a comment only at a line feed.
  const text = decodeText(bytes).replaceAll("\\", "/").replace(/\r\n?/g, "\n");
  checkBraces(text, report);
  return parseAsciiFBX(text);
}

/** The parser would never get past a brace that closes nothing. */
function checkBraces(text: string, report: Report): void {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"?|;[^\n]*|[{}]/g)) {
    if (token === "{") depth++;
    else if (token === "}" && --depth < 0) {
      report.refuse(`line ${text.slice(0, index).split("\n").length}: this } closes nothing`);
    }
  }
  if (depth > 0) report.refuse("truncated: expected }, found the end of this FBX file");
}

function parseBinary(bytes: Uint8Array, report: Report): FBXDocument {
  reserveRecords(bytes, report);
  const isWhole = bytes.byteLength === bytes.buffer.byteLength;
  return parseBinaryFBX((isWhole ? bytes : bytes.slice()).buffer as ArrayBuffer);
}

/** Walks the records as the parser will, which allocates whatever a compressed array says that it needs. */
function reserveRecords(bytes: Uint8Array, report: Report): void {
  const need = (length: number): void => {
    if (length <= bytes.length) return;
    report.refuse(`truncated: expected at least ${length} bytes of FBX, found ${bytes.length}`);
  };
  need(HEADER_BYTES);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const isLittleEndian = bytes[22] === 0;
  const word = (at: number): number => view.getUint32(at, isLittleEndian);
  const width = word(23) >= WIDE_VERSION ? 8 : 4;
  const size = (at: number): number => width === 4 ? word(at) : Number(view.getBigUint64(at, isLittleEndian));

  function passProperty(at: number): number {
    const code = String.fromCharCode(bytes[at]);
    report.reserve(BYTES_PER_OBJECT);
    if (code === "S" || code === "R") return at + 5 + word(at + 1);
    const elementBytes = SIZES[code.toUpperCase()] ??
      report.refuse(`this FBX file is damaged: expected a property at byte ${at}`);
    if (code in SIZES) return at + 1 + elementBytes;
    report.reserve(word(at + 1) * elementBytes);
    return at + 13 + word(at + 9);
  }

  function passRecords(at: number, limit: number): void {
    while (at < limit) {
      need(at + 3 * width + 1);
      const end = size(at);
      if (end === 0) return;
      need(end);
      if (end <= at || end > limit) {
        report.refuse(`this FBX file is damaged: expected a record at byte ${at}`);
      }
      report.reserve(BYTES_PER_OBJECT);
      let next = at + 3 * width + 1 + bytes[at + 3 * width];
      for (let left = size(at + width); left > 0; left--) next = passProperty(next);
      passRecords(next, end);
      at = end;
    }
  }
  passRecords(HEADER_BYTES, bytes.length);
}
