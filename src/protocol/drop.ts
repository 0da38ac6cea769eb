// What the worker is told of the files that a player dropped, and what it says of them.
import type { HeroFile } from "./hero_file.ts";
import { type FileTable, foldName, type Stamps } from "./source.ts";

export interface DropSource {
  /** The dropped files, in the load's own table. */
  paths: string[];
  /** If given, the drop is not sorted: these give clips to the present hero, and nothing else is used. */
  asClips?: string[];
  library?: string;
  defaultSword?: string;
  /** The hero that clips or a sword would be for. */
  present: {
    heroFile: HeroFile;
    /** His files, and the dropped ones under `folder`. */
    files: FileTable;
    stamps: Stamps;
    folder: string;
  };
}

export interface UnusedFile {
  path: string;
  reason: string;
  hasClips: boolean;
}

export interface DropOutcome {
  /** The character that was found in the drop, if one was. Its own clips could go to the last hero instead. */
  character: { isNew: boolean; clipFiles: string[] } | null;
  /** The hero file that was followed, if one was. */
  readFrom?: string;
  /** The stamps of the files that the hero is made from. */
  used: string[];
  unused: UnusedFile[];
}

/** The folder that keeps a drop apart from files of the same names. */
export const DROP_FOLDER = /^drop \d+\//;

/** A file may be picked with more or fewer of its folders than it was before. */
export function isPickedAgain(path: string, earlier: string): boolean {
  const [a, b] = [path, earlier].map((each) => `/${foldName(each.replace(DROP_FOLDER, ""))}`);
  return a.endsWith(b) || b.endsWith(a);
}

/** Whether a JSON file that came with models is a hero file, though it may have faults. Packs hold other JSON. */
export function isMeantAsHeroFile(path: string, text: string): boolean {
  return /\.hero( ?\(\d+\)| \d+)?\.json$/i.test(path) || /"model"\s*:\s*"/.test(text);
}
