// Geometry on one point or one rotation at a time. A point or a direction is x y z and a zero.
import { add, all, mul, sub, vector } from "./lanes";

/** Keeps a length of zero from dividing anything. */
export const TINY: f32 = 1e-20;

/** A class, since TypeScript's tools allow `@inline` only on a method. */
export class V {
  /** In every lane. */
  @inline
  static dot(a: v128, b: v128): v128 {
    const products = mul(a, b);
    const pairs = add(products, v128.shuffle<f32>(products, products, 1, 0, 3, 2));
    return add(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
  }

  @inline
  static first(a: v128): f32 {
    return f32x4.extract_lane(a, 0);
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

  /** `earlier`, and then the shortest turn between two unit vectors. */
  @inline
  static turnOn(earlier: v128, from: v128, to: v128): v128 {
    const axis = V.cross(from, to), w = add(V.dot(from, to), all(1.000001));
    const product = add(add(mul(w, earlier), mul(V.wOf(earlier), axis)), V.cross(axis, earlier));
    const last = sub(product, V.dot(axis, earlier));
    return V.unit(v128.shuffle<f32>(product, last, 0, 1, 2, 7));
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
