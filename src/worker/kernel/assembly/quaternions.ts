// Four quaternions at a time. Each argument is the address of four vectors: x, y, z and w.
import { add, all, mul, setLanes, setVector, sub, vector } from "./lanes";

/** 1, and a floor that keeps a zero quaternion, which a cubic can pass through, from becoming NaN. */
const CONSTANTS = memory.data<f32>([1, 1, 1, 1, 1e-30, 1e-30, 1e-30, 1e-30], 16);
/** Two quadratics, lowest power first: the weights of `from` and of `to`, by the cosine between them. */
const weights = memory.data(6 * 16, 16);

function storeQuaternions(out: usize, x: v128, y: v128, z: v128, w: v128): void {
  setVector(out, 0, x);
  setVector(out, 1, y);
  setVector(out, 2, z);
  setVector(out, 3, w);
}

export function storeNormalized(out: usize, lanes: v128, x: v128, y: v128, z: v128, w: v128): void {
  const squared = add(add(mul(x, x), mul(y, y)), add(mul(z, z), mul(w, w)));
  const scale = f32x4.div(vector(CONSTANTS, 0), f32x4.sqrt(add(squared, vector(CONSTANTS, 1))));
  const unitX = mul(x, scale), unitY = mul(y, scale), unitZ = mul(z, scale), unitW = mul(w, scale);
  if (i32x4.all_true(lanes)) return inline.always(storeQuaternions(out, unitX, unitY, unitZ, unitW));
  setLanes(out, 0, lanes, unitX);
  setLanes(out, 1, lanes, unitY);
  setLanes(out, 2, lanes, unitZ);
  setLanes(out, 3, lanes, unitW);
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
}

/** Restates a quadratic in tan(a) squared, which is (1 - cosine) / (1 + cosine), with its denominator cleared. */
function storeQuadratic(at: usize, constant: f32, linear: f32, square: f32): void {
  setVector(weights, at, all(constant + linear + square));
  setVector(weights, at + 1, all(2 * (constant - square)));
  setVector(weights, at + 2, all(constant - linear + square));
}

function quadratic(at: usize, x: v128): v128 {
  return add(vector(weights, at), mul(x, add(vector(weights, at + 1), mul(x, vector(weights, at + 2)))));
}

/** Spherical interpolation the short way round, with no trigonometry. */
export function slerp(out: usize, lanes: v128, from: usize, to: usize): void {
  const ax = vector(from, 0), ay = vector(from, 1), az = vector(from, 2), aw = vector(from, 3);
  const bx = vector(to, 0), by = vector(to, 1), bz = vector(to, 2), bw = vector(to, 3);
  const dot = add(add(mul(ax, bx), mul(ay, by)), add(mul(az, bz), mul(aw, bw)));
  const cosine = f32x4.abs(dot);
  const a = inline.always(quadratic(0, cosine));
  const b = v128.xor(inline.always(quadratic(3, cosine)), v128.xor(dot, cosine)); // With the dot product's sign.
  const x = add(mul(ax, a), mul(bx, b)), y = add(mul(ay, a), mul(by, b));
  const z = add(mul(az, a), mul(bz, b)), w = add(mul(aw, a), mul(bw, b));
  inline.always(storeNormalized(out, lanes, x, y, z, w));
}

/** The coefficient of the `power` of cos(a) - 1 in sin(t a) / sin(a), from the one before. */
function nextTerm(term: f32, t: f32, power: f32): f32 {
  return term * (t * t - power * power) * (<f32> 1 / (power * (power + power + 1)));
}

/**
 * Slerps a row of `count` batches into the places that `targets` gives, where no pair is over 60 degrees apart or in
 * opposite hemispheres. There the weights sin(t a) / sin(a) are cubics in cos(a) - 1, and nothing needs normalising.
 */
export function slerpNear(pose: usize, targets: usize, count: usize, from: usize, to: usize, t: f32): void {
  const u: f32 = 1 - t;
  const u1 = nextTerm(u, u, 1), u2 = nextTerm(u1, u, 2), t1 = nextTerm(t, t, 1), t2 = nextTerm(t1, t, 2);
  const a0 = all(u), a1 = all(u1), a2 = all(u2), a3 = all(nextTerm(u2, u, 3));
  const b0 = all(t), b1 = all(t1), b2 = all(t2), b3 = all(nextTerm(t2, t, 3));
  for (const end = targets + 4 * count; targets < end; targets += 4, from += 64, to += 64) {
    const ax = vector(from, 0), ay = vector(from, 1), az = vector(from, 2), aw = vector(from, 3);
    const bx = vector(to, 0), by = vector(to, 1), bz = vector(to, 2), bw = vector(to, 3);
    const gap = sub(add(add(mul(ax, bx), mul(ay, by)), add(mul(az, bz), mul(aw, bw))), vector(CONSTANTS, 0));
    const a = add(a0, mul(gap, add(a1, mul(gap, add(a2, mul(gap, a3))))));
    const b = add(b0, mul(gap, add(b1, mul(gap, add(b2, mul(gap, b3))))));
    const x = add(mul(ax, a), mul(bx, b)), y = add(mul(ay, a), mul(by, b));
    const z = add(mul(az, a), mul(bz, b)), w = add(mul(aw, a), mul(bw, b));
    inline.always(storeQuaternions(pose + load<u32>(targets), x, y, z, w));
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
