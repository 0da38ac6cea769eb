// The few vector and quaternion operations that run for each character in each frame.
//
// They do what expressions.ts does through gl-matrix, without allocating. The importers call gl-matrix with every kind
// of array, after which V8 no longer specialises it, and foot planting through it ran about four times slower.
// These see only `Float64Array`s.
// An `out` may be one of the inputs.

/** x y z. */
export type Vector = Float64Array;
/** x y z w. */
export type Rotation = Float64Array;

export function vector(x = 0, y = 0, z = 0): Vector {
  return Float64Array.of(x, y, z);
}

export function rotation(): Rotation {
  return Float64Array.of(0, 0, 0, 1);
}

export const UP: Vector = vector(0, 1, 0);

export function set(out: Vector, x: number, y: number, z: number): Vector {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export function copy(out: Vector, a: Vector): Vector {
  return set(out, a[0], a[1], a[2]);
}

/** a + b x factor. */
export function addScaled(out: Vector, a: Vector, b: Vector, factor: number): Vector {
  return set(out, a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor);
}

export function add(out: Vector, a: Vector, b: Vector): Vector {
  return set(out, a[0] + b[0], a[1] + b[1], a[2] + b[2]);
}

export function subtract(out: Vector, a: Vector, b: Vector): Vector {
  return set(out, a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

export function scale(out: Vector, a: Vector, factor: number): Vector {
  return set(out, a[0] * factor, a[1] * factor, a[2] * factor);
}

export function lerp(out: Vector, a: Vector, b: Vector, t: number): Vector {
  return set(out, a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t);
}

export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function length(a: Vector): number {
  return Math.sqrt(dot(a, a));
}

export function normalize(out: Vector, a: Vector): Vector {
  return scale(out, a, 1 / (length(a) || 1));
}

export function cross(out: Vector, a: Vector, b: Vector): Vector {
  return set(out, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

export function rotate(out: Vector, a: Vector, q: Rotation): Vector {
  const x = 2 * (q[1] * a[2] - q[2] * a[1]),
    y = 2 * (q[2] * a[0] - q[0] * a[2]),
    z = 2 * (q[0] * a[1] - q[1] * a[0]);
  return set(
    out,
    a[0] + q[3] * x + q[1] * z - q[2] * y,
    a[1] + q[3] * y + q[2] * x - q[0] * z,
    a[2] + q[3] * z + q[0] * y - q[1] * x,
  );
}

export function setRotation(out: Rotation, x: number, y: number, z: number, w: number): Rotation {
  out[3] = w;
  return set(out, x, y, z);
}

/** The rotation that is `second` after `first`. */
export function after(out: Rotation, second: Rotation, first: Rotation): Rotation {
  const ax = second[0], ay = second[1], az = second[2], aw = second[3];
  const bx = first[0], by = first[1], bz = first[2], bw = first[3];
  return setRotation(
    out,
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by + ay * bw + az * bx - ax * bz,
    aw * bz + az * bw + ax * by - ay * bx,
    aw * bw - ax * bx - ay * by - az * bz,
  );
}

export function inverse(out: Rotation, q: Rotation): Rotation {
  return setRotation(out, -q[0], -q[1], -q[2], q[3]);
}

/** `axis` is a unit vector. */
export function about(out: Rotation, axis: Vector, radians: number): Rotation {
  if (radians === 0) return setRotation(out, 0, 0, 0, 1);
  const sine = Math.sin(radians / 2);
  out[3] = Math.abs(radians) < 3 ? Math.sqrt(1 - sine * sine) : Math.cos(radians / 2);
  return scale(out, axis, sine);
}

/** A share of a rotation, the short way round. */
export function partOf(out: Rotation, q: Rotation, share: number): Rotation {
  const sine = length(q);
  const radians = 2 * Math.atan2(sine, Math.abs(q[3]));
  return about(out, scale(out, q, (q[3] < 0 ? -1 : 1) / (sine || 1)), share * radians);
}

/** The shortest rotation from one direction to another, however small. */
export function arcBetween(out: Rotation, from: Vector, to: Vector): Rotation {
  const w = Math.sqrt(dot(from, from) * dot(to, to)) + dot(from, to) + 1e-12;
  cross(out, from, to);
  const size = Math.sqrt(dot(out, out) + w * w);
  out[3] = w / size;
  return scale(out, out, 1 / size);
}
