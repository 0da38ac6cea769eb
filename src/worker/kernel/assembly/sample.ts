import { add, all, mix, mul, setVector, VECTOR, vector } from "./lanes";
import { slerp, storeNormalized } from "./quaternions";

const STEP = 0;
const LINEAR = 1;

/** Tracks that share key times, an interpolation and a width, in batches of four. Written by pack_clip.ts. */
@unmanaged
export class Bundle {
  times: usize;
  keyCount: i32;
  interpolation: i32;
  /** Vectors in a value: 4 for rotations, else 3. */
  width: usize;
  batchCount: usize;
  /** For each lane of each batch, the byte offset in a pose of the value's first component. */
  targets: usize;
  /** Key by key, then batch by batch. A cubic key is all in-tangents, all values, then all out-tangents. */
  keys: usize;
}

const sampled = memory.data(64, 16);

/** Overwrites the animated parts of `pose` with their values at `time`, clamped to each track's keys. */
export function sampleBundles(pose: usize, bundles: usize, count: i32, time: f64): void {
  for (let index = 0; index < count; index++) {
    sampleBundle(pose, changetype<Bundle>(bundles + index * offsetof<Bundle>()), time);
  }
}

function sampleBundle(pose: usize, bundle: Bundle, time: f64): void {
  const key = findKey(bundle, time);
  const next = min(key + 1, bundle.keyCount - 1);
  const span = keyTime(bundle, next) - keyTime(bundle, key);
  const fraction = span > 0 ? <f32> max((time - keyTime(bundle, key)) / span, 0) : 0;
  const interpolation = bundle.interpolation;
  const width = bundle.width;
  const valueBytes = width * VECTOR;
  const rowBytes = bundle.batchCount * valueBytes;
  const keyBytes = interpolation > LINEAR ? 3 * rowBytes : rowBytes;

  let from = bundle.keys + key * keyBytes;
  let to = bundle.keys + next * keyBytes;
  const end = bundle.targets + bundle.batchCount * VECTOR;
  for (let targets = bundle.targets; targets < end; targets += VECTOR) {
    if (interpolation > LINEAR) {
      hermite(from + rowBytes, to + rowBytes, rowBytes, width, fraction, <f32> span);
    } else if (interpolation === LINEAR && width === 4) {
      inline.always(slerp(sampled, from, to, all(fraction)));
    } else lerp(from, to, width, interpolation === STEP ? 0 : fraction);
    inline.always(scatter(pose, targets, width));
    from += valueBytes;
    to += valueBytes;
  }
}

function keyTime(bundle: Bundle, key: i32): f64 {
  return load<f32>(bundle.times + key * 4);
}

/** The last key at or before `time`, or the first. */
function findKey(bundle: Bundle, time: f64): i32 {
  let key = 0;
  for (let size = bundle.keyCount; size > 1;) {
    const half = size >> 1;
    key = select(key + half, key, keyTime(bundle, key + half) <= time);
    size -= half;
  }
  return key;
}

function lerp(from: usize, to: usize, width: usize, fraction: f32): void {
  for (let index: usize = 0; index < width; index++) {
    setVector(sampled, index, mix(vector(from, index), vector(to, index), all(fraction)));
  }
}

/** A key's in-tangent lies `rowBytes` before its value, and its out-tangent as far after. */
function hermite(from: usize, to: usize, rowBytes: usize, width: usize, t: f32, span: f32): void {
  const rest = <f32> 1 - t;
  for (let index: usize = 0; index < width; index++) {
    const eased = mix(vector(from, index), vector(to, index), all(t * t * (3 - 2 * t)));
    const leaving = mul(vector(from + rowBytes, index), all(span * t * rest * rest));
    const arriving = mul(vector(to - rowBytes, index), all(-span * t * t * rest));
    setVector(sampled, index, add(eased, add(leaving, arriving)));
  }
  if (width === 4) {
    storeNormalized(sampled, vector(sampled, 0), vector(sampled, 1), vector(sampled, 2), vector(sampled, 3));
  }
}

function scatter(pose: usize, targets: usize, width: usize): void {
  for (let lane: usize = 0; lane < VECTOR; lane += 4) {
    const target = pose + load<u32>(targets + lane);
    store<u32>(target, load<u32>(sampled + lane));
    store<u32>(target, load<u32>(sampled + lane, 16), 16);
    store<u32>(target, load<u32>(sampled + lane, 32), 32);
    if (width === 4) store<u32>(target, load<u32>(sampled + lane, 48), 48);
  }
}
