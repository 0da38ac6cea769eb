// The importer's files, from the disk.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { FileError } from "../src/protocol/file_error.ts";
import { checkFileBytes } from "../src/worker/import/limits.ts";
import type { Files } from "../src/worker/model/model.ts";
import { foldName } from "../src/worker/import/paths.ts";

/** Codes which mean that nothing has that name, or that nothing could. */
const NO_SUCH_FILE = ["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP", "EINVAL", "ERR_INVALID_ARG_VALUE"];

function unlessMissing<Result>(look: () => Result): Result | null {
  try {
    return look();
  } catch (error) {
    if (NO_SUCH_FILE.includes((error as { code?: string }).code ?? "")) return null;
    throw error;
  }
}

/** `path` as the disk spells it, which may differ in case or Unicode form. */
function findOnDisk(path: string): string | null {
  if (unlessMissing(() => statSync(path))) return path;
  const folder = dirname(path) === path ? null : findOnDisk(dirname(path));
  if (folder === null) return null;
  const wanted = foldName(basename(path));
  const name = unlessMissing(() => readdirSync(folder))?.sort().find((name) => foldName(name) === wanted);
  return name === undefined ? null : join(folder, name);
}

/** No system opens a longer path. */
const MAX_PATH_LENGTH = 4096;

function readFromDisk(path: string): { found: string; bytes: Uint8Array } | null {
  try {
    const found = path.length <= MAX_PATH_LENGTH ? findOnDisk(path) : null;
    const info = found === null ? null : unlessMissing(() => statSync(found));
    if (found === null || !info?.isFile()) return null;
    checkFileBytes(path, info.size);
    // A plain array, because a Buffer's `slice` does not copy.
    const { buffer, byteOffset, byteLength } = readFileSync(found);
    return { found, bytes: new Uint8Array(buffer, byteOffset, byteLength) };
  } catch (error) {
    throw error instanceof FileError
      ? error
      : new FileError(path, `cannot be read: ${(error as Error).message}`);
  }
}

function filesFromDisk(onRead?: (asked: string, found: string) => void): Files {
  return {
    read: (path) =>
      new Promise((resolve) => {
        const file = readFromDisk(path);
        if (file) onRead?.(path, file.found);
        resolve(file?.bytes ?? null);
      }),
  };
}

export const diskFiles: Files = filesFromDisk();

/** Like `diskFiles`, and `found` maps each path that was read to the real file that it resolved to. */
export function recordingDiskFiles(): Files & { found: Map<string, string> } {
  const found = new Map<string, string>();
  return { ...filesFromDisk((asked, real) => found.set(asked, real)), found };
}
