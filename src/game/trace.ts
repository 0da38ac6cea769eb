// Plays a replay with no page, through the same pipeline: each frame is drawn with the reply to the one before.
import { STEP_SECONDS } from "../character/intent.ts";
import type { ReplaySource } from "../input/replay_source.ts";
import type { Game } from "./game.ts";
import { seededRandom } from "../math/random.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

export interface Pacing {
  fps: number;
  /** Each frame is longer or shorter by up to this fraction, the same on every run. */
  jitter?: number;
}

/** A last frame shorter than this many seconds is only rounding. */
const ROUNDING = 1e-7;

/** A snapshot for each frame after time 0. The last is cut short, so that every frame rate ends at the same moment. */
export async function* trace(
  game: Game,
  replay: ReplaySource,
  { fps, jitter = 0 }: Pacing,
): AsyncGenerator<Snapshot> {
  const duration = replay.steps * STEP_SECONDS;
  const random = seededRandom(1);
  game.step(replay);
  game.ask(0);
  await game.runtime.settled();
  game.step(replay);
  game.aim();
  while (duration - game.time > ROUNDING) {
    game.ask(Math.min((1 + jitter * (2 * random() - 1)) / fps, duration - game.time));
    await game.runtime.settled();
    game.step(replay);
    game.aim();
    game.quest?.events.splice(0);
    yield takeSnapshot(game, game.camera.position);
  }
}
