// What each of some files holds, for choosing among them.
import { FileError } from "../../protocol/file_error.ts";
import type { Files } from "../model/model.ts";
import { Budget } from "./budget.ts";
import { formatOf } from "./formats.ts";
import { Report } from "./gltf/report.ts";
import { checkJson } from "./gltf/schema.ts";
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
  // Packs give each model in several formats.
  const gltfNames = new Set(paths.filter((path) => GLTF.test(path)).map((path) => foldName(stemOf(path))));
  const isTwin = (path: string): boolean => /\.fbx$/i.test(path) && gltfNames.has(foldName(stemOf(path)));
  const outlines: Outline[] = [];
  for (const path of paths.filter((path) => !COMPANION.test(path) && !isTwin(path))) {
    const budget = new Budget(files, path);
    if (MODEL_NAME.test(path) || await looksLikeModel(budget, path)) {
      outlines.push(await outline(budget, path));
    }
  }
  return outlines.sort(richestFirst);
}

async function looksLikeModel(files: Files, path: string): Promise<boolean> {
  const bytes = await files.read(path).catch((error) =>
    error instanceof FileError ? null : Promise.reject(error)
  );
  return bytes !== null && ["glb", "binaryFbx", "asciiFbx", "bvh"].includes(formatOf(bytes) ?? "");
}

async function outline(budget: Budget, path: string): Promise<Outline> {
  const report = new Report(path, budget);
  const gltf = checkJson((await openModel(budget, report)).json, report);
  const primitives = gltf.meshes.flatMap((mesh) => mesh.primitives);
  return {
    path,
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
function richestFirst(a: Outline, b: Outline): number {
  const merits = ({ vertices, skinned, clipCount, textured }: Outline): number[] =>
    [vertices > 0, skinned, skinned || clipCount > 0, textured, -clipCount, vertices].map(Number);
  const ofA = merits(a);
  return merits(b).map((merit, index) => merit - ofA[index]).find(Boolean) ?? 0;
}
