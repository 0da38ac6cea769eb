/** A bounding volume hierarchy over triangles, in arrays that can be transferred. */
export interface Bvh {
  /** Nine floats a triangle, in the order of the leaves. */
  readonly triangles: Float32Array;
  /** @internal Six floats a node: min x y z, max x y z. Node 0 is the root, unless there are no triangles. */
  readonly bounds: Float32Array;
  /** @internal Two integers a node: a leaf's first triangle and its count, or a branch's first of two children and 0. */
  readonly links: Uint32Array;
}

export const TRIANGLE_FLOATS = 9;
const LEAF_TRIANGLES = 2;

/** Builds a hierarchy over nine floats a triangle. Triangles that are not finite are left out. */
export function buildBvh(source: Float32Array): Bvh {
  const order = finiteTriangles(source);
  const centres = boxCentres(source);
  const triangles = new Float32Array(order.length * TRIANGLE_FLOATS);
  const bounds = new Float32Array(order.length * 12);
  const links = new Uint32Array(order.length * 4);
  let nodeCount = 0;

  function buildLeaf(node: number, start: number, end: number): void {
    links[node * 2] = start;
    links[node * 2 + 1] = end - start;
    for (let slot = start; slot < end; slot++) {
      for (let float = 0; float < TRIANGLE_FLOATS; float++) {
        const value = source[order[slot] * TRIANGLE_FLOATS + float];
        triangles[slot * TRIANGLE_FLOATS + float] = value;
        include(node, float % 3, value, value);
      }
    }
  }

  function include(node: number, axis: number, low: number, high: number): void {
    const at = node * 6 + axis;
    bounds[at] = Math.min(bounds[at], low);
    bounds[at + 3] = Math.max(bounds[at + 3], high);
  }

  function build(node: number, start: number, end: number): void {
    bounds.fill(Infinity, node * 6, node * 6 + 3).fill(-Infinity, node * 6 + 3, node * 6 + 6);
    if (end - start <= LEAF_TRIANGLES) return buildLeaf(node, start, end);
    const middle = partition(order, centres, start, end);
    const first = links[node * 2] = nodeCount;
    nodeCount += 2;
    build(first, start, middle);
    build(first + 1, middle, end);
    for (let at = first * 6; at < first * 6 + 12; at += 6) {
      for (let axis = 0; axis < 3; axis++) include(node, axis, bounds[at + axis], bounds[at + axis + 3]);
    }
  }

  if (order.length > 0) build(nodeCount++, 0, order.length);
  return { triangles, bounds: bounds.slice(0, nodeCount * 6), links: links.slice(0, nodeCount * 2) };
}

function finiteTriangles(source: Float32Array): Uint32Array {
  const order = new Uint32Array(Math.floor(source.length / TRIANGLE_FLOATS));
  let count = 0;
  for (let triangle = 0; triangle < order.length; triangle++) {
    let sum = 0;
    for (let float = 0; float < TRIANGLE_FLOATS; float++) sum += source[triangle * TRIANGLE_FLOATS + float];
    if (Number.isFinite(sum)) order[count++] = triangle;
  }
  return order.subarray(0, count);
}

/** The centre of each triangle's box. The halves of a quad share one, so they tend to share a leaf. */
function boxCentres(source: Float32Array): Float32Array {
  const centres = new Float32Array(Math.floor(source.length / TRIANGLE_FLOATS) * 3);
  for (let index = 0; index < centres.length; index++) {
    const at = (index - index % 3) * 3 + index % 3;
    const a = source[at], b = source[at + 3], c = source[at + 6];
    centres[index] = (Math.min(a, b, c) + Math.max(a, b, c)) / 2;
  }
  return centres;
}

/** Splits a run of `order` across the middle of its widest axis, and returns where the second part starts. */
function partition(order: Uint32Array, centres: Float32Array, start: number, end: number): number {
  let widestAxis = 0, widest = -1, plane = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity, high = -Infinity;
    for (let slot = start; slot < end; slot++) {
      const value = centres[order[slot] * 3 + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low <= widest) continue;
    widestAxis = axis;
    widest = high - low;
    plane = (low + high) / 2;
  }
  let middle = start;
  for (let slot = start; slot < end; slot++) {
    const triangle = order[slot];
    if (centres[triangle * 3 + widestAxis] >= plane) continue;
    order[slot] = order[middle];
    order[middle++] = triangle;
  }
  // No plane parts triangles that all have one centre.
  return middle === start ? (start + end) >>> 1 : middle;
}
