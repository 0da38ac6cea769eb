import { FileError } from "../../../protocol/file_error.ts";
import { MAX_DECODED_BYTES, MEBIBYTE } from "../limits.ts";
import { quote } from "../quote.ts";

const MAX_WARNINGS = 50;

/** How a message refers to something in a file: `node 3 "Hips"`. */
export function label(kind: string, index: number, name?: string): string {
  return name ? `${kind} ${index} ${quote(name)}` : `${kind} ${index}`;
}

/** What one load has to say about its file, and how much memory it has asked for. */
export class Report {
  readonly warnings = new Set<string>();
  #decodedBytes = 0;

  constructor(readonly file: string) {}

  refuse(reason: string): never {
    throw new FileError(this.file, reason);
  }

  warn(warning: string): void {
    this.warnings.add(this.warnings.size < MAX_WARNINGS ? warning : "there are more warnings than these");
  }

  /** Call before allocating. */
  reserve(bytes: number): void {
    this.#decodedBytes += bytes;
    if (this.#decodedBytes <= MAX_DECODED_BYTES) return;
    const found = Math.ceil(this.#decodedBytes / MEBIBYTE);
    this.refuse(`too large: at least ${found} MiB once decoded, and the limit is 1 GiB`);
  }
}
