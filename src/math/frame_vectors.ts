// The few vector and quaternion operations that TypeScript runs for each frame of a character or a clip.
//
// They do what expressions.ts does through gl-matrix, without allocating. The importers call gl-matrix with every kind
// of array, after which V8 no longer specialises it, and a character's math through it ran about four times slower.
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

export function set(out: Vector, x: number, y: number, z: number): Vector {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** a + b x factor. */
export function addScaled(out: Vector, a: Vector, b: Vector, factor: number): Vector {
  return set(out, a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor);
}

export function scale(out: Vector, a: Vector, factor: number): Vector {
  return set(out, a[0] * factor, a[1] * factor, a[2] * factor);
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

function setRotation(out: Rotation, x: number, y: number, z: number, w: number): Rotation {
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

/** `axis` is a unit vector. */
export function about(out: Rotation, axis: Vector, radians: number): Rotation {
  if (radians === 0) return setRotation(out, 0, 0, 0, 1);
  const sine = Math.sin(radians / 2);
  out[3] = Math.abs(radians) < 3 ? Math.sqrt(1 - sine * sine) : Math.cos(radians / 2);
  return scale(out, axis, sine);
}
