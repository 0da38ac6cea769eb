import type { mat4 } from "gl-matrix";
import { readSlot, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import type { Hierarchy } from "../model/hierarchy.ts";
import type { ModelNode } from "../model/model.ts";
import type { PackedClip, PackedSkeleton } from "../model/ready_model.ts";
import { Arena, heap } from "./arena.ts";
import { type Address, kernel } from "./kernel.ts";
import { Layouts } from "./layouts.ts";
import { GROUP_FLOATS, LANES, poseIndex, weightPlace, zeroPose } from "./pose.ts";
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
  readonly layouts: Layouts;
  readonly rest: Address;
  /** By node: its model-space matrix, as the last block left it. */
  readonly globals: Address;
  /** By place. Those of the groups that do not move stay at rest. */
  readonly #locals: Address;
  /** The steered nodes in depth-first order, and for each point in the whole order, how many of them come before it. */
  readonly #steered: Address;
  readonly #steeredBefore: number[] = [0];
  readonly #steps: Record<"whole" | "beforeSteering" | "afterSteering", Steps>;

  /** `steered` are the nodes whose globals a body may change. All others follow them afterwards. */
  constructor(
    { nodes, palette, hierarchy, places, scales, rest }: PackedSkeleton,
    steered: readonly number[] = [],
  ) {
    const { order } = this.hierarchy = hierarchy;
    this.nodes = nodes;
    this.places = places;
    this.groupCount = rest.length / GROUP_FLOATS;
    this.layouts = new Layouts(this.arena, Math.ceil(nodes.length / LANES), this.groupCount);
    this.rest = this.arena.floats(rest);
    this.globals = this.arena.allocate(nodes.length * SLOT_FLOATS);
    this.#locals = this.createLocals();

    const isSteered = new Uint8Array(nodes.length);
    for (const tip of steered) {
      for (let node = tip; node >= 0 && !isSteered[node]; node = nodes[node].parent) isSteered[node] = 1;
    }
    this.#steered = this.listNodes(order.filter((node) => isSteered[node]));
    for (const node of order) this.#steeredBefore.push(this.#steeredBefore.at(-1)! + isSteered[node]);

    const links = this.linkNodes(this.#locals);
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
  createDifference(owner: Arena): Address {
    return owner.floats(zeroPose(this.groupCount));
  }

  /** Room for the local matrices, by place. They start at rest. */
  createLocals(): Address {
    const groups = Math.ceil(this.nodes.length / LANES),
      locals = this.arena.allocate(groups * LANES * SLOT_FLOATS);
    kernel.composeLocals(locals, this.rest, groups);
    return locals;
  }

  /** A list of nodes as the kernel takes them. */
  listNodes(nodes: Iterable<number>, owner: Arena = this.arena): Address {
    return owner.words(Array.from(nodes, (node) => node * MATRIX_BYTES));
  }

  /** It can add to the `layouts`, so it must be done before an evaluation and not in the middle of one. */
  copyIn(clip: PackedClip, owner: Arena = this.arena): KernelClip {
    const { held, timelines, bundles } = clip, base = this.createPose(owner);
    held.indices.forEach((index, at) => heap.floats[(base >> 2) + index] = held.values[at]);
    this.layouts.allowClip(clip);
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
    kernel.sample(out, clip.base, this.layouts.upTo(this.layouts.groupCount), clip.bundles, clip.count, time);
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

  /** A `Bone` of assembly/body/bone.ts: a steered node with those below it, or for -1 all of them. */
  createBone(node: number): Address {
    const { starts, sizes } = this.hierarchy, { globals } = this;
    const first = node < 0 ? 0 : this.#steeredBefore[starts[node]];
    const end = this.#steeredBefore[node < 0 ? sizes.length : starts[node] + sizes[node]];
    const global = node < 0 ? IDENTITY : globals + node * MATRIX_BYTES;
    return this.arena.words([global, globals, this.#steered + 4 * first, end - first]);
  }

  #composeLocals(pose: Address): void {
    kernel.composeLocals(this.#locals, pose, this.layouts.groupCount);
  }

  /** Level by level, so that a product seldom waits for the one before it. */
  linkNodes(locals: Address): Link[] {
    const { order, depths } = this.hierarchy;
    const globalOf = (node: number): Address => node < 0 ? IDENTITY : this.globals + node * MATRIX_BYTES;
    return [...order].sort((a, b) => depths[a] - depths[b]).map((node) => ({
      node,
      global: globalOf(node),
      parent: globalOf(this.nodes[node].parent),
      local: locals + this.places[node] * MATRIX_BYTES,
    }));
  }
}
