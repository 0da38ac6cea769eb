// Finding files by path in a table, as forgivingly as the systems that they were saved on.
import { FileError } from "../../protocol/file_error.ts";
import { LimitError } from "./limits.ts";
import type { Files } from "../model/model.ts";
import { baseName, foldName, normalizePath } from "./paths.ts";

/**
 * Gives a function that finds a path's entry: exactly, or else but for case and Unicode form, or else by its
 * base name, since picking files in a dialog loses their folders.
 */
export function fileFinder<Entry>(table: Record<string, Entry>): (path: string) => Entry | undefined {
  const entries = Object.entries(table);
  const fold = (path: string): string => foldName(normalizePath(path));
  const exact = new Map(entries);
  const folded = new Map(entries.map(([path, entry]) => [fold(path), entry]));
  // Only a file that has no folder can have lost one.
  return (path) => exact.get(path) ?? folded.get(fold(path)) ?? folded.get(foldName(baseName(path)));
}

/** Files held in memory, by path. A model may keep views of these bytes, so leave them unchanged. */
export function memoryFiles(table: Record<string, Uint8Array>): Files {
  const find = fileFinder(table);
  return { read: (path) => Promise.resolve(find(path) ?? null) };
}

/** Like `files.read`, but a file that is there and cannot be read gives the reason: "cannot be fetched", say. */
export async function readOrExplain(files: Files, path: string): Promise<Uint8Array | string | null> {
  try {
    return await files.read(path);
  } catch (error) {
    if (error instanceof FileError && !(error instanceof LimitError)) return error.reason;
    throw error;
  }
}
