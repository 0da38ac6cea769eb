/** However many of its multiples are taken, their fractions are spread evenly. */
export const GOLDEN_STEP = 0.618034;

export function clamp(value: number, least: number, greatest: number): number {
  return Math.min(Math.max(value, least), greatest);
}

export function mix(from: number, to: number, weight: number): number {
  return from + (to - from) * weight;
}

/** Eases from 0 to 1 as `fraction` does, starting and ending at rest. */
export function ease(fraction: number): number {
  const t = clamp(fraction, 0, 1);
  return t * t * (3 - 2 * t);
}

/** From 0 up to 1, for negative values too. */
export function fraction(value: number): number {
  return value - Math.floor(value);
}
