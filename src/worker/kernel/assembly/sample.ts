import { copyRotations, copyTriples, Layout } from "./blend";
import { add, all, GROUP, mix, mul, setLanes, VECTOR, vector } from "./lanes";
import { setNearFraction, setSlerpFraction, slerp, slerpNear, storeNormalized } from "./quaternions";

const STEP = 0;
const LINEAR = 1;
const CUBICSPLINE = 2;
/** LINEAR rotations that `slerpNear` can take, with the base pose in their spare lanes. */
const NEAR = 3;

/** Tracks that share key times, an interpolation and a width, in a batch for each group that has any. Written by pack_clip.ts. */
@unmanaged
export class Bundle {
  times: usize;
  keyCount: i32;
  interpolation: i32;
  /** Vectors in a value: 4 for rotations, else 3. */
  width: usize;
  batchCount: usize;
  /** For each batch: the byte offset of its value in a pose, and a vector with the bits set of the lanes that it has. */
  targets: usize;
  lanes: usize;
  /** Key by key, then batch by batch. A cubic key is all in-tangents, all values, then all out-tangents. */
  keys: usize;
}

/** Makes `pose` the `base` with each track's value at `time`, clamped to its keys. */
export function sample(
  pose: usize,
  base: usize,
  layout: Layout,
  bundles: usize,
  count: i32,
  time: f64,
): void {
  const first = changetype<Bundle>(bundles);
  const isWhole = count > 0 && first.interpolation === NEAR && batchesIn(first, layout) === layout.groupCount;
  if (!isWhole) copyRotations(pose, base, layout);
  copyTriples(pose, base, layout);

  let times: usize = 0, key = 0, next = 0, span: f64 = 0, fraction: f32 = 0;
  for (let index = 0; index < count; index++) {
    const bundle = changetype<Bundle>(bundles + index * offsetof<Bundle>());
    if (bundle.times !== times) {
      times = bundle.times;
      key = findKey(bundle, time);
      next = min(key + 1, bundle.keyCount - 1);
      span = keyTime(bundle, next) - keyTime(bundle, key);
      fraction = span > 0 ? <f32> max((time - keyTime(bundle, key)) / span, 0) : 0;
    }
    sampleBundle(pose, bundle, batchesIn(bundle, layout), key, next, fraction, <f32> span);
  }
}

/** How many of a bundle's batches, which are in rising order, lie in a layout. */
function batchesIn(bundle: Bundle, layout: Layout): usize {
  if (bundle.width !== 4) return bundle.batchCount;
  let count = min(bundle.batchCount, layout.groupCount);
  while (count > 0 && load<u32>(bundle.targets + 4 * (count - 1)) >= layout.groupCount * GROUP) count--;
  return count;
}

function sampleBundle(
  pose: usize,
  bundle: Bundle,
  batchCount: usize,
  key: i32,
  next: i32,
  fraction: f32,
  span: f32,
): void {
  const interpolation = bundle.interpolation;
  const width = bundle.width;
  const valueBytes = width * VECTOR;
  const rowBytes = bundle.batchCount * valueBytes;
  const keyBytes = interpolation === CUBICSPLINE ? 3 * rowBytes : rowBytes;

  const from = bundle.keys + key * keyBytes, to = bundle.keys + next * keyBytes;
  if (interpolation === NEAR) {
    setNearFraction(fraction);
    return slerpNear(pose, bundle.targets, batchCount, from, to);
  }
  const isSlerp = interpolation === LINEAR && width === 4;
  if (isSlerp) setSlerpFraction(fraction);
  const targets = bundle.targets, laneSets = bundle.lanes;
  for (let batch: usize = 0, at: usize = 0; batch < batchCount; batch++, at += valueBytes) {
    const out = pose + load<u32>(targets + 4 * batch), lanes = vector(laneSets, batch);
    if (isSlerp) inline.always(slerp(out, lanes, from + at, to + at));
    else if (interpolation <= LINEAR) {
      lerp(out, lanes, from + at, to + at, width, interpolation === STEP ? 0 : fraction);
    } else {hermite(
        out,
        lanes,
        from + at + rowBytes,
        to + at + rowBytes,
        rowBytes,
        width,
        fraction,
        <f32> span,
      );}
  }
}

function keyTime(bundle: Bundle, key: i32): f64 {
  return load<f32>(bundle.times + key * 4);
}

/** The last key at or before `time`, or the first. */
function findKey(bundle: Bundle, time: f64): i32 {
  // Most clips are keyed evenly, where this first guess is right.
  const last = bundle.keyCount - 1, start = keyTime(bundle, 0);
  const guess = <i32> (last * (time - start) / (keyTime(bundle, last) - start));
  if (guess >= 0 && guess < last && keyTime(bundle, guess) <= time && time < keyTime(bundle, guess + 1)) {
    return guess;
  }

  let key = 0;
  for (let size = bundle.keyCount; size > 1;) {
    const half = size >> 1;
    key = select(key + half, key, keyTime(bundle, key + half) <= time);
    size -= half;
  }
  return key;
}

function lerp(out: usize, lanes: v128, from: usize, to: usize, width: usize, fraction: f32): void {
  for (let index: usize = 0; index < width; index++) {
    setLanes(out, index, lanes, mix(vector(from, index), vector(to, index), all(fraction)));
  }
}

/** A key's in-tangent lies `rowBytes` before its value, and its out-tangent as far after. */
function hermite(
  out: usize,
  lanes: v128,
  from: usize,
  to: usize,
  rowBytes: usize,
  width: usize,
  t: f32,
  span: f32,
): void {
  const rest = <f32> 1 - t;
  for (let index: usize = 0; index < width; index++) {
    const eased = mix(vector(from, index), vector(to, index), all(t * t * (3 - 2 * t)));
    const leaving = mul(vector(from + rowBytes, index), all(span * t * rest * rest));
    const arriving = mul(vector(to - rowBytes, index), all(-span * t * t * rest));
    setLanes(out, index, lanes, add(eased, add(leaving, arriving)));
  }
  if (width === 4) {
    storeNormalized(out, lanes, vector(out, 0), vector(out, 1), vector(out, 2), vector(out, 3));
  }
}
