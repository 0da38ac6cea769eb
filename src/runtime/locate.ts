// Turns the paths that a caller gives into ones that the worker can open.
import { host } from "./host.ts";
import type { HeroSource } from "../protocol/messages.ts";
import type { FileTable } from "../protocol/source.ts";

/** A `HeroSource` whose files may be named by `URL`s too. */
export type HeroPaths = Omit<HeroSource, "paths" | "library" | "sword"> & {
  paths: readonly (string | URL)[];
  library?: string | URL;
  sword?: string | URL;
};

export function locateAll(files?: FileTable): FileTable | undefined {
  if (!files) return undefined;
  const entries = Object.entries(files).map((
    [path, file],
  ) => [path, typeof file === "string" ? host.locate(file) : file]);
  return Object.fromEntries(entries);
}

/** With a table of files, a path is a key in it. */
export function locate(path: string | URL, { files }: { files?: FileTable }): string {
  return files ? String(path) : host.locate(String(path));
}

export function locateHero(source: HeroPaths, options: { files?: FileTable }): HeroSource {
  const located = { ...source, paths: source.paths.map((path) => locate(path, options)) } as HeroSource;
  for (const key of ["library", "sword", "defaultSword"] as const) {
    if (source[key]) located[key] = locate(source[key], options);
  }
  return located;
}
