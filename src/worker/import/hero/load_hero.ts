import { FileError } from "../../../protocol/file_error.ts";
import { HERO_FILE_VERSION, type HeroFile, type HeroOverrides } from "../../../protocol/hero_file.ts";
import { loadModel } from "../load_model.ts";
import type { Files, Model } from "../../model/model.ts";
import { checkOverrides, isHeroFile, readHeroFile } from "./hero_file.ts";
import { type Hero, makeHero } from "./make_hero.ts";

export interface HeroRequest {
  /** A model or a hero file, and then files of further clips. */
  paths: string[];
  /** The built-in hero, to borrow from. It is read only if a role needs it. */
  library?: string;
  /** Wins over a hero file's sword, which wins over `defaultSword`. */
  sword?: string;
  defaultSword?: string;
  /** Each field replaces the hero file's. */
  overrides?: HeroOverrides;
}

export interface LoadedHero extends Hero {
  /** What was asked for, as a hero file would say it. Its paths are those that were read. */
  heroFile: HeroFile;
  /** The first model as its file has it. */
  original: Model;
}

/** Makes a hero of any character. `added` are files of clips that fill no role. A fault in any of its files is a FileError. */
export async function loadHero(files: Files, request: HeroRequest, added: Model[] = []): Promise<LoadedHero> {
  const heroFile = await heroFileOf(files, request);
  const load = (path?: string): Promise<Model | null> =>
    path ? loadModel(files, path) : Promise.resolve(null);
  const original = await loadModel(files, heroFile.model);
  const clipFiles: Model[] = [];
  for (const path of heroFile.clips ?? []) clipFiles.push(await loadModel(files, path));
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

async function heroFileOf(files: Files, { paths, sword, overrides = {} }: HeroRequest): Promise<HeroFile> {
  const [first, ...more] = paths;
  const misplaced = more.find(isHeroFile);
  if (misplaced) throw new FileError(misplaced, "a hero file must come first, before any files of clips");
  checkOverrides(overrides, first);
  const named: HeroFile = isHeroFile(first)
    ? await readHeroFile(files, first)
    : { version: HERO_FILE_VERSION, model: first };
  return { ...named, ...overrides, clips: [...named.clips ?? [], ...more], ...sword && { sword } };
}
