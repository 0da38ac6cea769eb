import { DynamicDrawUsage, InstancedBufferAttribute } from "three";
import { MEMBER } from "../../protocol/crowd_layout.ts";
import { CULLED, type Sorter } from "./sorter.ts";

/** The members that are drawn at one level of detail: first those in view, and then those who only cast shadows. */
export interface Rank {
  matrices: InstancedBufferAttribute;
  slots: InstancedBufferAttribute;
  colors: InstancedBufferAttribute;
  seen: number;
  count: number;
}

/** Some or all of a crowd's members, as instanced attributes. */
export class Roster {
  readonly ranks: Rank[];
  /** `null` for all. */
  readonly members: Set<number> | null;
  #capacity = 0;
  /** By bin: how many it has, and then where its next goes. */
  readonly #cursors: Int32Array;

  constructor(levels: number, members: Set<number> | null) {
    this.members = members;
    this.ranks = Array.from({ length: levels }, () => createRank(0));
    this.#cursors = new Int32Array(2 * levels);
  }

  /** Whether `fill` will give the ranks new attributes. */
  mustGrow({ poses: { slots } }: Sorter): boolean {
    return (this.members?.size ?? slots.length) > this.#capacity;
  }

  fill(sorter: Sorter): void {
    const { bins, poses: { parcels, slots }, crowd: { drawn } } = sorter,
      { ranks, members } = this,
      cursors = this.#cursors.fill(0);
    if (this.mustGrow(sorter)) {
      this.#capacity = Math.max(members?.size ?? slots.length, 2 * this.#capacity);
      for (const rank of ranks) Object.assign(rank, createRank(this.#capacity));
    }
    for (let member = 0; member < bins.length; member++) {
      if (bins[member] !== CULLED && (!members || members.has(member))) cursors[bins[member]]++;
    }
    ranks.forEach((rank, level) => {
      rank.seen = cursors[2 * level];
      rank.count = rank.seen + cursors[2 * level + 1];
      cursors[2 * level] = 0;
      cursors[2 * level + 1] = rank.seen;
      for (const attribute of rank.count > 0 ? [rank.matrices, rank.slots, rank.colors] : []) {
        attribute.clearUpdateRanges();
        attribute.addUpdateRange(0, rank.count * attribute.itemSize);
        attribute.needsUpdate = true;
      }
    });
    for (let member = 0; member < bins.length; member++) {
      const bin = bins[member];
      if (bin === CULLED || (members && !members.has(member))) continue;
      const rank = ranks[bin >> 1],
        place = cursors[bin]++,
        from = member * MEMBER.length,
        colors = rank.colors.array;
      writeMatrix(rank.matrices.array, 16 * place, drawn, from);
      rank.slots.array[place] = parcels[member].firstSlot + slots[member];
      for (let channel = 0; channel < 3; channel++) {
        colors[3 * place + channel] = drawn[from + MEMBER.color + channel];
      }
    }
  }
}

/** Writes a member's place to a column-major matrix whose other elements are 0. */
export function writeMatrix(
  out: { [index: number]: number },
  at: number,
  drawn: Float64Array,
  from: number,
): void {
  out[at] = out[at + 10] = drawn[from + MEMBER.cosine];
  out[at + 2] = -drawn[from + MEMBER.sine];
  out[at + 8] = drawn[from + MEMBER.sine];
  out[at + 5] = out[at + 15] = 1;
  out[at + 12] = drawn[from + MEMBER.x];
  out[at + 13] = drawn[from + MEMBER.y];
  out[at + 14] = drawn[from + MEMBER.z];
}

function createRank(capacity: number): Rank {
  const attribute = (size: number): InstancedBufferAttribute =>
    new InstancedBufferAttribute(new Float32Array(Math.max(capacity, 1) * size), size).setUsage(
      DynamicDrawUsage,
    );
  return { matrices: attribute(16), slots: attribute(1), colors: attribute(3), seen: 0, count: 0 };
}
