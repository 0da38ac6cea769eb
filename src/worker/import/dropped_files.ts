// Which of the files that a player dropped is the character, which hold clips, and which is the sword.
import type { SortedDrop } from "../../protocol/drop.ts";
import { FileError } from "../../protocol/file_error.ts";
import { ArchiveFiles } from "./archives.ts";
import { Budget } from "./budget.ts";
import { loadModel } from "./load_model.ts";
import { MODEL_NAME, type Outline, outlineModels } from "./outline.ts";
import { isHeroFile } from "./hero/hero_file.ts";
import { extent, transformed } from "../../math/expressions.ts";
import { fleshOf } from "./hero/rig/flesh.ts";
import { Pose } from "./hero/rig/pose.ts";
import { Tree } from "./hero/rig/tree.ts";
import { gripSword } from "./hero/sword/grip.ts";
import type { Files, Model } from "../model/model.ts";
import { decodeText } from "../../protocol/text.ts";
import { unicodeForm } from "./unicode_form.ts";

const SIDECAR = /\.(bin|png|jpe?g|webp|ktx2|txt|md)$/i;
/** As shares of its length. A statue is as narrow as a sword, but deeper. */
const WIDEST_SWORD = 0.45, THICKEST_SWORD = 0.13;

/**
 * Sorts `dropped` by content, with each ZIP as its folder. A .cvo or a hero file decides for itself. Otherwise the richest model is the character,
 * other animated ones give clips, and a lone still one is the sword. With no character, those two are additions.
 */
export async function sortDroppedFiles(source: Files, dropped: string[]): Promise<SortedDrop> {
  const files = ArchiveFiles.over(source);
  const all: string[] = [];
  for (const path of dropped) {
    // Any other file is read later, but one that comes alone may be a ZIP under another name.
    const mayBeArchive = /\.zip$/i.test(path) || (dropped.length === 1 && !MODEL_NAME.test(path));
    const contents = mayBeArchive ? await new Budget(files, path).listArchive(path) : null;
    if (contents?.length === 0) throw new FileError(path, "this ZIP archive is empty");
    all.push(...contents ?? [path]);
  }
  all.sort();
  if (all.length === 0) throw new FileError("the folder", "is empty");
  const composite = all.find((path) => /\.cvo$/i.test(path));
  if (composite) return { kind: "composite", path: composite };
  for (const path of all.filter(isHeroFile)) {
    const bytes = await files.read(path);
    if (bytes && /"model"\s*:\s*"/.test(decodeText(bytes, unicodeForm(bytes) ?? "utf-8"))) {
      return { kind: "hero", paths: [path] };
    }
  }

  const outlines = await outlineModels(files, all);
  if (outlines.length === 0) return { kind: "hero", paths: [likeliestModel(all)] };
  if (outlines.every(({ vertices, clipCount }) => vertices === 0 && clipCount === 0)) {
    throw new FileError(outlines[0].path, "has neither a mesh nor a clip");
  }

  const [richest, ...others] = outlines;
  const isCharacter = richest.vertices > 0 &&
    !(isProp(richest) && isSwordShaped(await loadModel(files, richest.path)));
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

function isProp({ vertices, skinned, clipCount }: Outline): boolean {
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

/** Where nothing looks like a model, the loader may still read this file, or say what it is and what to do. */
function likeliestModel(paths: string[]): string {
  const path = paths.find((path) => !SIDECAR.test(path));
  if (!path) {
    throw new FileError(paths[0], "is not a model: drop it together with its .gltf, .glb or .fbx file");
  }
  return path;
}
