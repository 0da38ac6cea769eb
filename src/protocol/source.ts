/**
 * The files that a load may read, by path: each a URL or a dropped file. Paths use `/` and are not escaped.
 * Where a load has no table, its paths are URLs, and sidecars are fetched from beside them.
 */
export type FileTable = Record<string, string | Blob>;

/** By path in a table: a mark that is the same only for the same file. One that is picked again gets another. */
export type Stamps = Record<string, string>;

/** A file of a hero's, parsed. It is kept for as long as he is loaded, so that later loads need not read it. */
export interface KeptFile {
  /** The path that it was asked for by. */
  path: string;
  /** The stamp of each path that reading it asked for, or `undefined` where there was no such file. */
  sources: Map<string, string | undefined>;
  /** Only the importer reads it. A blob is posted without being copied. */
  parsed: Blob;
}

/** Equal for names that Windows or macOS would take for the same file. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}
