// Finding files by path in a table, as forgivingly as the systems that they were saved on.
import type { Files } from "./model.ts";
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
