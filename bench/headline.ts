// The work that games have, through a real worker, with every character posed whole in every frame.
import { FileError } from "../src/protocol/file_error.ts";
import { loadHero } from "../src/worker/import/hero/load_hero.ts";
import { diskFiles } from "../tools/disk_files.ts";
import { crowd } from "./crowd.ts";
import { fullFeatures } from "./full_features.ts";
import { threadedRuntime } from "./handler_runtime.ts";
import { rivalCrowds } from "./rival_crowds.ts";
import { microseconds, race } from "./timing.ts";

/** Microseconds for one character in one frame. */
export interface Headline {
  /** Members who change speed, and slash on an upper-body layer. */
  crowdUs: number;
  plantedUs: number;
  /** The hero's graph with every feature on. */
  heroUs: number;
  /** The others play the first crowd. They have no planted feet, inertial transitions or gaze to add to it. */
  threeUs: number;
  instancedMesh2Us: number;
}

export const HEADLINE_COUNT = 1000;
const ROUNDS = 21;
/** The worker copies each clip in when it is first played, and is compiled as it runs. */
const WARM_UP_FRAMES = 90;

export async function measureHeadline(path: string, library: string): Promise<Headline> {
  const source = { paths: [path], library }, hero = await loadHero(diskFiles, source);
  if (!hero.info.humanoid) throw new FileError(path, "expected a humanoid, for its upper body and its feet");
  const workers = [threadedRuntime(), threadedRuntime(), threadedRuntime()];
  try {
    const loaded = await Promise.all(workers.map(({ runtime }) => runtime.loadHero(source)));
    const ours = {
      crowd: crowd(workers[0], loaded[0].model, HEADLINE_COUNT, { upperBody: true }),
      planted: crowd(workers[1], loaded[1].model, HEADLINE_COUNT, { upperBody: true, planted: true }),
      hero: fullFeatures(workers[2], loaded[2].model, HEADLINE_COUNT),
    };
    for (const frame of Object.values(ours)) for (let left = WARM_UP_FRAMES; left > 0; left--) await frame();
    const { three, instancedMesh2 } = await rivalCrowds(hero, HEADLINE_COUNT);
    const ms = await race({ ...ours, three: three.frame, instancedMesh2: instancedMesh2.frame }, ROUNDS);
    const each = (name: keyof typeof ms): number => microseconds(ms[name], HEADLINE_COUNT);
    return {
      crowdUs: each("crowd"),
      plantedUs: each("planted"),
      heroUs: each("hero"),
      threeUs: each("three"),
      instancedMesh2Us: each("instancedMesh2"),
    };
  } finally {
    for (const { runtime } of workers) runtime.dispose();
  }
}
