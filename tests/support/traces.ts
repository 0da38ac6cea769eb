// Plays replays as `deno task replay` does, with the worker's handler in this thread.
import { join, resolve } from "node:path";
import { buildBvh } from "../../src/collision/bvh.ts";
import { type TuningName, TUNINGS } from "../../src/character/tuning.ts";
import type { ReplayStep } from "../../src/input/replay.ts";
import { replaySource } from "../../src/input/replay_source.ts";
import { heroSource } from "../../src/game/content.ts";
import { Game } from "../../src/game/game.ts";
import type { Snapshot } from "../../src/game/snapshot.ts";
import { trace } from "../../src/game/trace.ts";
import { ASSETS } from "../../tools/cli.ts";
import { diskFiles } from "../../tools/disk_files.ts";
import { advance, localRuntime } from "./local_worker.ts";
import { MODELS } from "./requirements.ts";

export const MIXAMO = ["mixamo-hero/mixamo.gltf"];

export interface PlayOptions {
  tuning?: TuningName;
  fps?: number;
  jitter?: number;
  /** In place of the flat ground's. */
  triangles?: number[];
  /** Called before the first frame. */
  prepare?(game: Game): void;
}

/** `paths` are in the corpus. With none, the hero is the built-in one. */
export async function loadPlayer(paths: string[] = []) {
  const runtime = localRuntime(diskFiles);
  const sources = {
    assets: ASSETS,
    hero: paths.map((path) => resolve(MODELS, path)),
    sword: null,
    level: null,
  };
  const hero = await runtime.loadHero(heroSource(sources));
  const flat = await runtime.loadLevel(join(ASSETS, "flat.glb"));

  async function play(steps: ReplayStep[], options: PlayOptions = {}): Promise<Snapshot[]> {
    const { tuning = "default", fps = 60, jitter, triangles } = options;
    const level = triangles ? { ...flat.level, bvh: buildBvh(Float32Array.from(triangles)) } : flat.level;
    const game = new Game({
      runtime,
      setting: { ...flat, level, quest: null },
      hero,
      tuning: TUNINGS[tuning],
    });
    options.prepare?.(game);
    const frames = await Array.fromAsync(
      trace(game, replaySource({ version: 1, tuning, steps }), { fps, jitter }),
    );
    game.dispose();
    return frames;
  }

  /** A clip as it is from `time` on, on an instance at the origin. Of its frames, only the bones mean anything. */
  async function playClip(name: string, fps: number, time = 0): Promise<Snapshot[]> {
    const instance = runtime.spawn(hero.model), frames = [];
    instance.play(name, { loop: false, time });
    for (let t = 0; !instance.layer().finished; t += 1 / fps) {
      await advance(runtime, t > 0 ? 1 / fps : 0);
      const bones = Object.keys(hero.model.hero.humanoid!).map((
        bone,
      ) => [bone, instance.boneMatrix([] as number[], bone)!.slice(12, 15)]);
      frames.push({ t, position: [0, 0, 0], bones: Object.fromEntries(bones) } as Snapshot);
    }
    runtime.remove(instance);
    return frames;
  }
  return { hero, play, playClip };
}

export type Player = Awaited<ReturnType<typeof loadPlayer>>;
