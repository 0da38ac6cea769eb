/**
 * The files that a load may read, by path: each a URL or a dropped file. Paths use `/` and are not escaped.
 * Where a load has no table, its paths are URLs, and sidecars are fetched from beside them.
 */
export type FileTable = Record<string, string | Blob>;
