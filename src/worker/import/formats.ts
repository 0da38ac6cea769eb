// The formats that we read, known by how a file begins, since extensions are often wrong.
import { decodeText } from "../../protocol/text.ts";

/** Room for the comments that may come before a text format's first word. */
const SNIFFED_BYTES = 2048;

const SIGNATURES = [
  ["glb", /^glTF/],
  ["json", /^\s*\{/],
  ["zip", /^PK\p{Cc}{2}/u],
  ["binaryFbx", /^Kaydara FBX Binary/],
  ["asciiFbx", /^[ \t]*(; ?FBX \d|FBXHeaderExtension *:)/m],
  ["bvh", /^[ \t]*HIERARCHY\b/im],
] as const;

export type Format = typeof SIGNATURES[number][0];

export function formatOf(bytes: Uint8Array): Format | undefined {
  const start = decodeText(bytes.subarray(0, SNIFFED_BYTES));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
