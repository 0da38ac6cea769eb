// The game's crowd on the flat level, seen by the hero's camera as he runs in a circle through it.
import { heroSource } from "../src/game/content.ts";
import { Wanderers } from "../src/game/crowd/wanderers.ts";
import { Game } from "../src/game/game.ts";
import { idleIntent, type Intent, type Runtime, STEP_SECONDS, TUNINGS } from "../src/mod.ts";
import { Scene } from "../src/render/scene.ts";
import { ASSETS } from "../tools/cli.ts";
import { startDiskRuntime } from "../tools/disk_runtime.ts";
import { CANVAS, HERO_TURN } from "../tools/profile/script.ts";
import { type Contender, race } from "./timing.ts";
import { FRAME_SECONDS } from "./workload.ts";

/** Milliseconds that the worker takes over a frame. */
export interface ReducedRates {
  /** Of a crowd of `CROWD_SIZES.reduced`, posed as the camera sees it. */
  reducedMs: number;
  /** Of a crowd of `CROWD_SIZES.full`, all posed whole in every frame. */
  fullMs: number;
}

export const CROWD_SIZES = { reduced: 10_000, full: 1000 } as const;
const ROUNDS = 31;
/** Members start at rest, and take some seconds to spread over all that they do. */
const WARM_UP_FRAMES = 300;

const CIRCLING: Intent = {
  ...idleIntent(),
  move: [0, 1],
  look: [HERO_TURN * STEP_SECONDS / FRAME_SECONDS, 0],
};

export async function measureReducedRates(path: string): Promise<ReducedRates> {
  const runtimes = [startDiskRuntime(), startDiskRuntime()];
  try {
    return await race({
      reducedMs: await parade(runtimes[0], path, CROWD_SIZES.reduced, true),
      fullMs: await parade(runtimes[1], path, CROWD_SIZES.full, false),
    }, ROUNDS);
  } finally {
    for (const runtime of runtimes) runtime.dispose();
  }
}

/** A crowd that is not `isSeen` by any view reduces no rates. */
async function parade(runtime: Runtime, path: string, size: number, isSeen: boolean): Promise<Contender> {
  const hero = await runtime.loadHero(heroSource({ assets: ASSETS, hero: [path], sword: null, level: null }));
  const setting = { ...await runtime.loadLevel(`${ASSETS}/flat.glb`), quest: null };
  const wanderers = Object.assign(new Wanderers(), { size }), scene = new Scene(runtime);
  const game = new Game({ runtime, setting, hero, tuning: TUNINGS.default, wanderers, armed: true });
  const aspect = game.camera.aspect = CANVAS.width / CANVAS.height;

  async function frame(): Promise<number> {
    game.advance(FRAME_SECONDS, { next: () => CIRCLING });
    const { position, view, fieldOfView, rig: { near, far } } = game.camera;
    scene.clear();
    if (isSeen) scene.look({ position, view, fieldOfView, near, far }, aspect);
    game.draw(scene);
    await runtime.settled();
    return runtime.stats.workerMs;
  }

  while (wanderers.isGrowing) await frame();
  for (let left = WARM_UP_FRAMES; left > 0; left--) await frame();
  return frame;
}
