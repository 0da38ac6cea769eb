// Lays out the steps that `concatenate` in assembly/matrices.ts takes.
import { PALETTE_START, SLOT_FLOATS, writeRows } from "../../protocol/pose_layout.ts";
import { groupBy } from "../group_by.ts";
import type { Palette } from "../model/model.ts";
import { type Arena, heap } from "./arena.ts";
import { type Address, kernel } from "./kernel.ts";

export const MATRIX_BYTES = SLOT_FLOATS * 4;
/** Five fields, padded to whole vectors. An inverse bind matrix follows. */
const FIELD_WORDS = 8;

/** A node's global is `parent` x `local`. */
export interface Link {
  node: number;
  global: Address;
  parent: Address;
  local: Address;
}

export interface Steps {
  first: Address;
  count: number;
}

/**
 * A step for each link, repeated for each further entry that its node has in the `palette`. `scales` are by node:
 * the most that one of its units is in model space.
 */
export function packSteps(arena: Arena, links: Link[], palette?: Palette, scales: number[] = []): Steps {
  const entries = groupBy(palette?.nodes.entries() ?? [], ([, node]) => node);
  const steps = links.flatMap((link) =>
    (entries.get(link.node) ?? [[-1]]).map(([entry]) => ({ link, entry }))
  );
  const first = arena.allocate(steps.length * (FIELD_WORDS + SLOT_FLOATS));
  for (const [index, { link, entry }] of steps.entries()) {
    const at = (first >> 2) + index * (FIELD_WORDS + SLOT_FLOATS);
    heap.words.set([link.global, link.parent, link.local], at);
    if (!palette || entry < 0) continue;
    const reach = palette.reaches[entry];
    heap.words[at + 3] = (PALETTE_START + entry) * MATRIX_BYTES;
    heap.floats[at + 4] = reach < 0 ? -Infinity : reach * scales[link.node];
    writeRows(heap.floats, at + FIELD_WORDS, palette.inverseBinds.subarray(entry * 16));
  }
  return { first, count: steps.length };
}

export function concatenate(block: Address, { first, count }: Steps): void {
  kernel.concatenate(block, first, count);
}
