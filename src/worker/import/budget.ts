import { ArchiveFiles } from "./archives.ts";
import { formatOf } from "./formats.ts";
import { checkFileBytes, LimitError, MAX_DECODED_BYTES, MEBIBYTE } from "./limits.ts";
import type { Files } from "../model/model.ts";

/** Enough to hide a server's latency, and few enough that a load stops soon after it passes the limit. */
const READS_AT_ONCE = 4;

/** Holds one load to the limits, however many files it takes. Each file is read only once. */
export class Budget implements Files {
  /** What it reads from. */
  readonly files: ArchiveFiles;
  readonly #reads = new Map<string, Promise<Uint8Array | null>>();
  readonly #lanes: Promise<unknown>[] = [];
  #fileBytes = 0;
  #decodedBytes = 0;

  /** `file` is the one that a refusal names. */
  constructor(files: Files, private readonly file: string) {
    this.files = ArchiveFiles.over(files);
  }

  read(path: string): Promise<Uint8Array | null> {
    let read = this.#reads.get(path);
    if (!read) {
      const lane = this.#reads.size % READS_AT_ONCE;
      read = this.#readAfter(this.#lanes[lane], path);
      this.#reads.set(path, read);
      this.#lanes[lane] = read.catch(() => {});
    }
    return read;
  }

  /** The paths of all that is in `path` if that is a ZIP, and otherwise `null`. */
  async listArchive(path: string): Promise<string[] | null> {
    const bytes = await this.read(path);
    return bytes && formatOf(bytes) === "zip" ? this.files.list(path, bytes) : null;
  }

  /** Call before allocating. */
  reserve(bytes: number): void {
    this.#decodedBytes += bytes;
    if (this.#decodedBytes <= MAX_DECODED_BYTES) return;
    const found = Math.ceil(this.#decodedBytes / MEBIBYTE);
    throw new LimitError(this.file, `too large: at least ${found} MiB once decoded, and the limit is 1 GiB`);
  }

  async #readAfter(turn: Promise<unknown> | undefined, path: string): Promise<Uint8Array | null> {
    await turn;
    checkFileBytes(this.file, this.#fileBytes);
    const bytes = await this.files.read(path);
    checkFileBytes(this.file, this.#fileBytes += bytes?.length ?? 0);
    return bytes;
  }
}
