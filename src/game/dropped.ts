// The files behind a hero: keeping one drop's apart from another's, and naming them in a saved hero file.
import type { HeroFile } from "../protocol/hero_file.ts";
import type { FileTable } from "../protocol/source.ts";

/** By a file's path in its table: what a saved hero file calls it. */
export type SavedNames = ReadonlyMap<string, string>;

/**
 * Adds `dropped` to `held`, and gives each dropped path's place among them. Paths stay as they are, so that
 * messages name what the player knows, unless a file or folder of that name is already there.
 */
export function addFiles(
  held: FileTable,
  dropped: FileTable,
): { files: FileTable; placeOf(path: string): string } {
  // The importer overlooks case and Unicode form.
  const topOf = (path: string): string => path.split("/", 1)[0].normalize("NFC").toLowerCase();
  const taken = new Set(Object.keys(held).map(topOf));
  let folder = "";
  if (Object.keys(dropped).some((path) => taken.has(topOf(path)))) {
    let count = 1;
    while (taken.has(`drop ${count}`)) count++;
    folder = `drop ${count}/`;
  }
  const placeOf = (path: string): string => folder + path;
  const placed = Object.entries(dropped).map(([path, file]) => [placeOf(path), file]);
  return { files: { ...held, ...Object.fromEntries(placed) }, placeOf };
}

/** The model, the clips and the sword. */
export function pathsOf({ model, clips = [], sword }: HeroFile): string[] {
  return [model, ...clips, ...sword ? [sword] : []];
}

/**
 * Names the files that `heroFile` has and `known` lacks, which came together. They keep the places that they have
 * beside `readFrom`, the hero file that named them, or else in the deepest folder that they share.
 */
export function nameFiles(known: SavedNames, heroFile: HeroFile, readFrom?: string): SavedNames {
  const paths = pathsOf(heroFile).filter((path) => !known.has(path));
  const home = sharedFolder((readFrom ? [readFrom] : paths).map(foldersOf));
  const kept = [...known].filter(([path]) => pathsOf(heroFile).includes(path));
  const taken = new Set(kept.map(([, name]) => name));
  return new Map([
    ...kept,
    ...paths.map((path): [string, string] => {
      const depth = sharedFolder([home, foldersOf(path)]).length;
      const name = "../".repeat(home.length - depth) + path.split("/").slice(depth).join("/");
      return [path, taken.has(name) ? path : name];
    }),
  ]);
}

/** `heroFile` as it is saved: with its files' saved names, and without what says nothing. */
export function withSavedNames(heroFile: HeroFile, names: SavedNames): HeroFile {
  const { version, model, clips = [], sword, ...overrides } = heroFile;
  const nameOf = (path: string): string => names.get(path)!;
  const isEmpty = (value: unknown): boolean => value === undefined || JSON.stringify(value) === "{}";
  return {
    version,
    model: nameOf(model),
    ...clips.length > 0 && { clips: clips.map(nameOf) },
    ...sword && { sword: nameOf(sword) },
    ...Object.fromEntries(Object.entries(overrides).filter(([, value]) => !isEmpty(value))),
  };
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function foldersOf(path: string): string[] {
  return path.split("/").slice(0, -1);
}

function sharedFolder([first = [], ...others]: string[][]): string[] {
  const depth = first.findIndex((name, index) => others.some((other) => other[index] !== name));
  return depth < 0 ? first : first.slice(0, depth);
}
