// One character's clocks and weights in three.js: what a crowd member's graph works out.
import { MathUtils } from "three";
import { FADE_SECONDS, GAIT_SPEEDS } from "../../src/character/crowd/graph.ts";

/** What a clip is used for. The gaits loop, and the slashes play once. */
export const USE = { stand: 0, walk: 1, run: 2, slash: 3, slash2: 4 } as const;
const USE_COUNT = Object.keys(USE).length;

const { clamp, inverseLerp } = MathUtils;

export class Mix {
  /** By use. The gaits' weights sum to 1, before the slashes take their share. */
  readonly times = new Float64Array(USE_COUNT);
  readonly weights = new Float64Array(USE_COUNT);
  /** What the slashes leave to the gaits. */
  roaming = 1;
  #slash: number | null = null;

  /** `durations` are by use. `start` is the seconds for which it has played already. */
  constructor(readonly durations: readonly number[], start = 0) {
    this.times.fill(start);
  }

  /** `slash` is the use that is to play over the gaits, if any. */
  advance(seconds: number, speed: number, slash: number | null): void {
    const { times, weights, durations } = this, fade = seconds / FADE_SECONDS;
    if (slash !== null && slash !== this.#slash) times[slash] = 0;
    this.#slash = slash;
    for (let use = 0; use < USE.slash; use++) times[use] = (times[use] + seconds) % durations[use] || 0;
    for (let use: number = USE.slash; use < USE_COUNT; use++) {
      times[use] = Math.min(times[use] + seconds, durations[use]);
      weights[use] = clamp(weights[use] + (use === slash ? fade : -fade), 0, 1);
    }
    const moving = Math.min(speed / GAIT_SPEEDS.walk, 1);
    const running = clamp(inverseLerp(GAIT_SPEEDS.fastestWalk, GAIT_SPEEDS.run, speed), 0, 1);
    weights[USE.stand] = 1 - moving;
    weights[USE.walk] = moving - running;
    weights[USE.run] = running;
    this.roaming = Math.max(1 - weights[USE.slash] - weights[USE.slash2], 0);
  }
}
