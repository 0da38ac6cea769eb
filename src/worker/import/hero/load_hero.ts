import { FileError } from "../../../protocol/file_error.ts";
import {
  BUILT_IN_MODEL,
  HERO_FILE_VERSION,
  type HeroFile,
  type HeroOverrides,
} from "../../../protocol/hero_file.ts";
import type { ParsedFile } from "../kept_models.ts";
import { ModelFiles } from "../model_files.ts";
import { baseName } from "../paths.ts";
import type { Files, Model } from "../../model/model.ts";
import { checkOverrides, isHeroFile, readHeroFile } from "./hero_file.ts";
import { type Hero, makeHero } from "./make_hero.ts";

export interface HeroRequest {
  /** A model or a hero file, and then files of further clips. A ZIP stands for what is in it. */
  paths: string[];
  /** The built-in hero, to borrow from. It is read only if a role needs it. */
  library?: string;
  /** The model of a hero file that names the built-in hero. By default it is `library`. */
  builtIn?: string;
  /** Wins over a hero file's sword, which wins over `defaultSword`. */
  sword?: string;
  defaultSword?: string;
  /** Each field replaces the hero file's. */
  overrides?: HeroOverrides;
}

export interface LoadedHero extends Hero {
  /** What was asked for, as a hero file would say it. Its paths are those that were read. */
  heroFile: HeroFile;
  /** The character as its file has it. */
  original: Model;
}

/** Makes a hero of any character. `added` are files of clips that fill no role. A fault in any of its files is a FileError. */
export async function loadHero(
  source: Files,
  request: HeroRequest,
  added: Model[] = [],
): Promise<LoadedHero> {
  const files = ModelFiles.over(source);
  const load = async (path?: string): Promise<Model | null> => path ? (await files.load(path)).model : null;

  const given = await unpack(files, request.paths);
  const named = await heroFileOf(files, { ...request, paths: given.paths });
  const { paths, sword: packedSword = given.sword } = await unpack(files, [
    named.model,
    ...named.clips ?? [],
  ]);
  const parsed: ParsedFile[] = [];
  for (const path of paths) parsed.push(await files.load(path));
  // Mixamo's files differ only within, so people name them in any order.
  const character = parsed.find(({ model }) => model.appearance.parts.length > 0) ?? parsed[0];
  const original = character.model;
  const clipFiles = await Promise.all(parsed.toSpliced(parsed.indexOf(character), 1).map(asClips));
  const sword = named.sword ?? packedSword;
  const heroFile = {
    ...named,
    model: original.file,
    clips: clipFiles.map(({ file }) => file),
    ...sword && { sword },
  };
  const hero = await makeHero({
    model: original,
    clipFiles,
    added,
    sword: await load(heroFile.sword ?? request.defaultSword),
    library: () => load(request.library),
    overrides: { ...heroFile, file: request.paths[0] },
  });
  return { ...hero, heroFile, original };
}

/** A file as its clips should play. On its own, a BVH keeps every frame. */
async function asClips({ model, format }: ParsedFile): Promise<Model> {
  if (format !== "bvh") return model;
  const { withoutCalibration } = await import("../bvh/calibration.ts");
  return withoutCalibration(model);
}

/** `paths` with each ZIP replaced by the character and clips in it, and the sword that one of them has. */
async function unpack(files: ModelFiles, paths: string[]): Promise<{ paths: string[]; sword?: string }> {
  const unpacked: string[] = [];
  let sword: string | undefined;
  for (const path of paths) {
    const contents = isHeroFile(path) ? null : await files.listArchive(path);
    const drop = contents?.length
      ? await (await import("../dropped_files.ts")).sortDroppedFiles(files, contents)
      : null;
    if (drop?.kind === "composite") throw new FileError(path, "expected a character, and found a composite");
    sword ??= drop?.sword;
    // The loader says what is wrong with an archive that has no model.
    unpacked.push(...drop?.paths.length || drop?.sword ? drop.paths : [path]);
  }
  return unpacked.length > 0 ? { paths: unpacked, sword } : { paths };
}

async function heroFileOf(files: Files, request: HeroRequest): Promise<HeroFile> {
  const { paths, sword, overrides = {}, library, builtIn = library } = request;
  const [first, ...more] = paths;
  const misplaced = more.find(isHeroFile);
  if (misplaced) throw new FileError(misplaced, "a hero file must come first, before any files of clips");
  checkOverrides(overrides, first);
  const named: HeroFile = isHeroFile(first)
    ? await readHeroFile(files, first)
    : { version: HERO_FILE_VERSION, model: first };
  if (isHeroFile(first) && baseName(named.model) === BUILT_IN_MODEL) {
    if (!builtIn) {
      throw new FileError(first, "its model is the built-in hero: give assets/hero.glb as `library`");
    }
    named.model = builtIn;
  }
  return { ...named, ...overrides, clips: [...named.clips ?? [], ...more], ...sword && { sword } };
}
