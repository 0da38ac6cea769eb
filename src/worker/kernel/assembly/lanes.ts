// Four-wide arithmetic, and the layout of a pose.
//
// A pose is a run of groups, each holding four nodes as ten vectors: translation x y z, rotation x y z w and
// scale x y z. A lane is one node, in the place that places.ts gives it.

export const VECTOR: usize = 16;
export const ROTATION: usize = 3 * VECTOR;
export const SCALE: usize = 7 * VECTOR;
export const GROUP: usize = 10 * VECTOR;

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function mix(a: v128, b: v128, weight: v128): v128 {
  return add(a, mul(sub(b, a), weight));
}

/** The vector at `index` in a run of them. */
export function vector(run: usize, index: usize): v128 {
  return v128.load(run + index * VECTOR);
}

export function setVector(run: usize, index: usize, value: v128): void {
  v128.store(run + index * VECTOR, value);
}

/** Writes only the lanes whose bits are set in `lanes`. */
export function setLanes(run: usize, index: usize, lanes: v128, value: v128): void {
  setVector(run, index, v128.bitselect(value, vector(run, index), lanes));
}

/** Stores four vectors' lanes as four vectors, `stride` bytes apart. */
export function storeTransposed(out: usize, stride: usize, a: v128, b: v128, c: v128, d: v128): void {
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(out, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
  v128.store(out + stride, v128.shuffle<f64>(lowAB, lowCD, 1, 3));
  v128.store(out + 2 * stride, v128.shuffle<f64>(highAB, highCD, 0, 2));
  v128.store(out + 3 * stride, v128.shuffle<f64>(highAB, highCD, 1, 3));
}
