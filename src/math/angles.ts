/** Radians in a degree. */
export const RADIANS = Math.PI / 180;

/** The same angle, from -pi to pi. */
export function wrapAngle(radians: number): number {
  return radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI));
}
