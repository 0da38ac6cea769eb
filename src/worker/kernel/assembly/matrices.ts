// From a pose to matrices. A matrix is three vectors, the top rows of a 4x4. A list of nodes holds their
// matrices' byte offsets.
import { add, all, GROUP, mul, ROTATION, SCALE, setVector, storeTransposed, sub, vector } from "./lanes";

const MATRIX: usize = 48;
const LAST_LANE = memory.data<i32>([0, 0, 0, -1], 16);

/** Writes each node's local matrix. */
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

/** `out` may be `right`. */
function multiply(out: usize, left: usize, right: usize): void {
  const first = vector(right, 0), second = vector(right, 1), third = vector(right, 2);
  setVector(out, 0, inline.always(productRow(vector(left, 0), first, second, third)));
  setVector(out, 1, inline.always(productRow(vector(left, 1), first, second, third)));
  setVector(out, 2, inline.always(productRow(vector(left, 2), first, second, third)));
}

/** Turns local matrices into globals. `links` pairs each child with its parent, parents first. */
export function concatenate(matrices: usize, links: usize, count: usize): void {
  for (const end = links + count * 8; links < end; links += 8) {
    const child = matrices + load<u32>(links);
    inline.always(multiply(child, matrices + load<u32>(links, 4), child));
  }
}

/** Applies one matrix, in model space, to the globals of the listed nodes. */
export function transformNodes(globals: usize, nodes: usize, count: usize, transform: usize): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4) {
    const global = globals + load<u32>(nodes);
    inline.always(multiply(global, transform, global));
  }
}

/** Writes global x inverse bind for each listed node. */
export function skin(out: usize, globals: usize, nodes: usize, inverseBinds: usize, count: usize): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4, out += MATRIX, inverseBinds += MATRIX) {
    inline.always(multiply(out, globals + load<u32>(nodes), inverseBinds));
  }
}

/** Copies out the globals of the listed nodes. */
export function gather(out: usize, globals: usize, nodes: usize, count: usize): void {
  for (const end = nodes + count * 4; nodes < end; nodes += 4, out += MATRIX) {
    const global = globals + load<u32>(nodes);
    for (let row: usize = 0; row < 3; row++) setVector(out, row, vector(global, row));
  }
}

/** Writes the least and greatest corners of a box round `spheres`: pairs of a node and a radius in model space. */
export function bound(out: usize, globals: usize, spheres: usize, count: usize): void {
  let least = all(count ? Infinity : 0), greatest = f32x4.neg(least);
  for (const end = spheres + count * 8; spheres < end; spheres += 8) {
    const global = globals + load<u32>(spheres);
    const xy = v128.shuffle<f32>(vector(global, 0), vector(global, 1), 2, 6, 3, 7);
    const centre = v128.shuffle<f32>(xy, vector(global, 2), 2, 3, 7, 7);
    const radius = v128.load32_splat(spheres, 4);
    least = f32x4.pmin(least, sub(centre, radius));
    greatest = f32x4.pmax(greatest, add(centre, radius));
  }
  setVector(out, 0, least);
  setVector(out, 1, greatest);
}
