// Which of the files that a player dropped is the character, which hold clips, and which is the sword.
import { isMeantAsHeroFile } from "../../protocol/drop.ts";
import { FileError } from "../../protocol/file_error.ts";
import { ModelFiles } from "./model_files.ts";
import { MODEL_NAME, type Outline, richestFirst, twinsAmong } from "./outline.ts";
import { isHeroFile } from "./hero/hero_file.ts";
import { extent, transformed } from "../../math/expressions.ts";
import { fleshOf } from "./hero/rig/flesh.ts";
import { Pose } from "./hero/rig/pose.ts";
import { Tree } from "./hero/rig/tree.ts";
import { gripSword } from "./hero/sword/grip.ts";
import type { Files, Model } from "../model/model.ts";
import { decodeText } from "../../protocol/text.ts";
import { unicodeForm } from "./unicode_form.ts";

export type SortedDrop =
  | { kind: "composite"; path: string }
  /** `paths` and `sword` are as `loadHero` takes them. Additions have no character, and are for the present one. */
  | { kind: "hero" | "additions"; paths: string[]; sword?: string; otherHeroFiles?: string[] };

/** Milliseconds since 1970, or 0 if that is not known. */
export type ModifiedAt = (path: string) => number;

export const SIDECAR = /\.(bin|png|jpe?g|webp|ktx2|txt|md)$/i;
/** As shares of its length. A statue is as narrow as a sword, but deeper. */
const WIDEST_SWORD = 0.45, THICKEST_SWORD = 0.13;

/** `dropped` in order of name, with each ZIP as its folder. */
export async function listDrop(files: ModelFiles, dropped: string[]): Promise<string[]> {
  const all: string[] = [];
  for (const path of dropped) {
    // Any other file is read later, but one that comes alone may be a ZIP under another name.
    const isUnknown = !MODEL_NAME.test(path) && !SIDECAR.test(path);
    const mayBeArchive = /\.zip$/i.test(path) || (dropped.length === 1 && isUnknown);
    const contents = mayBeArchive ? await files.listArchive(path) : null;
    if (contents?.length === 0) throw new FileError(path, "this ZIP archive is empty");
    all.push(...contents ?? [path]);
  }
  return all.sort();
}

/**
 * Sorts `dropped` by content. A .cvo or the newest hero file decides for itself. Otherwise the richest model is the
 * character, other animated ones give clips, and a lone still one is the sword. With no character, those two are
 * additions.
 */
export async function sortDroppedFiles(
  source: Files,
  dropped: string[],
  modifiedAt: ModifiedAt = () => 0,
): Promise<SortedDrop> {
  const files = ModelFiles.over(source);
  const all = await listDrop(files, dropped);
  if (all.length === 0) throw new FileError("the folder", "is empty");
  const composite = all.find((path) => /\.cvo$/i.test(path));
  if (composite) return { kind: "composite", path: composite };
  const [heroFile, ...older] = (await heroFilesAmong(files, all)).sort((a, b) =>
    modifiedAt(b) - modifiedAt(a)
  );
  if (heroFile) return { kind: "hero", paths: [heroFile], ...older.length > 0 && { otherHeroFiles: older } };

  const outlines = await outlinesOf(files, all);
  if (outlines.length === 0) {
    // The loader may still read another file, or say what it is and what to do. Sidecars may be the present hero's.
    const likeliest = all.find((path) => !SIDECAR.test(path));
    return likeliest ? { kind: "hero", paths: [likeliest] } : { kind: "additions", paths: [] };
  }
  if (outlines.every(({ vertices, clipCount }) => vertices === 0 && clipCount === 0)) {
    throw new FileError(outlines[0].path, "has neither a mesh nor a clip");
  }

  const [richest, ...others] = outlines;
  const isCharacter = richest.vertices > 0 &&
    !(isProp(richest) && isSwordShaped((await files.load(richest.path)).model));
  const rest = isCharacter ? others : outlines;
  const clips = rest.filter(({ clipCount }) => clipCount > 0).map(({ path }) => path).sort();
  const props = rest.filter(isProp);
  const sword = isCharacter ? props.length === 1 && props[0] : isProp(richest) && richest;
  return {
    kind: isCharacter ? "hero" : "additions",
    paths: isCharacter ? [richest.path, ...clips] : clips,
    ...sword && { sword: sword.path },
  };
}

async function heroFilesAmong(files: ModelFiles, paths: string[]): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths.filter(isHeroFile)) {
    const bytes = await files.read(path);
    if (bytes && isMeantAsHeroFile(path, decodeText(bytes, unicodeForm(bytes) ?? "utf-8"))) found.push(path);
    else if (paths.length > 1) files.release(path);
  }
  return found;
}

/** Richest first. A pack may hold thousands of models, so those that can no longer be chosen are let go at once. */
async function outlinesOf(files: ModelFiles, paths: string[]): Promise<Outline[]> {
  const twins = twinsAmong(paths);
  const outlines: Outline[] = [];
  let still: Outline[] = [];
  for (const path of paths.filter((path) => !twins.has(path))) {
    if (!await files.isModel(path)) {
      if (paths.length > 1 && !SIDECAR.test(path)) files.release(path);
      continue;
    }
    const outline = await files.outline(path);
    outlines.push(outline);
    if (outline.clipCount > 0) continue;
    // Of those with no clips, only the richest can be the character, and only the richest prop the sword.
    const rivals = [...still, outline].sort(richestFirst);
    still = rivals.filter((rival) => rival === rivals[0] || rival === rivals.find(isProp));
    for (const rival of rivals) if (!still.includes(rival)) files.release(rival.path);
  }
  return outlines.sort(richestFirst);
}

export function isProp({ vertices, skinned, clipCount }: Outline): boolean {
  return vertices > 0 && !skinned && clipCount === 0;
}

/** Measured along its own axes, however it lies in its file. */
function isSwordShaped(model: Model): boolean {
  const rest = new Pose(new Tree(model.nodes));
  const flesh = fleshOf(model, (node) => rest.global(node));
  if (flesh.length === 0) return false;
  const { grip } = gripSword(model, 1);
  const points = flesh.map(({ position }) => transformed(position, grip));
  const [width, , depth] = [0, 1, 2].map((axis) => extent(points.map((point) => point[axis])))
    .map(([least, most]) => most - least);
  return width < WIDEST_SWORD && depth < THICKEST_SWORD;
}
