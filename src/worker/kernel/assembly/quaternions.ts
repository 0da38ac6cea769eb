// Four quaternions at a time. Each argument is the address of four vectors: x, y, z and w.
import { add, all, mul, setVector, sub, vector } from "./lanes";

export function storeNormalized(out: usize, x: v128, y: v128, z: v128, w: v128): void {
  const squared = add(add(mul(x, x), mul(y, y)), add(mul(z, z), mul(w, w)));
  // The floor keeps a zero quaternion, which a cubic can pass through, from becoming NaN.
  const scale = f32x4.div(all(1), f32x4.sqrt(f32x4.pmax(squared, all(1e-30))));
  setVector(out, 0, mul(x, scale));
  setVector(out, 1, mul(y, scale));
  setVector(out, 2, mul(z, scale));
  setVector(out, 3, mul(w, scale));
}

/**
 * Spherical interpolation the short way round, with no trigonometry. `weight` may lie outside 0 to 1.
 *
 * Slerp is a normalised lerp whose weights are 1 - r and 1 + r, where r = tan(s a) / tan(a), s = 2 weight - 1
 * and a is half the angle between the quaternions. Five terms of the continued fraction for r, in tan(a) squared,
 * are within 0.01 degrees at the widest angle, and within float precision up to a quarter turn.
 */
export function slerp(out: usize, from: usize, to: usize, weight: v128): void {
  const ax = vector(from, 0), ay = vector(from, 1), az = vector(from, 2), aw = vector(from, 3);
  const bx = vector(to, 0), by = vector(to, 1), bz = vector(to, 2), bw = vector(to, 3);
  const dot = add(add(mul(ax, bx), mul(ay, by)), add(mul(az, bz), mul(aw, bw)));
  const cosine = f32x4.abs(dot);
  const tan2 = f32x4.div(sub(all(1), cosine), add(all(1), cosine));
  const s = sub(add(weight, weight), all(1));
  const s2 = mul(s, s);

  const fourth = add(all(63), mul(sub(all(16), s2), tan2));
  const third = add(mul(all(5), fourth), mul(mul(all(9), sub(all(9), s2)), tan2));
  const second = add(mul(all(3), third), mul(mul(sub(all(4), s2), tan2), fourth));
  const denominator = add(second, mul(mul(sub(all(1), s2), tan2), third));
  const numerator = mul(s, second);

  const a = sub(denominator, numerator);
  const b = v128.xor(add(denominator, numerator), v128.xor(dot, cosine)); // With the dot product's sign.
  storeNormalized(
    out,
    add(mul(ax, a), mul(bx, b)),
    add(mul(ay, a), mul(by, b)),
    add(mul(az, a), mul(bz, b)),
    add(mul(aw, a), mul(bw, b)),
  );
}

/** out = left x right, or the inverse of left x right where `leftSign` is -1. */
export function multiply(out: usize, left: usize, leftSign: f32, right: usize): void {
  const ax = vector(left, 0), ay = vector(left, 1), az = vector(left, 2);
  const aw = mul(vector(left, 3), all(leftSign));
  const bx = vector(right, 0), by = vector(right, 1), bz = vector(right, 2), bw = vector(right, 3);
  setVector(out, 0, add(add(mul(aw, bx), mul(ax, bw)), sub(mul(ay, bz), mul(az, by))));
  setVector(out, 1, add(add(mul(aw, by), mul(ay, bw)), sub(mul(az, bx), mul(ax, bz))));
  setVector(out, 2, add(add(mul(aw, bz), mul(az, bw)), sub(mul(ax, by), mul(ay, bx))));
  setVector(out, 3, sub(sub(mul(aw, bw), mul(ax, bx)), add(mul(ay, by), mul(az, bz))));
}
