// Workload W: characters, each at its own phase and weight, blending a run and an idle, through to skin matrices.
import { mat4 } from "gl-matrix";
import type { Graph, Instance, Model } from "../src/mod.ts";
import { seededRandom } from "../src/math/random.ts";
import { FileError } from "../src/protocol/file_error.ts";
import { readSlot } from "../src/protocol/pose_layout.ts";
import type { TimedRuntime } from "./handler_runtime.ts";
import {
  loadWithThree,
  normalizeRotations,
  spawnWithThree,
  stripConstants,
  type ThreeCharacter,
} from "./three_side.ts";
import { type Contender, timed } from "./timing.ts";

export const FRAME_SECONDS = 1 / 60;
/** The most that the two sides' matrices may differ, relative to the largest element where that is over 1. */
const TOLERANCE = 2e-3;

export interface Workload {
  footwork: Contender;
  /** As loaded, or with constant tracks stripped. */
  three(stripped: boolean): Promise<Contender>;
  /** Checks every matrix of every character against each three.js side, and returns the largest difference. */
  verify(): number;
  dispose(): void;
}

/** `clips` are the idle and the run, by index. */
export function createWorkload(
  { runtime, frame }: TimedRuntime,
  model: Model,
  clips: number[],
  count: number,
): Workload {
  const [idle, run] = clips.map((clip) => ({ clip: model.clips[clip].name }));
  const graph: Graph = {
    parameters: { run: {} },
    layers: [{ name: "idle", states: { idle }, start: "idle" }, {
      name: "run",
      states: { run },
      start: "run",
      weight: "run",
    }],
  };
  const random = seededRandom(count);
  const weights = Array.from({ length: count }, () => 0.1 + 0.8 * random());
  const instances = weights.map((weight) => {
    const instance = runtime.spawn(model, { graph, bones: [], chains: false });
    instance.set("run", weight);
    for (const layer of instance.layers) layer.seek(random() * layer.duration);
    return instance;
  });
  const rivals: { characters: ThreeCharacter[]; starts: number[] }[] = [];

  async function three(stripped: boolean): Promise<Contender> {
    const { scene, animations } = await loadWithThree(model.file);
    const loaded = clips.map((clip, index) =>
      index > 0 && clip === clips[0] ? animations[clip].clone() : animations[clip]
    );
    loaded.forEach(normalizeRotations);
    const starts = loaded.map(({ tracks }) => Math.min(...tracks.map(({ times }) => times[0])));
    const played = stripped ? stripConstants(scene, loaded) : loaded;
    const characters = weights.map((weight) => spawnWithThree(scene, played, weight));
    rivals.push({ characters, starts });

    const phases = instances.map(({ layers }) => layers.map(({ time }) => time));
    const durations = instances[0].layers.map(({ duration }) => duration);
    const times = [0, 0];
    let clock = 0;
    return () =>
      timed(() => {
        clock += FRAME_SECONDS;
        characters.forEach((character, index) => {
          for (const clip of [0, 1]) {
            times[clip] = starts[clip] + ((phases[index][clip] + clock) % durations[clip] || 0);
          }
          character.pose(times);
        });
      });
  }

  function verify(): number {
    let worst = 0;
    for (const { characters, starts } of rivals) {
      instances.forEach((instance, index) => {
        characters[index].pose(instance.layers.map(({ time }, clip) => starts[clip] + time));
        worst = Math.max(worst, difference(instance, characters[index].skeleton.boneMatrices!));
      });
    }
    if (worst <= TOLERANCE) return worst;
    throw new FileError(
      model.file,
      `expected the same matrices as three.js within ${TOLERANCE}, found ${worst} apart`,
    );
  }

  return {
    footwork: () => frame(FRAME_SECONDS),
    three,
    verify,
    dispose: () => instances.forEach((each) => runtime.remove(each)),
  };
}

/** three.js's first skinned mesh may use any of the file's skins, so the nearest of them counts. */
function difference(instance: Instance, expected: Float32Array): number {
  const matrix = mat4.create();
  return Math.min(...instance.model.skins.map(({ count }, skin) => {
    if (count * 16 !== expected.length) return Infinity;
    const slots = instance.skinMatrices(skin)!;
    let worst = 0;
    for (let joint = 0; joint < count; joint++) {
      readSlot(matrix, slots, joint);
      const theirs = expected.subarray(joint * 16, joint * 16 + 16);
      const size = theirs.reduce((largest, element) => Math.max(largest, Math.abs(element)), 1);
      theirs.forEach((element, at) => worst = Math.max(worst, Math.abs(element - matrix[at]) / size));
    }
    return worst;
  }));
}
