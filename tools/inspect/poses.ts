import { FileError } from "../../src/protocol/file_error.ts";
import { groupBy } from "../../src/worker/group_by.ts";
import { Poser } from "../../src/worker/kernel/poser.ts";
import type { LoadedHero } from "../../src/worker/import/hero/load_hero.ts";
import { range } from "../../src/math/expressions.ts";
import { listNames, withoutNamespace } from "../../src/worker/import/hero/names.ts";
import { Tree } from "../../src/worker/import/hero/rig/tree.ts";
import { fileClips } from "./hero.ts";

/** Column-major matrices in the file's own space. */
export interface PoseSample {
  clip: number;
  /** As its file has it: `null` if it has none. */
  name: string | null;
  /** Seconds on the file's own axis. */
  time: number;
  /** The global of each node in the default scene, by index. */
  nodes: Record<number, number[]>;
  /** For each skin, every joint's global x inverse bind, end to end. */
  skins: number[][];
  /** The morph weights of each node that has targets, by index. */
  weights: Record<number, number[]>;
}

/** One sample for each `CLIP@SECONDS`. */
export function samplePoses(hero: LoadedHero, requests: string[]): PoseSample[] {
  const { original } = hero;
  const clips = fileClips(hero);
  const tree = new Tree(original.nodes);
  const inScene = original.sceneRoots.flatMap((root) => tree.subtree(root));
  // Added clips were made for the hero's tree, in which a node may have another parent than in its file.
  const [root] = hero.model.sceneRoots;
  const unplaced = {
    ...hero.model.nodes[root],
    translation: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
  };
  const [own, added] = [original.nodes, hero.model.nodes.with(root, unplaced)]
    .map((nodes) => new Poser({ nodes, palette: original.palette }));
  try {
    return requests.map((request) => {
      const { clip, time } = parseRequest(hero, request);
      const { name } = original.clips[clip] ?? clips[clip];
      const weights = original.face?.weights ?? [];
      const morphed = [...groupBy(weights.keys(), (index) => weights[index].node)].filter(([node]) =>
        node >= 0
      );
      const poser = clip in original.clips ? own : added;
      poser.pose(original.clips[clip] ?? clips[clip], time);
      return {
        clip,
        name: name === `animation_${clip}` ? null : name,
        time,
        nodes: Object.fromEntries(inScene.map((node) => [node, [...poser.global([], node)]])),
        skins: original.skins.map(({ first, count }) =>
          range(count).flatMap((joint) => [...poser.paletteMatrix([], first + joint)])
        ),
        weights: Object.fromEntries(
          morphed.map(([node, targets]) => [node, targets.map((at) => poser.weight(at))]),
        ),
      };
    });
  } finally {
    own.dispose();
    added.dispose();
  }
}

function parseRequest(hero: LoadedHero, request: string): { clip: number; time: number } {
  const [, wanted, seconds] = /^(.+)@([^@]*\d[^@]*)$/s.exec(request) ?? [];
  const time = Number(seconds);
  if (!Number.isFinite(time)) {
    throw new Error(`--pose: expected CLIP@SECONDS, as in Run@0.25, found "${request}"`);
  }
  const names = fileClips(hero).map(({ name }) => name);
  const clip = [
    /^\d+$/.test(wanted) && Number(wanted) < names.length ? Number(wanted) : -1,
    names.indexOf(wanted),
    // The file's name for a clip, where the hero has a better one.
    hero.original.clips.findIndex(({ name }) => name === wanted),
    names.map(withoutNamespace).indexOf(wanted),
  ].find((index) => index >= 0);
  if (clip !== undefined) return { clip, time };
  throw new FileError(hero.model.file, `there is no clip "${wanted}" to pose; there are ${listNames(names)}`);
}
