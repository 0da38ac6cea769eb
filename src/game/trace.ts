// Plays a replay with no page, through the same pipeline: each frame is drawn with the reply to the one before.
import { STEP_SECONDS } from "../mod.ts";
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
  const { clock, runtime } = game;
  /** Shows the frame that was last asked for, and asks for the next. */
  function advance(): void {
    const left = Math.max(duration - clock.time - clock.ahead, 0);
    game.advance(Math.min((1 + jitter * (2 * random() - 1)) / fps, left), replay);
    game.quest?.events.splice(0);
  }

  game.advance(0, replay);
  await runtime.settled();
  advance();
  while (duration - clock.time > ROUNDING) {
    await runtime.settled();
    advance();
    yield takeSnapshot(game, game.camera.position);
  }
  await runtime.settled();
}
