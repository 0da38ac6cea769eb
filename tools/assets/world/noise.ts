// Repeatable randomness, from integer arithmetic alone.
import { smoothstep } from "../../../src/math/expressions.ts";
import { mix } from "../../../src/math/scalars.ts";

/** From 0 to 1, and the same for the same keys. Keys count to the nearest hundredth. */
export function hash(...keys: number[]): number {
  let state = 0x9e3779b9;
  for (const key of keys) {
    state = Math.imul(state ^ Math.floor(key * 100 + 0.5123), 0x85ebca6b);
    state = Math.imul(state ^ state >>> 15, 0xc2b2ae35);
    state ^= state >>> 13;
  }
  return (state >>> 0) / 2 ** 32;
}

/** From -1 to 1. */
export function jitter(...keys: number[]): number {
  return hash(...keys) * 2 - 1;
}

export function pick<T>(choices: readonly T[], ...keys: number[]): T {
  return choices[Math.floor(hash(...keys) * choices.length)];
}

/** Smooth noise from -1 to 1, with features about one unit across. It repeats every `period` units. */
export function noise(x: number, y: number, seed: number, period = 4096): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const wrap = (cell: number): number => (cell % period + period) % period;
  const along = (cellY: number): number =>
    mix(
      jitter(wrap(column), cellY, seed),
      jitter(wrap(column + 1), cellY, seed),
      smoothstep(0, 1, x - column),
    );
  return mix(along(wrap(row)), along(wrap(row + 1)), smoothstep(0, 1, y - row));
}
