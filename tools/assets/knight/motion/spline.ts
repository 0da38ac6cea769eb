import { clamp } from "../../../../src/math/scalars.ts";

export type Key = readonly [time: number, value: number];

/**
 * A smooth curve through rising keys that never overshoots them, so two equal keys hold perfectly still.
 * It starts and ends with the given slopes, and holds its end values outside the keys.
 */
export function spline(keys: readonly Key[], startSlope = 0, endSlope = 0): (time: number) => number {
  const chord = (from: number, to: number): number =>
    (keys[to][1] - keys[from][1]) / (keys[to][0] - keys[from][0]);
  const slopes = keys.map((_, index) => {
    if (index === 0) return startSlope;
    if (index === keys.length - 1) return endSlope;
    const [before, after] = [chord(index - 1, index), chord(index, index + 1)];
    const limit = before * after > 0 ? 3 * Math.min(Math.abs(before), Math.abs(after)) : 0;
    return clamp(chord(index - 1, index + 1), -limit, limit);
  });
  return (time) => {
    const index = keys.findLastIndex(([start]) => start <= time);
    if (index < 0 || index === keys.length - 1) return keys[Math.max(index, 0)][1];
    const [[start, from], [end, to]] = [keys[index], keys[index + 1]];
    const t = (time - start) / (end - start);
    const bow = (end - start) * t * (1 - t) * (slopes[index] * (1 - t) - slopes[index + 1] * t);
    return from + (to - from) * t * t * (3 - 2 * t) + bow;
  };
}
