// Why each file of a drop that was not used was left.
import type { UnusedFile } from "../../protocol/drop.ts";
import { FileError } from "../../protocol/file_error.ts";
import { isProp, SIDECAR, type SortedDrop } from "./dropped_files.ts";
import { fileFinder } from "./files.ts";
import { isHeroFile } from "./hero/hero_file.ts";
import type { ModelFiles } from "./model_files.ts";
import { type Outline, twinsAmong } from "./outline.ts";
import { baseName, splitAtArchive } from "./paths.ts";

type Sorted = Exclude<SortedDrop, { kind: "composite" }>;

/** `asked` are the paths that the hero's models asked for. */
export async function unusedBesideHero(
  files: ModelFiles,
  paths: string[],
  sorted: Sorted,
  asked: string[],
): Promise<UnusedFile[]> {
  const twins = twinsAmong(paths);
  const unused: UnusedFile[] = [];
  for (const path of notAmong(paths, [...asked, ...sorted.paths])) {
    const outline = twins.has(path)
      ? "its glTF twin was preferred"
      : await outlineOrReason(files, path, sorted);
    files.release(path);
    unused.push(
      typeof outline === "string"
        ? { path, reason: outline, hasClips: false }
        : { path, reason: reasonForModel(outline, sorted), hasClips: outline.clipCount > 0 },
    );
  }
  return unused;
}

export function unusedBesideComposite(asked: string[], paths: string[], cvo: string): UnusedFile[] {
  return notAmong(paths, asked).map((path) => ({
    path,
    reason: /\.cvo$/i.test(path) ? "only one composite opens at a time" : `${baseName(cvo)} does not name it`,
    hasClips: false,
  }));
}

/** Those of `paths` that asking for each of `asked` does not find. An archive that was asked for counts whole. */
function notAmong(paths: string[], asked: string[]): string[] {
  const find = fileFinder(Object.fromEntries(paths.map((path) => [path, path])));
  const found = new Set(asked.map(find));
  return paths.filter((path) => !found.has(path) && !asked.includes(splitAtArchive(path)?.[0] ?? ""));
}

async function outlineOrReason(files: ModelFiles, path: string, sorted: Sorted): Promise<Outline | string> {
  if (sorted.otherHeroFiles?.includes(path)) return `the hero file ${baseName(sorted.paths[0])} was followed`;
  if (isHeroFile(path)) return 'not a hero file: it names no "model"';
  if (SIDECAR.test(path)) return "none of the hero's models refers to it";
  try {
    return await files.isModel(path) ? await files.outline(path) : "not a glTF, VRM, FBX or BVH file";
  } catch (error) {
    if (error instanceof FileError) return error.reason;
    throw error;
  }
}

function reasonForModel(outline: Outline, { paths: [first], sword }: Sorted): string {
  if (first && isHeroFile(first)) return `the hero file ${baseName(first)} does not name it`;
  if (outline.vertices === 0) return "it has neither a mesh nor a clip";
  if (!isProp(outline)) return "another character, with no clips";
  return sword
    ? `he carries one sword, and that is ${baseName(sword)}`
    : "one of several still models: drop a sword alone to give it to him";
}
