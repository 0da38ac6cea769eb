/** Radians in a degree. */
export const RADIANS: f32 = Mathf.PI / 180;

export function clamp(value: f32, least: f32, greatest: f32): f32 {
  return lesser(greater(value, least), greatest);
}

/** These two are one instruction, where `min` and `max` must look out for a NaN. */
export function lesser(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmin(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function greater(a: f32, b: f32): f32 {
  return f32x4.extract_lane(f32x4.pmax(f32x4.splat(a), f32x4.splat(b)), 0);
}

export function lerp(from: f32, to: f32, weight: f32): f32 {
  return from + (to - from) * weight;
}

/** From 0 up to 1, for negative values too. */
export function fraction(value: f64): f64 {
  return value - floor(value);
}

/** The same angle, from -pi to pi. */
export function wrapAngle(radians: f32): f32 {
  return radians - Mathf.PI * 2 * nearest(radians / (Mathf.PI * 2));
}

/** A number from a request. Beyond these bounds, which no real one passes, products could overflow a float. */
export function tame(value: f64): f32 {
  return clamp(<f32> value, -1e6, 1e6);
}

/** Eases from 0 to 1 as `fraction` does, starting and ending at rest. */
export function ease(fraction: f32): f32 {
  const t = clamp(fraction, 0, 1);
  return t * t * (3 - 2 * t);
}
