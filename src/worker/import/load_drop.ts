// A drop from top to bottom: sorts its files, makes a hero or a composite of them, and accounts for the rest.
import { type DropOutcome, type DropSource, isPickedAgain, type UnusedFile } from "../../protocol/drop.ts";
import { FileError } from "../../protocol/file_error.ts";
import type { Model } from "../model/model.ts";
import { type Composite, loadComposite } from "./composite/load_composite.ts";
import { listDrop, sortDroppedFiles, type SortedDrop } from "./dropped_files.ts";
import { nameClips } from "./hero/clips/clip_names.ts";
import { isHeroFile } from "./hero/hero_file.ts";
import { type LoadedHero, loadHero } from "./hero/load_hero.ts";
import { withoutNamespace } from "./hero/names.ts";
import type { ModelFiles } from "./model_files.ts";
import { unusedBesideComposite, unusedBesideHero } from "./unused_files.ts";

export type LoadedDrop =
  | { composite: Composite; file: string; unused: UnusedFile[] }
  /** `files` are those that he was made from. */
  | { hero: LoadedHero; files: ModelFiles; outcome: DropOutcome };

/** The files that change in a hero, by their paths in the drop. */
interface Parts {
  model?: string;
  clips: string[];
  sword?: string;
}

/** `dropped` reads the drop alone, so that a new hero takes nothing of the last one's. `held` reads `present.files`. */
export async function loadDrop(
  source: DropSource,
  dropped: ModelFiles,
  held: ModelFiles,
): Promise<LoadedDrop> {
  const { asClips, library, defaultSword, present } = source;
  const modifiedAt = (path: string): number =>
    (present.files[present.folder + path] as File)?.lastModified ?? 0;
  const paths = await listDrop(dropped, source.paths);
  const sorted: SortedDrop = asClips
    ? { kind: "additions", paths: asClips }
    : await sortDroppedFiles(dropped, paths, modifiedAt);
  if (sorted.kind === "composite") {
    const asked: string[] = [];
    const read = (path: string): Promise<Uint8Array | null> => dropped.read(asked[asked.push(path) - 1]);
    const composite = await loadComposite({ read }, sorted.path);
    return { composite, file: sorted.path, unused: unusedBesideComposite(asked, paths, sorted.path) };
  }

  const readFrom = sorted.paths.find(isHeroFile);
  const parts = readFrom ? null : await partsForPresent(sorted, source, dropped, held);
  const [files, folder] = parts ? [held, present.folder] : [dropped, ""];
  const request = parts ? await withParts(parts, present, dropped, held) : sorted;
  const hero = await loadHero(files, { ...request, library, defaultSword });

  const sources = [...files.parsed.values()].flatMap(({ sources }) => [...sources]);
  const asked = sources.flatMap(([path]) => path.startsWith(folder) ? [path.slice(folder.length)] : []);
  const unused = asClips ? [] : await unusedBesideHero(dropped, paths, sorted, asked);
  if (unused.length > 0 && unused.length === paths.length) {
    throw new FileError(paths[0], "is not a model: drop it together with its .gltf, .glb or .fbx file");
  }
  const hasClips = (path: string): boolean => dropped.parsed.get(path)!.model.clips.length > 0;
  const character = parts && !parts.model
    ? null
    : { isNew: !parts, clipFiles: readFrom ? [] : sorted.paths.filter(hasClips) };
  const used = sources.flatMap(([, stamp]) => stamp ?? []);
  return { hero, files, outcome: { character, readFrom, used, unused } };
}

/** What a drop has for the present hero, or `null` if it is another character. */
async function partsForPresent(
  { kind, paths, sword }: Exclude<SortedDrop, { kind: "composite" }>,
  { library, present: { heroFile: { model, clips = [] } } }: DropSource,
  dropped: ModelFiles,
  held: ModelFiles,
): Promise<Parts | null> {
  if (kind === "additions") return { clips: paths, sword };
  const [character, ...others] = paths;
  if (model !== library && isPickedAgain(character, model)) {
    // Downloads share names such as scene.gltf, so the skeleton must be his too.
    const earlier = await held.peek(model).then(({ model }) => jointNames(model), () => []);
    const joints = jointNames((await dropped.load(character)).model);
    const isHe = earlier.length > 0 && earlier.every((name) => joints.includes(name));
    return isHe ? { model: character, clips: others, sword } : null;
  }
  // A library of clips that has a mannequin stays what it was added as.
  return paths.every((path) => clips.some((clip) => isPickedAgain(path, clip)))
    ? { clips: paths, sword }
    : null;
}

/** The present hero's files and corrections, with each part added or in the place of its earlier self. */
async function withParts(
  parts: Parts,
  { heroFile, folder }: DropSource["present"],
  dropped: ModelFiles,
  held: ModelFiles,
): Promise<Parameters<typeof loadHero>[1]> {
  const take = async (path: string): Promise<string> => held.adopt(await dropped.load(path), folder);
  const { version: _, model, clips = [], sword, ...overrides } = heroFile;
  const paths = [parts.model ? await take(parts.model) : model, ...clips];
  for (const path of parts.clips) {
    const earlier = paths.findIndex((other, at) =>
      at > 0 && clips.includes(other) && isPickedAgain(path, other)
    );
    paths[earlier < 0 ? paths.length : earlier] = await take(path);
  }

  // A role whose clip has gone with its file goes back to the best that is found.
  const models: Model[] = [];
  for (const path of paths) models.push((await held.load(path)).model);
  const loosely = (name: string): string => withoutNamespace(name).toLowerCase();
  const names = nameClips(models).map(({ name }) => loosely(name));
  const roles = Object.entries(overrides.roles ?? {}).filter(([, clip]) =>
    !clip || names.includes(loosely(clip))
  );
  return {
    paths,
    sword: parts.sword ? await take(parts.sword) : sword,
    overrides: { ...overrides, roles: Object.fromEntries(roles) },
  };
}

function jointNames({ nodes, skins, palette }: Model): string[] {
  return skins.flatMap(({ first, count }) =>
    Array.from(palette.nodes.subarray(first, first + count), (node) => nodes[node].name)
  );
}
