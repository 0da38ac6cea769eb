// Four quaternions at a time. Each argument is the address of four vectors: x, y, z and w.
import { add, all, mul, setLanes, setVector, sub, vector } from "./lanes";

const ONE = memory.data<f32>([1, 1, 1, 1], 16);
/** Keeps a zero quaternion, which a cubic can pass through, from becoming NaN. */
const TINY = memory.data<f32>([1e-30, 1e-30, 1e-30, 1e-30], 16);
/** The cosine between two quaternions that are a turn of 60 degrees apart. */
const NEAR_COSINE: f32 = 0.866;

/** The weights of `from` and then of `to`, as polynomials with the lowest power first. */
const wideWeights = memory.data(6 * 16, 16), nearWeights = memory.data(8 * 16, 16);
/** The least cosine at which the near weights hold. */
const nearLimit = memory.data(16, 16);

function storeQuaternions(out: usize, x: v128, y: v128, z: v128, w: v128): void {
  setVector(out, 0, x);
  setVector(out, 1, y);
  setVector(out, 2, z);
  setVector(out, 3, w);
}

export function storeNormalized(out: usize, lanes: v128, x: v128, y: v128, z: v128, w: v128): void {
  const squared = add(add(mul(x, x), mul(y, y)), add(mul(z, z), mul(w, w)));
  const scale = f32x4.div(vector(ONE, 0), f32x4.sqrt(add(squared, vector(TINY, 0))));
  setLanes(out, 0, lanes, mul(x, scale));
  setLanes(out, 1, lanes, mul(y, scale));
  setLanes(out, 2, lanes, mul(z, scale));
  setLanes(out, 3, lanes, mul(w, scale));
}

/**
 * Sets how far each following `slerp` goes, which may lie outside 0 to 1.
 *
 * Slerp is a normalised lerp with the weights 1 - r and 1 + r, where r = tan(s a) / tan(a), s = 2 fraction - 1 and
 * a is half the angle between the quaternions. Five terms of the continued fraction for r give a ratio of quadratics
 * in tan(a) squared, which is within 0.01 degrees at the widest angle and within float precision to a quarter turn.
 */
export function setSlerpFraction(fraction: f32): void {
  const s: f32 = 2 * fraction - 1, s2 = s * s;
  const odd1: f32 = s * (735 - 105 * s2), odd2: f32 = s * (4 - s2) * (16 - s2);
  const even1: f32 = 1050 - 420 * s2, even2: f32 = (4 - s2) * (16 - s2) + (1 - s2) * (161 - 14 * s2);
  storeQuadratic(0, 945 * (1 - s), even1 - odd1, even2 - odd2);
  storeQuadratic(3, 945 * (1 + s), even1 + odd1, even2 + odd2);
  setNearFraction(fraction);
  setVector(nearLimit, 0, all(abs(s) <= 1 ? NEAR_COSINE : Infinity));
}

/** Restates a quadratic in tan(a) squared, which is (1 - cosine) / (1 + cosine), with its denominator cleared. */
function storeQuadratic(at: usize, constant: f32, linear: f32, square: f32): void {
  setVector(wideWeights, at, all(constant + linear + square));
  setVector(wideWeights, at + 1, all(2 * (constant - square)));
  setVector(wideWeights, at + 2, all(constant - linear + square));
}

/**
 * Sets how far each following `slerpNear` goes, from 0 to 1. Within 60 degrees the true weights, sin(t a) / sin(a),
 * are cubics in cos(a) - 1 to float precision, and the result needs no normalising.
 */
export function setNearFraction(fraction: f32): void {
  inline.always(storeCubic(0, 1 - fraction));
  inline.always(storeCubic(4, fraction));
}

function storeCubic(at: usize, t: f32): void {
  const linear = t * (t * t - 1) * <f32> (1.0 / 3), square = linear * (t * t - 4) * <f32> 0.1;
  setVector(nearWeights, at, all(t));
  setVector(nearWeights, at + 1, all(linear));
  setVector(nearWeights, at + 2, all(square));
  setVector(nearWeights, at + 3, all(square * (t * t - 9) * <f32> (1.0 / 21)));
}

function quadratic(terms: usize, x: v128): v128 {
  return add(vector(terms, 0), mul(x, add(vector(terms, 1), mul(x, vector(terms, 2)))));
}

function cubic(terms: usize, x: v128): v128 {
  return add(vector(terms, 0), mul(x, inline.always(quadratic(terms + 16, x))));
}

/** Spherical interpolation the short way round, with no trigonometry. `isNear` vouches for every lane. */
function interpolate(out: usize, lanes: v128, from: usize, to: usize, isNear: bool): void {
  const ax = vector(from, 0), ay = vector(from, 1), az = vector(from, 2), aw = vector(from, 3);
  const bx = vector(to, 0), by = vector(to, 1), bz = vector(to, 2), bw = vector(to, 3);
  const dot = add(add(mul(ax, bx), mul(ay, by)), add(mul(az, bz), mul(aw, bw)));
  const cosine = isNear ? dot : f32x4.abs(dot), sign = isNear ? i32x4.splat(0) : v128.xor(dot, cosine);
  if (isNear || i32x4.all_true(v128.and(lanes, f32x4.ge(cosine, vector(nearLimit, 0))))) {
    const gap = sub(cosine, vector(ONE, 0));
    const a = inline.always(cubic(nearWeights, gap)),
      b = v128.xor(inline.always(cubic(nearWeights + 64, gap)), sign);
    const x = add(mul(ax, a), mul(bx, b)), y = add(mul(ay, a), mul(by, b));
    return inline.always(
      storeQuaternions(out, x, y, add(mul(az, a), mul(bz, b)), add(mul(aw, a), mul(bw, b))),
    );
  }
  const a = inline.always(quadratic(wideWeights, cosine));
  const b = v128.xor(inline.always(quadratic(wideWeights + 48, cosine)), sign);
  const x = add(mul(ax, a), mul(bx, b)), y = add(mul(ay, a), mul(by, b));
  inline.always(storeNormalized(out, lanes, x, y, add(mul(az, a), mul(bz, b)), add(mul(aw, a), mul(bw, b))));
}

export function slerp(out: usize, lanes: v128, from: usize, to: usize): void {
  inline.always(interpolate(out, lanes, from, to, false));
}

/** Slerps a row of `count` batches into the places that `targets` gives. No pair may be over 60 degrees apart. */
export function slerpNear(pose: usize, targets: usize, count: usize, from: usize, to: usize): void {
  for (const end = targets + 4 * count; targets < end; targets += 4, from += 64, to += 64) {
    inline.always(interpolate(pose + load<u32>(targets), i32x4.splat(-1), from, to, true));
  }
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
