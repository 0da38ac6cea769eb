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

/** Eases from 0 to 1 as `fraction` does, starting and ending at rest. */
export function ease(fraction: f32): f32 {
  const t = clamp(fraction, 0, 1);
  return t * t * (3 - 2 * t);
}
