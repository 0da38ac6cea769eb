import { SLOT_FLOATS } from "../../../protocol/pose_layout.ts";
import { heap } from "../../kernel/arena.ts";
import { type Address, kernel } from "../../kernel/kernel.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { concatenate, MATRIX_BYTES, packSteps, type Steps } from "../../kernel/steps.ts";
import type { PackedSkeleton } from "../../model/ready_model.ts";

/** Moves a few nodes of a finished block, so that an instance that has nothing to move takes no step for them. */
export class Reskin {
  readonly #globals: Address;
  readonly #nodes: Address;
  readonly #count: number;
  /** A node has a step for each skin that it is in, so each must start from a copy. */
  readonly #copies: Address;
  readonly #steps: Steps;
  readonly #movesFlesh: boolean;

  /** `transformOf` says where the model-space matrix that moves a node will be. */
  constructor(
    skeleton: Skeleton,
    { palette, scales }: PackedSkeleton,
    nodes: readonly number[],
    transformOf: (node: number) => Address,
  ) {
    const { arena, globals } = skeleton, moved = new Set(nodes);
    this.#globals = globals;
    this.#nodes = skeleton.listNodes(nodes);
    this.#count = nodes.length;
    this.#copies = arena.allocate(nodes.length * SLOT_FLOATS);
    const links = nodes.map((node, index) => ({
      node,
      global: globals + node * MATRIX_BYTES,
      parent: transformOf(node),
      local: this.#copies + index * MATRIX_BYTES,
    }));
    this.#steps = packSteps(arena, links, palette, scales);
    this.#movesFlesh = palette.nodes.some((node, entry) => moved.has(node) && palette.reaches[entry] >= 0);
  }

  /** Writes their globals and skin matrices, and grows the bounds to hold them. */
  apply(block: Address): void {
    const { floats } = heap, at = block >> 2;
    const left = floats[at], bottom = floats[at + 1], back = floats[at + 2];
    const right = floats[at + 4], top = floats[at + 5], front = floats[at + 6];
    kernel.gather(this.#copies, this.#globals, this.#nodes, this.#count);
    concatenate(block, this.#steps);
    this.#widen(at, left, right);
    this.#widen(at + 1, bottom, top);
    this.#widen(at + 2, back, front);
  }

  #widen(at: number, least: number, greatest: number): void {
    const { floats } = heap;
    if (!this.#movesFlesh || least < floats[at]) floats[at] = least;
    if (!this.#movesFlesh || greatest > floats[at + 4]) floats[at + 4] = greatest;
  }
}
