import type { ModelNode } from "./model.ts";

/** The nodes in depth-first order, where each one and all below it are a single run. */
export interface Hierarchy {
  order: Uint32Array;
  /** By node: where its run starts in `order`, and how long it is. */
  starts: Uint32Array;
  sizes: Uint32Array;
  /** By node: how many ancestors it has. */
  depths: Uint32Array;
}

export function orderNodes(nodes: readonly ModelNode[]): Hierarchy {
  const children = nodes.map((): number[] => []);
  const pending: number[] = [];
  nodes.forEach(({ parent }, node) => (parent < 0 ? pending : children[parent]).push(node));

  const [order, starts, sizes, depths] = [0, 0, 1, 0].map((value) =>
    new Uint32Array(nodes.length).fill(value)
  );
  for (let at = 0; pending.length > 0; at++) {
    const node = pending.pop()!;
    order[at] = node;
    starts[node] = at;
    for (const child of children[node]) {
      depths[child] = depths[node] + 1;
      pending.push(child);
    }
  }
  for (const node of order.toReversed()) {
    if (nodes[node].parent >= 0) sizes[nodes[node].parent] += sizes[node];
  }
  return { order, starts, sizes, depths };
}

/** Whether `node` is `root` or below it. */
export function isWithin({ starts, sizes }: Hierarchy, node: number, root: number): boolean {
  return starts[node] >= starts[root] && starts[node] < starts[root] + sizes[root];
}
