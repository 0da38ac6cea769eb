// The siege's rules at 500 a side, beside those of a wandering crowd of 1,000. Nothing is posed or drawn.
import { OpenGround } from "../src/game/crowd/ground.ts";
import { cellsWanted, Walkers } from "../src/game/crowd/walkers.ts";
import { Battle } from "../src/game/siege/battle.ts";
import { stepSiege } from "../src/game/siege/siege.ts";
import { TICK_SECONDS } from "../src/game/siege/soldiers.ts";
import { seededRandom } from "../src/math/random.ts";
import { idleIntent, STEP_SECONDS } from "../src/mod.ts";
import { loadSiegeScene } from "../tests/support/siege_scene.ts";
import { race, timed } from "./timing.ts";
import { FRAME_SECONDS } from "./workload.ts";

/** Microseconds in a frame. */
export interface SiegeTimings {
  wanderersUs: number;
  armiesUs: number;
  /** The armies, the hero, the captains and the objective. */
  wholeUs: number;
}

const SIDE = 500, ROUNDS = 7;
/** Each turn plays the first minute, in which the most are alive: the march, the charge and the first lines' melee. */
const SECONDS = 60;

export async function measureSiege(): Promise<SiegeTimings> {
  const { start, world, moveset } = await loadSiegeScene(), atRest = idleIntent();
  const ground = new OpenGround([0, 0, 0]);
  ground.extend(world, cellsWanted(2 * SIDE));
  const walkers = new Walkers(ground, moveset.slashes, seededRandom(1));
  walkers.resize(2 * SIDE);
  const repeat = (seconds: number, work: () => void): Promise<number> =>
    timed(() => {
      for (let count = Math.round(SECONDS / seconds); count > 0; count--) work();
    });
  const ms = await race({
    wanderers: () => repeat(FRAME_SECONDS, () => walkers.advance(FRAME_SECONDS, [0, 0, 0])),
    armies(): Promise<number> {
      const battle = new Battle(SIDE);
      return repeat(TICK_SECONDS, () => battle.tick());
    },
    whole(): Promise<number> {
      const siege = start(SIDE);
      return repeat(STEP_SECONDS, () => stepSiege(siege, atRest));
    },
  }, ROUNDS);
  const inFrame = (ms: number): number => 1000 * ms * FRAME_SECONDS / SECONDS;
  return { wanderersUs: inFrame(ms.wanderers), armiesUs: inFrame(ms.armies), wholeUs: inFrame(ms.whole) };
}
