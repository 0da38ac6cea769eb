// A tree of three.js bones, and the AnimationMixer that puts it in the pose of a mix.
import * as THREE from "three";
import { crowdClips } from "../../src/character/crowd/graph.ts";
import { slashClips } from "../../src/game/crowd/wanderers.ts";
import type { LoadedHero } from "../../src/worker/import/hero/load_hero.ts";
import { type Mix, USE } from "./three_mix.ts";
import { toThreeClip } from "./three_model.ts";

/** The clips that a model's puppets share. */
export interface Repertoire {
  /** By use. */
  durations: number[];
  /** A clip that `yields` fades out as a slash fades in. */
  parts: { clip: THREE.AnimationClip; use: number; yields: boolean }[];
}

export interface RepertoireOptions {
  /** Slashes play from the spine up. A mixer has no masks, so each gait is cut into two clips. */
  upperBody?: boolean;
  /** Which nodes are animated. By default, all. */
  moves?: (node: number) => boolean;
}

export function createRepertoire(
  { model, info }: LoadedHero,
  { upperBody = false, moves = () => true }: RepertoireOptions = {},
): Repertoire {
  const { stand, walk, run } = crowdClips(info.roles);
  const clips = [stand, walk, run, ...slashClips(info.roles)]
    .map((name) => model.clips.find((clip) => clip.name === name)!);
  const slashes = (node: number): boolean =>
    !upperBody || node === info.humanoid!.spine || node >= 0 && slashes(model.nodes[node].parent);
  const parts = clips.flatMap((clip, use) =>
    (use < USE.slash ? [true, false] : [true]).map((isSlashing) => {
      const channels = clip.channels.filter(({ node }) => moves(node) && slashes(node) === isSlashing);
      return { clip: toThreeClip({ ...clip, channels }), use, yields: isSlashing && use < USE.slash };
    })
  );
  return {
    durations: clips.map(({ start, end }) => end - start),
    parts: parts.filter(({ clip }) => clip.tracks.length > 0),
  };
}

export class Puppet {
  readonly #mixer: THREE.AnimationMixer;
  readonly #actions: THREE.AnimationAction[];

  constructor(readonly root: THREE.Object3D, readonly repertoire: Repertoire) {
    this.#mixer = new THREE.AnimationMixer(root);
    this.#actions = repertoire.parts.map(({ clip }) => this.#mixer.clipAction(clip));
  }

  /** Sets each bone's position, rotation and scale. An action with no weight is disabled, and so not sampled. */
  pose({ times, weights, roaming }: Mix): void {
    const { parts } = this.repertoire;
    for (let index = 0; index < parts.length; index++) {
      const { use, yields } = parts[index], action = this.#actions[index];
      action.time = times[use];
      action.weight = yields ? weights[use] * roaming : weights[use];
      action.enabled = action.weight > 0;
      if (action.enabled && !action.isScheduled()) action.play();
    }
    this.#mixer.update(0);
  }
}
