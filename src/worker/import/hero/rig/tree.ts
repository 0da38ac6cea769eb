import { orderNodes } from "../../../model/hierarchy.ts";
import type { ModelNode } from "../../../model/model.ts";

/** Questions about a model's node hierarchy. Nothing here recurses, so a chain of any length is safe. */
export class Tree {
  readonly children: number[][];
  /** Every node, each before its descendants, which follow it without a gap. */
  readonly order: number[];
  /** Each node's place in `order`, and the place after its last descendant. */
  readonly first: Uint32Array;
  readonly end: Uint32Array;

  constructor(readonly nodes: readonly ModelNode[]) {
    const { order, starts, sizes } = orderNodes(nodes);
    this.order = [...order];
    this.first = starts;
    this.end = starts.map((start, node) => start + sizes[node]);
    this.children = nodes.map(() => []);
    nodes.forEach(({ parent }, node) => this.children[parent]?.push(node));
  }

  parent(node: number): number {
    return this.nodes[node].parent;
  }

  /** Whether `node` is `top` or below it. */
  holds(top: number, node: number): boolean {
    return this.first[top] <= this.first[node] && this.first[node] < this.end[top];
  }

  /** `top` and all below it. */
  subtree(top: number): number[] {
    return this.order.slice(this.first[top], this.end[top]);
  }

  /** From a root down to `node`. */
  lineage(node: number): number[] {
    const line: number[] = [];
    for (let at = node; at >= 0; at = this.parent(at)) line.push(at);
    return line.reverse();
  }

  /** The lowest node that holds all of `nodes`, or -1. */
  commonAncestor(nodes: readonly number[]): number {
    let top = nodes[0] ?? -1;
    for (const node of nodes) while (top >= 0 && !this.holds(top, node)) top = this.parent(top);
    return top;
  }

  /** For each node, the first that is `wanted` of itself and its ancestors. */
  nearest(wanted: (node: number) => boolean): (number | undefined)[] {
    const nearest = this.nodes.map((): number | undefined => undefined);
    for (const node of this.order) nearest[node] = wanted(node) ? node : nearest[this.parent(node)];
    return nearest;
  }

  /** For each node, the sum of `values` over its subtree. */
  totals(values: readonly number[]): number[] {
    const totals = [...values];
    for (const node of this.order.toReversed()) {
      if (this.parent(node) >= 0) totals[this.parent(node)] += totals[node];
    }
    return totals;
  }
}
