import * as v from "valibot";
import type { Chain, Collider } from "../../../protocol/chains.ts";
import { checkShape, numbers, numberWithin, type Shape } from "../../../protocol/json_file.ts";
import type { Vec3 } from "../../../math/vector.ts";
import type { ModelNode } from "../../model/model.ts";
import { label } from "../gltf/report.ts";
import { indexInto } from "../gltf/shapes.ts";
import { Pose } from "../hero/rig/pose.ts";
import { Tree } from "../hero/rig/tree.ts";
import type { Warnings } from "../warnings.ts";

/** Each joint is tested against each of its colliders in every step. */
export const MAX_JOINTS = 2048, MAX_CHAIN_COLLIDERS = 256;

/** Far past any real length or force, and small enough for a float to hold its square. */
export const LARGEST = 1e6;

export const point: Shape<Vec3> = numbers<Vec3>(3, LARGEST, "three numbers");

/** A number within limits, or `fallback` if it is absent. */
export function setting(fallback: number, least = 0, greatest = LARGEST): Shape<number> {
  return v.nullish(numberWithin(least, greatest), fallback);
}

/** Editors let a drag be typed past its range. */
export function dragSetting(fallback: number): Shape<number> {
  return v.pipe(setting(fallback), v.transform((drag) => Math.min(drag, 1)));
}

/** A node as its file has it. */
export interface FileNode {
  children: number[];
  extensions?: { VRMC_node_constraint?: unknown } | null;
}

class Fault extends Error {}

/** Leaves out what a `RiggingReader` is guarding. */
export function fault(cause: string): never {
  throw new Fault(cause);
}

/** What the readers of each kind of file share: the chains and colliders so far, and where faults go. */
export class RiggingReader {
  readonly chains: Chain[] = [];
  readonly colliders: Collider[] = [];
  readonly nodeIndex: Shape<number>;
  readonly #joints = new Set<number>();
  #rest: Pose | null = null;

  constructor(
    readonly nodes: readonly ModelNode[],
    readonly warnings: Warnings,
    readonly fileNodes: FileNode[] = [],
  ) {
    this.nodeIndex = indexInto({ nodes }, "nodes");
  }

  get rest(): Pose {
    return this.#rest ??= new Pose(new Tree(this.nodes));
  }

  swings(node: number): boolean {
    return this.#joints.has(node);
  }

  describe(node: number): string {
    return label("node", node, this.nodes[node].name);
  }

  /** What `read` makes of `json`, or `null` and a warning about `name` if it has the wrong shape or a `fault`. */
  attempt<Value, Result>(
    name: string,
    shape: Shape<Value>,
    json: unknown,
    read: (value: Value) => Result,
  ): Result | null {
    return this.guard(
      name,
      () => read(checkShape(shape, json, fault, (place, cause) => `${place}: ${cause}`)),
    );
  }

  guard<Result>(name: string, make: () => Result): Result | null {
    try {
      return make();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.warnings.warn(`${name} is left out: ${error.message}`);
      return null;
    }
  }

  /** The contents of the listed `groups`. One that is `null` has had its warning. */
  gather(owner: string, kind: string, indices: number[], groups: (number[] | null)[]): number[] {
    for (const index of indices.filter((index) => index >= groups.length)) {
      this.warnings.warn(`${owner} does without ${kind} ${index}: the file has ${groups.length} ${kind}s`);
    }
    return [...new Set([...new Set(indices)].flatMap((index) => groups[index] ?? []))];
  }

  /** A joint of no length has no direction, so it only follows its parent. */
  addChain({ joints: listed, colliders, center }: Omit<Chain, "swings">): Chain {
    const joints = listed.filter(({ tail }) => Math.hypot(...tail) > 1e-9);
    const taken = joints.find(({ node }) => this.#joints.has(node));
    if (joints.length === 0) fault("it has no length");
    if (taken) fault(`${this.describe(taken.node)} is in another chain`);
    if (this.#joints.size + joints.length > MAX_JOINTS) fault(`chains may have ${MAX_JOINTS} joints in all`);
    if (colliders.length > MAX_CHAIN_COLLIDERS) fault(`a chain may have ${MAX_CHAIN_COLLIDERS} colliders`);
    for (const { node } of joints) this.#joints.add(node);
    return this.chains[this.chains.push({ joints, colliders, center, swings: true }) - 1];
  }
}

/** How a message refers to an item whose shape has not been checked. */
export function labelOf(kind: string, index: number, json: unknown, field = "name"): string {
  const name = (json as Record<string, unknown> | null)?.[field];
  return label(kind, index, typeof name === "string" ? name : undefined);
}
