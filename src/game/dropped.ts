// The files behind a hero: keeping one drop's apart from another's, and naming them in a saved hero file.
import { isPickedAgain } from "../protocol/drop.ts";
import { BUILT_IN_MODEL, type HeroFile } from "../protocol/hero_file.ts";
import { type FileTable, foldName, type Stamps } from "../protocol/source.ts";

/** By a file's path in its table: what a saved hero file calls it. */
export type SavedNames = ReadonlyMap<string, string>;

/** All that it takes to load a hero again. */
export interface Outfit {
  heroFile: HeroFile;
  files: FileTable;
  names: SavedNames;
}

export interface PlacedDrop {
  /** The dropped files' paths in `alone`. */
  paths: string[];
  /** For a new character. */
  alone: FileTable;
  /** For the present one: his files, and `paths` under `folder`. */
  together: { files: FileTable; folder: string };
}

/**
 * Adds `dropped` to `held`, and gives the folder that it is in. Paths stay as they are, so that
 * messages name what the player knows, unless a file or folder of that name is already there.
 */
export function addFiles(
  held: FileTable,
  dropped: FileTable,
): { files: FileTable; folder: string } {
  const topOf = (path: string): string => foldName(path.split("/", 1)[0]);
  const taken = new Set(Object.keys(held).map(topOf));
  let folder = "";
  if (Object.keys(dropped).some((path) => taken.has(topOf(path)))) {
    let count = 1;
    while (taken.has(`drop ${count}`)) count++;
    folder = `drop ${count}/`;
  }
  const placed = Object.entries(dropped).map(([path, file]) => [folder + path, file]);
  return { files: { ...held, ...Object.fromEntries(placed) }, folder };
}

/** Hero files, buffers and images that were picked one by one. They are of use only with the files that are held. */
const LOOSE_COMPANION = /^[^/]*\.(json|bin|png|jpe?g|webp|ktx2)$/i;

/** Where a drop's files go. Which table is kept depends on whether they turn out to be a new character. */
export function placeDrop(
  picked: FileTable,
  { heroFile, files, names }: Outfit,
  site: FileTable,
): PlacedDrop {
  const pickedPaths = Object.keys(picked);
  if (!pickedPaths.every((path) => LOOSE_COMPANION.test(path))) {
    const { files: alone, folder } = addFiles(site, picked);
    const paths = pickedPaths.map((path) => folder + path);
    return { paths, alone, together: addFiles(files, tableOf(paths, Object.values(picked))) };
  }

  // Each takes the place of its earlier self, and a hero file goes where a saved one's paths start from.
  const savedName = names.get(heroFile.model)!;
  const home = heroFile.model.endsWith(savedName) ? heroFile.model.slice(0, -savedName.length) : "";
  const paths = pickedPaths.map((name) =>
    /\.json$/i.test(name)
      ? home + name
      : Object.keys(files).findLast((path) => foldName(fileName(path)) === foldName(name)) ?? name
  );
  const all = { ...files, ...tableOf(paths, Object.values(picked)) };
  return { paths, alone: all, together: { files: all, folder: "" } };
}

function tableOf(paths: string[], files: FileTable[string][]): FileTable {
  return Object.fromEntries(paths.map((path, index) => [path, files[index]]));
}

const BLOB_STAMPS = new WeakMap<Blob, string>();
let blobCount = 0;

/** A browser makes a new `File` each time that one is picked, but the worker gets only copies, and cannot tell. */
export function stampsOf(files: FileTable): Stamps {
  const stampOf = (file: string | Blob): string => {
    if (typeof file === "string") return file;
    if (!BLOB_STAMPS.has(file)) BLOB_STAMPS.set(file, `#${blobCount++}`);
    return BLOB_STAMPS.get(file)!;
  };
  return Object.fromEntries(Object.entries(files).map(([path, file]) => [path, stampOf(file)]));
}

/** Those of `files` that have one of `stamps`. */
export function withStamps(files: FileTable, stamps: string[]): FileTable {
  const stampAt = stampsOf(files), wanted = new Set(stamps);
  return Object.fromEntries(Object.entries(files).filter(([path]) => wanted.has(stampAt[path])));
}

/** The model, the clips and the sword. */
export function pathsOf({ model, clips = [], sword }: HeroFile): string[] {
  return [model, ...clips, ...sword ? [sword] : []];
}

/**
 * Names the files that `heroFile` has and `known` lacks, which came together. They keep the places that they have
 * beside `readFrom`, the hero file that named them, or else in the deepest folder that they share. One that
 * replaces its earlier self takes that one's name.
 */
export function nameFiles(known: SavedNames, heroFile: HeroFile, readFrom?: string): SavedNames {
  const all = pathsOf(heroFile);
  const gone = [...known].filter(([path, name]) => !all.includes(path) && name !== BUILT_IN_MODEL);
  const kept = all.flatMap((path): [string, string][] => {
    const earlier = gone.findIndex(([other]) => isPickedAgain(path, other));
    const name = known.get(path) ?? (earlier < 0 ? undefined : gone.splice(earlier, 1)[0][1]);
    return name ? [[path, name]] : [];
  });
  const paths = all.filter((path) => !kept.some(([other]) => other === path));
  const home = sharedFolder((readFrom ? [readFrom] : paths).map(foldersOf));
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
