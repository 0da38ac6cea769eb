import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** A byte-order mark says whether the bytes are UTF-8 or UTF-16. With no mark, they are in `encoding`. */
export function decodeText(bytes: Uint8Array, encoding = "utf-8"): string {
  return legacyHookDecode(bytes, encoding);
}
