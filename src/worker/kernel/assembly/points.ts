// Geometry on one point or one rotation at a time. A point or a direction is x y z and a zero.
import { add, all, mul, sub, vector } from "./lanes";

/** Keeps a length of zero from dividing anything. */
export const TINY: f32 = 1e-20;

export const ZERO: v128 = f32x4(0, 0, 0, 0), LEFT: v128 = f32x4(1, 0, 0, 0), UP: v128 = f32x4(0, 1, 0, 0);
export const NO_TURN: v128 = f32x4(0, 0, 0, 1);

/** A class, since TypeScript's tools allow `@inline` only on a method. */
export class V {
  @inline
  static of(x: f32, y: f32, z: f32): v128 {
    return f32x4(x, y, z, 0);
  }

  /** In every lane. */
  @inline
  static dot(a: v128, b: v128): v128 {
    const products = mul(a, b);
    const pairs = add(products, v128.shuffle<f32>(products, products, 1, 0, 3, 2));
    return add(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
  }

  @inline
  static x(a: v128): f32 {
    return f32x4.extract_lane(a, 0);
  }

  @inline
  static y(a: v128): f32 {
    return f32x4.extract_lane(a, 1);
  }

  @inline
  static z(a: v128): f32 {
    return f32x4.extract_lane(a, 2);
  }

  @inline
  static withY(a: v128, y: f32): v128 {
    return f32x4.replace_lane(a, 1, y);
  }

  @inline
  static scale(a: v128, factor: f32): v128 {
    return mul(a, all(factor));
  }

  @inline
  static addScaled(a: v128, b: v128, factor: f32): v128 {
    return add(a, mul(b, all(factor)));
  }

  /** What is left of `a` across a unit vector. */
  @inline
  static across(a: v128, line: v128): v128 {
    return sub(a, mul(line, V.dot(a, line)));
  }

  @inline
  static yzx(a: v128): v128 {
    return v128.shuffle<f32>(a, a, 1, 2, 0, 3);
  }

  @inline
  static cross(a: v128, b: v128): v128 {
    return V.yzx(sub(mul(a, V.yzx(b)), mul(V.yzx(a), b)));
  }

  @inline
  static lengthOf(a: v128): v128 {
    return f32x4.sqrt(add(V.dot(a, a), all(TINY)));
  }

  @inline
  static length(a: v128): f32 {
    return V.x(V.lengthOf(a));
  }

  /** Over the ground. */
  @inline
  static levelLength(a: v128): f32 {
    return sqrt(V.x(a) * V.x(a) + V.z(a) * V.z(a));
  }

  @inline
  static unit(a: v128): v128 {
    return f32x4.div(a, V.lengthOf(a));
  }

  @inline
  static wOf(q: v128): v128 {
    return v128.shuffle<f32>(q, q, 3, 3, 3, 3);
  }

  @inline
  static rotate(a: v128, q: v128): v128 {
    const half = V.cross(q, a), twice = add(half, half);
    return add(add(a, mul(V.wOf(q), twice)), V.cross(q, twice));
  }

  /** The rotation that is `second` after `first`. */
  @inline
  static after(second: v128, first: v128): v128 {
    const product = add(add(mul(V.wOf(second), first), mul(V.wOf(first), second)), V.cross(second, first));
    return v128.shuffle<f32>(product, sub(product, V.dot(second, first)), 0, 1, 2, 7);
  }

  @inline
  static inverse(q: v128): v128 {
    return mul(q, f32x4(-1, -1, -1, 1));
  }

  /** `axis` is a unit vector. */
  static about(axis: v128, radians: f32): v128 {
    if (radians === 0) return NO_TURN;
    return f32x4.replace_lane(V.scale(axis, Mathf.sin(radians / 2)), 3, Mathf.cos(radians / 2));
  }

  /** A share of a rotation, the short way round. */
  static partOf(q: v128, share: f32): v128 {
    const axis = f32x4.replace_lane(q, 3, 0), w = V.x(V.wOf(q));
    return V.about(V.unit(axis), share * copysign<f32>(2, w) * Mathf.atan2(V.length(axis), abs(w)));
  }

  /** The shortest rotation from one direction to another. */
  @inline
  static arcBetween(from: v128, to: v128): v128 {
    const lengths = f32x4.sqrt(mul(V.dot(from, from), V.dot(to, to)));
    const w = add(add(lengths, V.dot(from, to)), all(1e-8));
    return V.unit(v128.shuffle<f32>(V.cross(from, to), w, 0, 1, 2, 7));
  }

  /** `earlier`, and then the shortest turn between two unit vectors. */
  @inline
  static turnOn(earlier: v128, from: v128, to: v128): v128 {
    const w = add(V.dot(from, to), all(1.000001));
    return V.unit(V.after(v128.shuffle<f32>(V.cross(from, to), w, 0, 1, 2, 7), earlier));
  }

  /** A `w` of 1 transforms a point, and 0 a direction. */
  @inline
  static transform(matrix: usize, a: v128, w: f32): v128 {
    const whole = f32x4.replace_lane(a, 3, w);
    const x = mul(vector(matrix, 0), whole),
      y = mul(vector(matrix, 1), whole),
      z = mul(vector(matrix, 2), whole);
    const xy = add(v128.shuffle<f32>(x, y, 0, 4, 1, 5), v128.shuffle<f32>(x, y, 2, 6, 3, 7));
    const z0 = add(v128.shuffle<f32>(z, all(0), 0, 4, 1, 5), v128.shuffle<f32>(z, all(0), 2, 6, 3, 7));
    return add(v128.shuffle<f64>(xy, z0, 0, 2), v128.shuffle<f64>(xy, z0, 1, 3));
  }
}
