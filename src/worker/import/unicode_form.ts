import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";

/**
 * Which form of Unicode a .cvo or a hero file is in, or null if it is in none. Those two formats allow UTF-16
 * with no byte-order mark, which shows in the zero half of their first character. Others need only `decodeText`.
 */
export function unicodeForm(bytes: Uint8Array): string | null {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked;
  if (bytes[0] > 0 && bytes[1] === 0) return "utf-16le";
  if (bytes[0] === 0 && bytes[1] > 0) return "utf-16be";
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return "utf-8";
  } catch {
    return null;
  }
}
