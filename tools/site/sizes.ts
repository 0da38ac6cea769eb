import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { formatOf } from "../../src/worker/import/formats.ts";

/** What a file holds if it needs a decoder or a reader that the worker fetches on demand. */
const ON_DEMAND_MARKS = [
  '"sparse"',
  "JFIF",
  "Exif",
  "WEBPVP8",
  "ftypavi",
  "_meshopt_compression",
  "_draco_mesh_compression",
  "KHR_texture_basisu",
  '"VRM"',
  "VRMC_vrm",
  "_mtoon",
];
/** The formats whose readers it fetches on demand. */
const FORMATS = ["zip", "binaryFbx", "asciiFbx", "bvh"];

/** The chunks that are fetched on demand, and that every game demands before it starts. */
const ALWAYS_DEMANDED = /^chunks\/(posing|importing|meshopt_simplifier)-/;
/** The siege's field comes when it is played, and the flat ground only in place of the keep, which is larger. */
const NOT_AT_FIRST = /^(chunks\/|assets\/siege\/|assets\/flat\.glb$)/;

/** The files that play may wait for: all but those that are fetched on demand, and that it can do without. */
export function firstFrameFiles(files: Map<string, Uint8Array>): Set<string> {
  const text = (path: string): Buffer => Buffer.from(files.get(path) ?? []);
  const needed = new Set(
    [...files.keys()].filter((path) => ALWAYS_DEMANDED.test(path) || !NOT_AT_FIRST.test(path)),
  );
  const needsChunks = (path: string): boolean =>
    !path.endsWith(".js") &&
    (ON_DEMAND_MARKS.some((extension) => text(path).includes(extension)) ||
      FORMATS.includes(formatOf(text(path)) ?? ""));
  if ([...needed].some(needsChunks)) return new Set(files.keys());

  // The set grows as it is walked, so a chunk's own imports are followed too.
  for (const path of needed) {
    if (!path.endsWith(".js")) continue;
    for (
      const [, chunk] of text(path).toString().matchAll(/(?:from|import)"\.\/(?:chunks\/)?([^"]+\.js)"/g)
    ) {
      needed.add(`chunks/${chunk}`);
    }
  }
  return needed;
}

/** The lines of a table of each file's size, raw and gzipped, with totals. */
export function sizeTable(files: Map<string, Uint8Array>): string[] {
  const firstFrame = firstFrameFiles(files);
  const sizes = [...files].map(([path, bytes]) => ({
    path,
    raw: bytes.length,
    gzipped: gzipSync(bytes).length,
  }));
  const total = (path: string, parts: typeof sizes): typeof sizes[number] => ({
    path,
    raw: parts.reduce((sum, { raw }) => sum + raw, 0),
    gzipped: parts.reduce((sum, { gzipped }) => sum + gzipped, 0),
  });
  const rows = [
    ...sizes.map((size) => firstFrame.has(size.path) ? size : { ...size, path: `${size.path} (on demand)` }),
    total("Everything", sizes),
    total("First playable frame, at most", sizes.filter(({ path }) => firstFrame.has(path))),
  ];
  const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`.padStart(11);
  return [
    `${"raw".padStart(11)}${"gzipped".padStart(11)}`,
    ...rows.map(({ path, raw, gzipped }) => `${kilobytes(raw)}${kilobytes(gzipped)}  ${path}`),
  ];
}
