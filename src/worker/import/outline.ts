// What each of some files holds, for choosing among them.
import { FileError } from "../../protocol/file_error.ts";
import type { Files } from "../model/model.ts";
import { Budget } from "./budget.ts";
import { formatOf } from "./formats.ts";
import { Report } from "./gltf/report.ts";
import { checkJson } from "./gltf/schema.ts";
import type { ModelSource } from "./model_source.ts";
import { openModel } from "./open_model.ts";
import { foldName, stemOf } from "./paths.ts";

const GLTF = /\.(glb|gltf|vrma?)$/i;
export const MODEL_NAME = /\.(glb|gltf|vrma?|fbx|bvh)$/i;
/** What comes with models and is never one, and so is not worth reading to find out. */
const COMPANION = /\.(bin|png|jpe?g|webp|avif|ktx2|tga|tiff?|dds|psd|mp4|md|json|obj|mtl|blend1?|max?|mb)$/i;

export interface Outline {
  path: string;
  vertices: number;
  skinned: boolean;
  textured: boolean;
  clipCount: number;
}

/** The models among `paths`, richest first. A model under any other name is known by its content. */
export async function outlineModels(files: Files, paths: string[]): Promise<Outline[]> {
  const twins = twinsAmong(paths);
  const outlines: Outline[] = [];
  for (const path of paths.filter((path) => !twins.has(path))) {
    const budget = new Budget(files, path), report = new Report(path, budget);
    if (await isModel(budget, path)) outlines.push(outlineOf(await openModel(budget, report), report));
  }
  return outlines.sort(richestFirst);
}

/** Packs give each model in several formats. These are the FBX files that have a glTF of the same name. */
export function twinsAmong(paths: string[]): Set<string> {
  const gltfNames = new Set(paths.filter((path) => GLTF.test(path)).map((path) => foldName(stemOf(path))));
  return new Set(paths.filter((path) => /\.fbx$/i.test(path) && gltfNames.has(foldName(stemOf(path)))));
}

export async function isModel(files: Files, path: string): Promise<boolean> {
  if (MODEL_NAME.test(path) || COMPANION.test(path)) return MODEL_NAME.test(path);
  const bytes = await files.read(path).catch((error) =>
    error instanceof FileError ? null : Promise.reject(error)
  );
  return bytes !== null && ["glb", "binaryFbx", "asciiFbx", "bvh"].includes(formatOf(bytes) ?? "");
}

export function outlineOf({ json }: ModelSource, report: Report): Outline {
  const gltf = checkJson(json, report);
  const primitives = gltf.meshes.flatMap((mesh) => mesh.primitives);
  return {
    path: report.file,
    vertices: primitives.reduce(
      (sum, { attributes }) => sum + (gltf.accessors[attributes.POSITION]?.count ?? 0),
      0,
    ),
    skinned: gltf.skins.length > 0,
    textured: gltf.images.length > 0,
    clipCount: gltf.animations.length,
  };
}

/** A library of many clips often comes with a bare mannequin, which must not be taken for the character. */
export function richestFirst(a: Outline, b: Outline): number {
  const merits = ({ vertices, skinned, clipCount, textured }: Outline): number[] =>
    [vertices > 0, skinned, skinned || clipCount > 0, textured, -clipCount, vertices].map(Number);
  const ofA = merits(a);
  return merits(b).map((merit, index) => merit - ofA[index]).find(Boolean) ?? 0;
}
