import { FileError } from "../../../protocol/file_error.ts";
import { HERO_FILE_VERSION, type HeroFile, type HeroOverrides } from "../../../protocol/hero_file.ts";
import { ArchiveFiles } from "../archives.ts";
import { Budget } from "../budget.ts";
import { sortDroppedFiles } from "../dropped_files.ts";
import { formatOf } from "../formats.ts";
import { loadModelWithin } from "../load_model.ts";
import type { Files, Model } from "../../model/model.ts";
import { checkOverrides, isHeroFile, readHeroFile } from "./hero_file.ts";
import { type Hero, makeHero } from "./make_hero.ts";

export interface HeroRequest {
  /** A model or a hero file, and then files of further clips. A ZIP stands for what is in it. */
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
  /** The character as its file has it. */
  original: Model;
}

/** Makes a hero of any character. `added` are files of clips that fill no role. A fault in any of its files is a FileError. */
export async function loadHero(
  source: Files,
  request: HeroRequest,
  added: Model[] = [],
): Promise<LoadedHero> {
  const files = ArchiveFiles.over(source);
  // Each model has limits of its own, and is fetched once although it is first looked at for being a ZIP.
  const budgets = new Map<string, Budget>();
  const budgetOf = (path: string): Budget =>
    budgets.get(path) ?? budgets.set(path, new Budget(files, path)).get(path)!;
  const load = (path?: string): Promise<Model | null> =>
    path ? loadModelWithin(budgetOf(path), path) : Promise.resolve(null);

  const given = await unpack(request.paths, budgetOf);
  const named = await heroFileOf(files, { ...request, paths: given.paths });
  const { paths, sword: packedSword = given.sword } = await unpack(
    [named.model, ...named.clips ?? []],
    budgetOf,
  );
  const models: Model[] = [];
  for (const path of paths) models.push(await loadModelWithin(budgetOf(path), path));
  // Mixamo's files differ only within, so people name them in any order.
  const original = models.find(({ appearance }) => appearance.parts.length > 0) ?? models[0];
  const clipFiles = await Promise.all(
    models.filter((model) => model !== original).map((model) => asClips(model, budgetOf(model.file))),
  );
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
async function asClips(model: Model, files: Files): Promise<Model> {
  const bytes = model.appearance.parts.length === 0 && await files.read(model.file);
  if (!bytes || formatOf(bytes) !== "bvh") return model;
  const { withoutCalibration } = await import("../bvh/calibration.ts");
  return withoutCalibration(model);
}

/** `paths` with each ZIP replaced by the character and clips in it, and the sword that one of them has. */
async function unpack(
  paths: string[],
  budgetOf: (path: string) => Budget,
): Promise<{ paths: string[]; sword?: string }> {
  const unpacked: string[] = [];
  let sword: string | undefined;
  for (const path of paths) {
    const contents = isHeroFile(path) ? null : await budgetOf(path).listArchive(path);
    const drop = contents?.length ? await sortDroppedFiles(budgetOf(path).files, contents) : null;
    if (drop?.kind === "composite") throw new FileError(path, "expected a character, and found a composite");
    sword ??= drop?.sword;
    unpacked.push(...drop?.paths ?? [path]);
  }
  return unpacked.length > 0 ? { paths: unpacked, sword } : { paths };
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
