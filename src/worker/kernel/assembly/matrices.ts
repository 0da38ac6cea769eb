// From a pose to matrices. A matrix is three vectors, the top rows of a 4x4. A list of nodes holds their
// matrices' byte offsets.
import { add, all, GROUP, mul, ROTATION, SCALE, setVector, storeTransposed, sub, vector } from "./lanes";

const MATRIX: usize = 48;
const LAST_LANE = memory.data<i32>([0, 0, 0, -1], 16);

/** Writes the local matrices of a pose's first `groupCount` groups. */
export function composeLocals(out: usize, pose: usize, groupCount: usize): void {
  for (const end = pose + groupCount * GROUP; pose < end; pose += GROUP, out += 4 * MATRIX) {
    const x = vector(pose + ROTATION, 0), y = vector(pose + ROTATION, 1), z = vector(pose + ROTATION, 2);
    const w = vector(pose + ROTATION, 3);
    const x2 = add(x, x), y2 = add(y, y), z2 = add(z, z);
    const xx = mul(x, x2), yy = mul(y, y2), zz = mul(z, z2);
    const xy = mul(x, y2), xz = mul(x, z2), yz = mul(y, z2);
    const wx = mul(w, x2), wy = mul(w, y2), wz = mul(w, z2);
    inline.always(storeRows(out, pose, 0, sub(all(1), add(yy, zz)), sub(xy, wz), add(xz, wy)));
    inline.always(storeRows(out, pose, 1, add(xy, wz), sub(all(1), add(xx, zz)), sub(yz, wx)));
    inline.always(storeRows(out, pose, 2, sub(xz, wy), add(yz, wx), sub(all(1), add(xx, yy))));
  }
}

/** Scales and translates one row of a group's four rotation matrices. */
function storeRows(out: usize, group: usize, row: usize, x: v128, y: v128, z: v128): void {
  const scale = group + SCALE;
  const scaledX = mul(x, vector(scale, 0)),
    scaledY = mul(y, vector(scale, 1)),
    scaledZ = mul(z, vector(scale, 2));
  inline.always(storeTransposed(out + row * 16, MATRIX, scaledX, scaledY, scaledZ, vector(group, row)));
}

/** One load and three shuffles, since Deno checks the bounds of every load. */
function productRow(row: v128, first: v128, second: v128, third: v128): v128 {
  const x = v128.shuffle<f32>(row, row, 0, 0, 0, 0), y = v128.shuffle<f32>(row, row, 1, 1, 1, 1);
  const z = v128.shuffle<f32>(row, row, 2, 2, 2, 2);
  return add(add(mul(x, first), mul(y, second)), add(mul(z, third), v128.and(row, vector(LAST_LANE, 0))));
}

/** Writes the matrix with the rows `x`, `y` and `z`, times `right`, which may be `out`. */
function storeProduct(out: usize, x: v128, y: v128, z: v128, right: usize): void {
  const first = vector(right, 0), second = vector(right, 1), third = vector(right, 2);
  setVector(out, 0, inline.always(productRow(x, first, second, third)));
  setVector(out, 1, inline.always(productRow(y, first, second, third)));
  setVector(out, 2, inline.always(productRow(z, first, second, third)));
}

/** What `concatenate` does for one node. Written by steps.ts. */
@unmanaged
export class Step {
  global: usize;
  parent: usize;
  local: usize;
  /** The byte offset of its skin matrix in a block, or 0 if it has none. */
  slot: usize;
  /** Of a sphere round the vertices that it moves, in model space. -Infinity if there are none. */
  radius: f32;
}

/** Bytes from the start of a step to its inverse bind matrix, and to the next step. */
const INVERSE_BIND: usize = 32, STEP: usize = INVERSE_BIND + MATRIX;

/**
 * Computes globals, parents first, and fills a block with their skin matrices and a box round their spheres. It is
 * one pass so that each global is used while it is still in registers.
 */
export function concatenate(block: usize, steps: usize, count: usize): void {
  let least = all(Infinity), greatest = all(-Infinity);
  for (const end = steps + count * STEP; steps < end; steps += STEP) {
    const step = changetype<Step>(steps);
    const global = step.global, parent = step.parent, local = step.local, slot = step.slot;
    const first = vector(local, 0), second = vector(local, 1), third = vector(local, 2);
    const x = inline.always(productRow(vector(parent, 0), first, second, third));
    const y = inline.always(productRow(vector(parent, 1), first, second, third));
    const z = inline.always(productRow(vector(parent, 2), first, second, third));
    setVector(global, 0, x);
    setVector(global, 1, y);
    setVector(global, 2, z);
    if (slot === 0) continue;

    inline.always(storeProduct(block + slot, x, y, z, steps + INVERSE_BIND));
    const centre = v128.shuffle<f32>(v128.shuffle<f32>(x, y, 2, 6, 3, 7), z, 2, 3, 7, 7);
    const radius = all(step.radius);
    least = f32x4.pmin(least, sub(centre, radius));
    greatest = f32x4.pmax(greatest, add(centre, radius));
  }
  // With no spheres, the box is the origin.
  const hasSpheres = f32x4.le(least, greatest);
  setVector(block, 0, v128.and(least, hasSpheres));
  setVector(block, 1, v128.and(greatest, hasSpheres));
}

/** Writes each step's skin matrix from its parent's global alone. */
export function skinRigidly(block: usize, steps: usize, count: usize): void {
  for (const end = steps + count * STEP; steps < end; steps += STEP) {
    const step = changetype<Step>(steps), parent = step.parent, slot = step.slot;
    const x = vector(parent, 0), y = vector(parent, 1), z = vector(parent, 2);
    inline.always(storeProduct(block + slot, x, y, z, steps + INVERSE_BIND));
  }
}

/** Applies one matrix, in model space, to the globals of the listed nodes. */
export function transformNodes(globals: usize, nodes: usize, count: usize, transform: usize): void {
  transformNodesBy(globals, nodes, count, vector(transform, 0), vector(transform, 1), vector(transform, 2));
}

/** The same, for the matrix with the rows `x`, `y` and `z`. */
export function transformNodesBy(
  globals: usize,
  nodes: usize,
  count: usize,
  x: v128,
  y: v128,
  z: v128,
): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4) {
    const global = globals + load<u32>(nodes);
    inline.always(storeProduct(global, x, y, z, global));
  }
}

/** Copies out the globals of the listed nodes. */
export function gather(out: usize, globals: usize, nodes: usize, count: usize): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4, out += MATRIX) {
    const global = globals + load<u32>(nodes);
    for (let row: usize = 0; row < 3; row++) setVector(out, row, vector(global, row));
  }
}
