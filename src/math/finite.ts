// One NaN would stay in whatever remembers it, so values are checked where they come in from a caller.
import type { Numbers } from "./vector.ts";

export function requireFinite(name: string, value: number): void {
  if (!Number.isFinite(value)) throw new Error(`Expected a finite number for ${name}, found ${value}`);
}

/** The first `count` of `values` must be finite. */
export function requireFinites(name: string, values: Numbers, count = 3): void {
  for (let index = 0; index < count; index++) {
    if (Number.isFinite(values?.[index])) continue;
    const found = values?.[Symbol.iterator] ? `[${Array.from(values).join(", ")}]` : JSON.stringify(values);
    throw new Error(`Expected ${count} finite numbers for ${name}, found ${found}`);
  }
}

export function requireSeconds(seconds: number): void {
  if (!(seconds >= 0 && seconds < Infinity)) throw new Error(`Expected seconds from 0 up, found ${seconds}`);
}
