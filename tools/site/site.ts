// The site: every file that the game's page can ask for. The server gives it out, and `build` writes it down.
import { readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";

/** By URL path, without a leading slash: the bytes, or a file that is read each time it is wanted. */
export type Site = Map<string, Uint8Array | string>;

export function bytesOf(entry: Uint8Array | string): Promise<Uint8Array> {
  return typeof entry === "string" ? readFile(entry) : Promise.resolve(entry);
}

/** Every file under `folder`, each at `prefix` and its path from there. */
export function folderSite(folder: string, prefix = ""): Site {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => !name.startsWith(".") && statSync(join(folder, name)).isFile());
  return new Map(names.sort().map((name) => [prefix + name.replaceAll(sep, "/"), join(folder, name)]));
}
