/**
 * The files that a load may read, by path: each a URL or a dropped file. Paths use `/` and are not escaped.
 * Where a load has no table, its paths are URLs, and sidecars are fetched from beside them.
 */
export type FileTable = Record<string, string | Blob>;

/** By path in a table: a mark that is the same only for the same file. One that is picked again gets another. */
export type Stamps = Record<string, string>;

/** Equal for names that Windows or macOS would take for the same file. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}
