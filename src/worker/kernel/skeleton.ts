import type { mat4 } from "gl-matrix";
import { readSlot, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import type { Hierarchy } from "../model/hierarchy.ts";
import type { ModelNode } from "../model/model.ts";
import type { PackedClip, PackedSkeleton } from "../model/ready_model.ts";
import { Arena, heap } from "./arena.ts";
import { type Address, kernel } from "./kernel.ts";
import { batchIndex, GROUP_FLOATS, LANES, type Path, poseIndex, weightPlace, zeroPose } from "./pose.ts";
import { concatenate, type Link, MATRIX_BYTES, packSteps, type Steps } from "./steps.ts";

const IDENTITY = new Arena().floats([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]);

/** A packed clip in the kernel's memory. */
export interface KernelClip {
  /** The rest pose, with the clip's constant tracks applied. */
  base: Address;
  bundles: Address;
  count: number;
}

/** A model's nodes and palette in the kernel's memory. Every instance of the model shares one. */
export class Skeleton {
  readonly arena: Arena = new Arena();
  readonly nodes: readonly ModelNode[];
  readonly hierarchy: Hierarchy;
  /** By node: where it is in a pose. */
  readonly places: Uint32Array;
  /** In a pose: the nodes', and then any that hold weights. */
  readonly groupCount: number;
  readonly #nodeGroups: number;
  /** Which parts of a pose can differ, as assembly/blend.ts has it. It grows as clips are copied in. */
  readonly layout: Address;
  readonly rest: Address;
  /** By node: its model-space matrix, as the last block left it. */
  readonly globals: Address;
  /** By place. Those of the groups that do not move stay at rest. */
  readonly #locals: Address;
  /** The steered nodes in depth-first order, and for each point in the whole order, how many of them come before it. */
  readonly #steered: Address;
  readonly #steeredBefore: number[] = [0];
  readonly #steps: Record<"whole" | "beforeSteering" | "afterSteering", Steps>;
  readonly #triples = new Set<number>();

  /** `steered` are the nodes whose globals may be changed by `transformGlobals`. All others follow them afterwards. */
  constructor(
    { nodes, palette, hierarchy, places, scales, rest }: PackedSkeleton,
    steered: readonly number[] = [],
  ) {
    const { order } = this.hierarchy = hierarchy;
    this.nodes = nodes;
    this.places = places;
    this.groupCount = rest.length / GROUP_FLOATS;
    this.#nodeGroups = Math.ceil(nodes.length / LANES);
    this.layout = this.arena.words([0, 0, this.arena.allocate(2 * this.groupCount)]);
    this.rest = this.arena.floats(rest);
    this.globals = this.arena.allocate(nodes.length * SLOT_FLOATS);
    this.#locals = this.arena.allocate(this.#nodeGroups * LANES * SLOT_FLOATS);
    kernel.composeLocals(this.#locals, this.rest, this.#nodeGroups);

    const isSteered = new Uint8Array(nodes.length);
    for (const tip of steered) {
      for (let node = tip; node >= 0 && !isSteered[node]; node = nodes[node].parent) isSteered[node] = 1;
    }
    this.#steered = this.listNodes(order.filter((node) => isSteered[node]));
    for (const node of order) this.#steeredBefore.push(this.#steeredBefore.at(-1)! + isSteered[node]);

    const links = this.#linkNodes();
    const keepSteered = (link: Link): Link =>
      isSteered[link.node] ? { ...link, parent: IDENTITY, local: link.global } : link;
    this.#steps = {
      whole: packSteps(this.arena, links, palette, scales),
      beforeSteering: packSteps(this.arena, links.filter(({ node }) => isSteered[node])),
      afterSteering: packSteps(this.arena, links.map(keepSteered), palette, scales),
    };
  }

  /** It starts at rest, and whatever no clip changes stays so. */
  createPose(owner: Arena = this.arena): Address {
    const floats = this.groupCount * GROUP_FLOATS, pose = owner.allocate(floats);
    heap.floats.copyWithin(pose >> 2, this.rest >> 2, (this.rest >> 2) + floats);
    return pose;
  }

  /** A pose in which whatever no clip changes adds nothing, for keeping a difference while more clips may be copied in. */
  createDifference(): Address {
    return this.arena.floats(zeroPose(this.groupCount));
  }

  /** A list of nodes as the kernel takes them. */
  listNodes(nodes: Iterable<number>, owner: Arena = this.arena): Address {
    return owner.words(Array.from(nodes, (node) => node * MATRIX_BYTES));
  }

  /** It can add to the `layout`, so it must be done before an evaluation and not in the middle of one. */
  copyIn({ held, batches, timelines, bundles }: PackedClip, owner: Arena = this.arena): KernelClip {
    const base = this.createPose(owner);
    held.indices.forEach((index, at) => heap.floats[(base >> 2) + index] = held.values[at]);
    for (const batch of batches) this.#allowBatch(batch);
    const times = timelines.map((times) => owner.floats(times));
    const fields = bundles.flatMap(({ timeline, interpolation, width, targets, lanes, keys }) => [
      times[timeline],
      timelines[timeline].length,
      interpolation,
      width,
      targets.length,
      owner.words(targets),
      owner.words(lanes),
      owner.floats(keys),
    ]);
    return { base, bundles: owner.words(fields), count: bundles.length };
  }

  /** `time` is on the file's own axis. */
  sample(out: Address, clip: KernelClip, time: number): void {
    kernel.sample(out, clip.base, this.layout, clip.bundles, clip.count, time);
  }

  /** Adds a value to the `layout`. Nothing else in a pose may be changed. */
  allowChange(node: number, path: Path): void {
    this.#allowBatch(batchIndex(this.places[node], path));
  }

  #allowBatch(index: number): void {
    const fields = this.layout >> 2, offset = 4 * index;
    const group = Math.floor(index / GROUP_FLOATS);
    if (group < this.#nodeGroups) heap.words[fields] = Math.max(heap.words[fields], group + 1);
    if (index % GROUP_FLOATS === batchIndex(0, "rotation") || this.#triples.has(offset)) return;
    heap.words[(heap.words[fields + 2] >> 2) + this.#triples.size] = offset;
    heap.words[fields + 1] = this.#triples.add(offset).size;
  }

  /** Computes the globals, and writes the bounds and the palette as pose_layout.ts has them. */
  writeBlock(block: Address, pose: Address): void {
    this.#composeLocals(pose);
    concatenate(block, this.#steps.whole);
  }

  /** Computes the globals of the steered nodes alone, until `finishBlock`. Fingers are then carried only once. */
  beginBlock(block: Address, pose: Address): void {
    this.#composeLocals(pose);
    concatenate(block, this.#steps.beforeSteering);
  }

  finishBlock(block: Address): void {
    concatenate(block, this.#steps.afterSteering);
  }

  /** One of the face's weights in a pose. */
  readWeight(pose: Address, weight: number): number {
    return heap.floats[(pose >> 2) + poseIndex(weightPlace(this.nodes.length, weight), "weight")];
  }

  readGlobal(out: mat4, node: number): mat4 {
    return readSlot(out, heap.floats, node, this.globals >> 2);
  }

  /** Applies a model-space matrix to the steered nodes at and below `root`, or to all of them for -1. */
  transformGlobals(root: number, transform: Address): void {
    const { starts, sizes } = this.hierarchy;
    const first = root < 0 ? 0 : this.#steeredBefore[starts[root]];
    const end = this.#steeredBefore[root < 0 ? sizes.length : starts[root] + sizes[root]];
    kernel.transformNodes(this.globals, this.#steered + 4 * first, end - first, transform);
  }

  /** Only for the groups that are in the `layout`, whose first field is their count. */
  #composeLocals(pose: Address): void {
    kernel.composeLocals(this.#locals, pose, heap.words[this.layout >> 2]);
  }

  /** Level by level, so that a product seldom waits for the one before it. */
  #linkNodes(): Link[] {
    const { order, depths } = this.hierarchy;
    const globalOf = (node: number): Address => node < 0 ? IDENTITY : this.globals + node * MATRIX_BYTES;
    return [...order].sort((a, b) => depths[a] - depths[b]).map((node) => ({
      node,
      global: globalOf(node),
      parent: globalOf(this.nodes[node].parent),
      local: this.#locals + this.places[node] * MATRIX_BYTES,
    }));
  }
}
