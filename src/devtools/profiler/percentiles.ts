export interface Percentiles {
  p50: number;
  p95: number;
  p99: number;
}

/** By nearest rank, so each is one of the values. All are 0 if there are none. */
export function percentiles(values: ArrayLike<number>): Percentiles {
  const sorted = Float64Array.from(values).sort();
  const rank = (percent: number): number => sorted[Math.ceil(sorted.length * percent / 100) - 1] ?? 0;
  return { p50: rank(50), p95: rank(95), p99: rank(99) };
}
