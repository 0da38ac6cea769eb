// The site: every file that the game's page can ask for. The server gives it out, and `build` writes it down.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";

/** By unescaped URL path, without a leading slash: the bytes, or a file that is read each time it is wanted. */
export type Site = Map<string, Uint8Array | string>;

export function bytesOf(entry: Uint8Array | string): Promise<Uint8Array> {
  return typeof entry === "string" ? readFile(entry) : Promise.resolve(entry);
}

/** Replaces `folder` with the site's files, and returns their bytes. */
export async function writeSite(folder: string, site: Site): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  for (const [path, entry] of site) files.set(path, await bytesOf(entry));

  // Only now, so that a failed build leaves the last one whole.
  rmSync(folder, { recursive: true, force: true });
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return files;
}

/** Every file under `folder`, each at `prefix` and its path from there. */
export function folderSite(folder: string, prefix = ""): Site {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => !name.startsWith(".") && statSync(join(folder, name)).isFile());
  return new Map(names.sort().map((name) => [prefix + name.replaceAll(sep, "/"), join(folder, name)]));
}

/** The same files, in `folder`. */
export function within(folder: string, site: Site): Site {
  return new Map([...site].map(([path, entry]) => [`${folder}/${path}`, entry]));
}
