// A game and its crowd, with the built-in knight straight from his generator and the worker in this thread.
import { TUNINGS } from "../../../src/character/tuning.ts";
import { idleIntent } from "../../../src/character/intent.ts";
import { type LoadedHero, Runtime } from "../../../src/mod.ts";
import { Wanderers } from "../../../src/game/crowd/wanderers.ts";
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
  crowd: Wanderers;
  scene: Scene;
  /** Those that `scene` was last drawn with. */
  poses: Float32Array;
  /** Whether the crowd is told of the hero's camera, and so has reduced rates. */
  isWatched: boolean;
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
  const crowd = Object.assign(new Wanderers(), { size });
  const scene = new Scene(runtime);
  const input = { next: () => AT_REST };
  const start = (hero: LoadedHero) =>
    new Game({ runtime, setting, hero, tuning: TUNINGS.default, wanderers: crowd });
  const parade: Parade = {
    runtime,
    worker,
    game: start(await loadHero()),
    crowd,
    scene,
    poses: runtime.shown.poses,
    isWatched: false,
    loadHero,
    restart(): void {
      parade.game.dispose();
      parade.game = start(parade.game.hero.hero);
    },
    frame(): void {
      parade.game.advance(FRAME_SECONDS, input);
      scene.clear();
      const { position, view, fieldOfView, rig: { near, far } } = parade.game.camera;
      if (parade.isWatched) scene.look({ position, view, fieldOfView, near, far }, 16 / 9);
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
