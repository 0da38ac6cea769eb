import type { mat4 } from "gl-matrix";
import { readSlot, SLOT_FLOATS, writeRows } from "../../protocol/pose_layout.ts";
import type { Clip, Model } from "../import/model.ts";
import { Arena, heap } from "./arena.ts";
import { findConstants } from "./fold_constants.ts";
import { type Hierarchy, orderNodes } from "./hierarchy.ts";
import { type Address, kernel } from "./kernel.ts";
import { firstValue, packBundles } from "./pack_clip.ts";
import { GROUP_FLOATS, LANES, PATHS, poseIndex, writeLocal } from "./pose.ts";
import { greatestScales } from "./scales.ts";

export const MATRIX_BYTES = SLOT_FLOATS * 4;

/** Bounds hold only for the `clips` that are given. */
export type Posable = Pick<Model, "nodes" | "palette"> & Partial<Pick<Model, "clips">>;

export interface PackedClip {
  /** The rest pose, with the clip's constant tracks applied. */
  base: Address;
  bundles: Address;
  count: number;
}

/** A model's nodes, palette and clips in the kernel's memory. Every instance of the model shares one. */
export class Skeleton {
  readonly arena: Arena = new Arena();
  readonly hierarchy: Hierarchy;
  readonly groupCount: number;
  /** Which parts of a pose can differ, as assembly/blend.ts has it. It grows as clips are packed. */
  readonly layout: Address;
  readonly rest: Address;
  /** Every node's model-space matrix, as `computeGlobals` last left them. */
  readonly globals: Address;
  /** The steered nodes in depth-first order, and for each place in the whole order, how many of them come before it. */
  readonly #steered: Address;
  readonly #steeredBefore: number[] = [0];
  readonly #links: Address;
  readonly #linkCount: number;
  readonly #steeredLinkCount: number;
  readonly #paletteNodes: Address;
  readonly #inverseBinds: Address;
  readonly #spheres: Address;
  readonly #sphereCount: number;
  readonly #triples = new Set<number>();
  readonly #clips = new Map<Clip, PackedClip>();

  /** `steered` are the nodes whose globals may be changed by `transformGlobals`. All others follow them afterwards. */
  constructor(readonly model: Posable, steered: readonly number[] = []) {
    const { nodes, palette, clips = [] } = model;
    this.hierarchy = orderNodes(nodes);
    this.groupCount = Math.ceil(nodes.length / LANES);
    this.globals = this.arena.allocate(this.groupCount * LANES * SLOT_FLOATS);
    this.layout = this.arena.words([this.groupCount, 0, this.arena.allocate(2 * this.groupCount)]);
    this.rest = this.createDifference();
    for (let node = 0; node < this.groupCount * LANES; node++) {
      for (const path of PATHS) {
        writeLocal(this.rest, node, path, Float64Array.from(nodes[Math.min(node, nodes.length - 1)][path]));
      }
    }

    const { order, depths } = this.hierarchy;
    const isSteered = new Uint8Array(nodes.length);
    for (const tip of steered) {
      for (let node = tip; node >= 0 && !isSteered[node]; node = nodes[node].parent) isSteered[node] = 1;
    }
    this.#steered = this.listNodes(order.filter((node) => isSteered[node]));
    for (const node of order) this.#steeredBefore.push(this.#steeredBefore.at(-1)! + isSteered[node]);
    // Level by level, a product seldom waits for the one before it.
    const children = [...order].filter((node) => depths[node] > 0)
      .sort((a, b) => isSteered[b] - isSteered[a] || depths[a] - depths[b]);
    this.#steeredLinkCount = children.filter((node) => isSteered[node]).length;
    this.#links = this.listNodes(children.flatMap((node) => [node, nodes[node].parent]));
    this.#linkCount = children.length;

    this.#paletteNodes = this.listNodes(palette.nodes);
    this.#inverseBinds = this.arena.allocate(palette.nodes.length * SLOT_FLOATS);
    this.#spheres = this.arena.allocate(palette.nodes.length * 2);
    this.#sphereCount = 0;
    const scales = greatestScales(nodes, order, clips).global;
    for (const [entry, node] of palette.nodes.entries()) {
      const inverseBind = palette.inverseBinds.subarray(entry * 16);
      writeRows(heap.floats, (this.#inverseBinds >> 2) + entry * SLOT_FLOATS, inverseBind);
      if (palette.reaches[entry] < 0) continue;
      const sphere = (this.#spheres >> 2) + 2 * this.#sphereCount++;
      heap.words[sphere] = node * MATRIX_BYTES;
      heap.floats[sphere + 1] = palette.reaches[entry] * scales[node];
    }
  }

  /** It starts at rest, and whatever no clip changes stays so. */
  createPose(): Address {
    const pose = this.createDifference();
    heap.floats.copyWithin(pose >> 2, this.rest >> 2, (this.rest >> 2) + this.groupCount * GROUP_FLOATS);
    return pose;
  }

  /** A pose in which whatever no clip changes is zero, for keeping a difference while more clips may be packed. */
  createDifference(): Address {
    return this.arena.allocate(this.groupCount * GROUP_FLOATS);
  }

  /** A list of nodes as the kernel takes them. */
  listNodes(nodes: Iterable<number>): Address {
    return this.arena.words(Array.from(nodes, (node) => node * MATRIX_BYTES));
  }

  /** Clips are packed when first wanted, so that a file's unused ones cost nothing. */
  pack(clip: Clip): PackedClip {
    let packed = this.#clips.get(clip);
    if (packed) return packed;
    const constants = findConstants(this.model, this.hierarchy, clip);
    const base = this.createPose();
    for (const channel of clip.channels) {
      const { node, path } = channel;
      if (constants.get(channel) === "rest") continue;
      if (constants.has(channel)) writeLocal(base, node, path, firstValue(channel));
      if (path !== "rotation") this.#includeTriple(4 * poseIndex(node - node % LANES, path));
    }
    const moving = clip.channels.filter((channel) => !constants.has(channel));
    packed = { base, ...packBundles(this.arena, base, moving) };
    this.#clips.set(clip, packed);
    return packed;
  }

  /** `time` is on the file's own axis. */
  sample(out: Address, clip: PackedClip, time: number): void {
    kernel.sample(out, clip.base, this.layout, clip.bundles, clip.count, time);
  }

  computeGlobals(pose: Address): void {
    kernel.composeLocals(this.globals, pose, this.groupCount);
    kernel.concatenate(this.globals, this.#links, this.#linkCount);
  }

  /** Computes the globals of the steered nodes alone, until `finishGlobals`. Fingers are then carried only once. */
  beginGlobals(pose: Address): void {
    kernel.composeLocals(this.globals, pose, this.groupCount);
    kernel.concatenate(this.globals, this.#links, this.#steeredLinkCount);
  }

  finishGlobals(): void {
    const done = this.#steeredLinkCount;
    kernel.concatenate(this.globals, this.#links + 8 * done, this.#linkCount - done);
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

  writePalette(out: Address): void {
    kernel.skin(out, this.globals, this.#paletteNodes, this.#inverseBinds, this.model.palette.nodes.length);
  }

  writeBounds(out: Address): void {
    kernel.bound(out, this.globals, this.#spheres, this.#sphereCount);
  }

  #includeTriple(offset: number): void {
    if (this.#triples.has(offset)) return;
    const fields = this.layout >> 2;
    heap.words[(heap.words[fields + 2] >> 2) + this.#triples.size] = offset;
    heap.words[fields + 1] = this.#triples.add(offset).size;
  }
}
