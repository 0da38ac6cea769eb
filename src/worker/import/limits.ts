// What one load may ask for. Each limit is checked before the memory is allocated.
import { FileError } from "../../protocol/file_error.ts";

export const MEBIBYTE = 2 ** 20;

/** A model's file and its sidecars, together. */
export const MAX_FILE_BYTES = 256 * MEBIBYTE;
/** Vertices, morph targets, keys and pixels, as we hold them. */
export const MAX_DECODED_BYTES = 1024 * MEBIBYTE;
export const MAX_NODES = 20_000;
export const MAX_SKIN_JOINTS = 1024;
/** Morph targets, counted for each node that has them. */
export const MAX_WEIGHTS = 16_384;

/** A fault that refuses a whole load, even when it is found in a file that the load could do without. */
export class LimitError extends FileError {}

export function checkNodeCount(file: string, count: number): void {
  if (count <= MAX_NODES) return;
  throw new LimitError(file, `too large: ${count} nodes, and the limit is ${MAX_NODES.toLocaleString("en")}`);
}

/** Refuses `file` if reading it would take `bytes` past the limit. */
export function checkFileBytes(file: string, bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const found = Math.ceil(bytes / MEBIBYTE);
  throw new LimitError(
    file,
    `too large: ${found} MiB of files, and the limit is ${MAX_FILE_BYTES / MEBIBYTE} MiB`,
  );
}
