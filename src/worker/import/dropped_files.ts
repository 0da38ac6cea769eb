// Which of the files that a player dropped is the character, which hold clips, and which is the sword.
import { FileError } from "../../protocol/file_error.ts";
import { Budget } from "./budget.ts";
import { openContainer } from "./gltf/container.ts";
import { Report } from "./gltf/report.ts";
import { checkJson } from "./gltf/schema.ts";
import { isHeroFile } from "./hero/hero_file.ts";
import type { Files } from "./model.ts";
import { decodeText } from "./text.ts";

const MODEL = /\.(glb|gltf|vrm)$/i;
const SIDECAR = /\.(bin|png|jpe?g|webp|ktx2|txt|md)$/i;

/** What a model's JSON says of it, without decoding anything. */
interface Outline {
  path: string;
  vertices: number;
  skinned: boolean;
  textured: boolean;
  clipCount: number;
}

/**
 * Sorts `dropped` by content into the `paths` and `sword` that `loadHero` takes. A hero file decides for itself.
 * Otherwise the richest model is the character, other animated ones give clips, and a lone still one is the sword.
 */
export async function sortDroppedFiles(
  files: Files,
  dropped: string[],
): Promise<{ paths: string[]; sword?: string }> {
  const all = dropped.toSorted();
  if (all.length === 0) throw new FileError("the folder", "is empty");
  const budget = new Budget(files, all[0]);
  for (const path of all.filter(isHeroFile)) {
    if (/"model"\s*:\s*"/.test(decodeText(await read(budget, path)))) return { paths: [path] };
  }

  const outlines: Outline[] = [];
  for (const path of all.filter((path) => MODEL.test(path))) outlines.push(await outline(budget, path));
  if (outlines.length === 0) return { paths: [likeliestModel(all)] };

  const [character, ...others] = outlines.sort(richestFirst);
  const clips = others.filter(({ clipCount }) => clipCount > 0).map(({ path }) => path).sort();
  const props = others.filter(({ vertices, skinned, clipCount }) => vertices > 0 && !skinned && !clipCount);
  return { paths: [character.path, ...clips], ...props.length === 1 && { sword: props[0].path } };
}

async function read(budget: Budget, path: string): Promise<Uint8Array> {
  const bytes = await budget.read(path);
  if (!bytes) throw new FileError(path, "no such file");
  return bytes;
}

async function outline(budget: Budget, path: string): Promise<Outline> {
  const report = new Report(path, budget);
  const gltf = checkJson(openContainer(await read(budget, path), report).json, report);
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

/** Where nothing is named as a glTF, the loader may still read this file, or say what it is and what to do. */
function likeliestModel(paths: string[]): string {
  const path = paths.find((path) => /\.fbx$/i.test(path)) ?? paths.find((path) => !SIDECAR.test(path));
  if (!path) throw new FileError(paths[0], "is not a model: drop it together with its .gltf or .glb file");
  return path;
}
