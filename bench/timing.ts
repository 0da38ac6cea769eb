import { median } from "../src/math/expressions.ts";

/** Does one frame of work and returns the milliseconds that count. */
export type Contender = () => number | Promise<number>;

const WARM_UP_ROUNDS = 3;
/** In each round a contender runs for at least this long, so that a fast one is timed as finely as a slow one. */
const TURN_MS = 40;

/** Each contender's median milliseconds a frame, from interleaved rounds, so that a busy moment slows them alike. */
export async function race<Field extends Record<string, Contender>>(
  contenders: Field,
  rounds: number,
): Promise<{ [Name in keyof Field]: number }> {
  const entries = Object.entries(contenders).map(([name, run]) => ({ name, run, turns: [] as number[] }));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const { run, turns } of entries) {
      let spent = 0, frames = 0;
      for (; spent < TURN_MS; frames++) spent += await run();
      if (round >= 0) turns.push(spent / frames);
    }
  }
  return Object.fromEntries(entries.map(({ name, turns }) => [name, median(turns)])) as {
    [Name in keyof Field]: number;
  };
}

export function microseconds(ms: number, count: number): number {
  return 1000 * ms / count;
}

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
