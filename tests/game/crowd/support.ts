// A game and its crowd, with the built-in knight straight from his generator and the worker in this thread.
import { TUNINGS } from "../../../src/character/tuning.ts";
import { idleIntent } from "../../../src/character/intent.ts";
import { type LoadedHero, Runtime } from "../../../src/mod.ts";
import { Crowd } from "../../../src/game/crowd/crowd.ts";
import { Game } from "../../../src/game/game.ts";
import { Scene } from "../../../src/render/scene.ts";
import { type Batch, INSTANCE } from "../../../src/render/frame.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { knightAssets } from "../../../tools/assets/knight/mod.ts";
import { flatGlb } from "../../../tools/assets/world/flat.ts";
import { LocalWorker } from "../../support/local_worker.ts";

export const FRAME_SECONDS = 1 / 60;

const files = memoryFiles({ ...await knightAssets(), "flat.glb": await flatGlb() });
const AT_REST = idleIntent();

export interface Parade {
  runtime: Runtime;
  worker: LocalWorker;
  game: Game;
  crowd: Crowd;
  scene: Scene;
  /** Those that `scene` was last drawn with. */
  poses: Float32Array;
  loadHero(): Promise<LoadedHero>;
  restart(): void;
  /** The main thread's part of a frame. The worker answers at the next `await`. */
  frame(): void;
  play(frames: number): Promise<void>;
}

export async function createParade(size: number, keepsRequests = false): Promise<Parade> {
  const worker = new LocalWorker(files, keepsRequests);
  const runtime = new Runtime({ worker: () => worker });
  const loadHero = (): Promise<LoadedHero> => runtime.loadHero({ paths: ["hero.glb"], sword: "sword.glb" });
  const setting = { ...await runtime.loadLevel("flat.glb"), quest: null };
  const crowd = Object.assign(new Crowd(), { size });
  const scene = new Scene();
  const input = { next: () => AT_REST };
  const parade: Parade = {
    runtime,
    worker,
    game: new Game(runtime, setting, await loadHero(), TUNINGS.default),
    crowd,
    scene,
    poses: runtime.shown.poses,
    loadHero,
    restart(): void {
      parade.game.dispose();
      parade.game = new Game(runtime, setting, parade.game.hero.hero, TUNINGS.default);
    },
    frame(): void {
      parade.game.step(input);
      crowd.ask(parade.game, FRAME_SECONDS);
      parade.game.ask(FRAME_SECONDS);
      scene.clear();
      crowd.draw(scene);
      parade.poses = runtime.shown.poses;
    },
    async play(frames): Promise<void> {
      for (let frame = 0; frame < frames; frame++) {
        await runtime.settled();
        parade.frame();
      }
    },
  };
  return parade;
}

/** A batch's instances, one array each. */
export function recordsOf({ count, instances }: Batch): Float32Array[] {
  return Array.from(
    { length: count },
    (_, at) => instances.slice(at * INSTANCE.floats, (at + 1) * INSTANCE.floats),
  );
}
