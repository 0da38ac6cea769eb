export const MAX_CROWD = 20_000;

/** Reads the page's `?crowd=`. Without one there is no crowd. */
export function parseCrowdSize(text: string | null): number {
  if (text === null) return 0;
  if (/^\d+$/.test(text) && Number(text) <= MAX_CROWD) return Number(text);
  throw refuseCrowdSize(JSON.stringify(text.slice(0, 40)));
}

export function refuseCrowdSize(found: string | number): Error {
  return new RangeError(`crowd: expected a whole number from 0 to ${MAX_CROWD}, found ${found}`);
}
