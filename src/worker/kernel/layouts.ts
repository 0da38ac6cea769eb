import type { PackedClip } from "../model/ready_model.ts";
import { type Arena, heap } from "./arena.ts";
import type { Address } from "./kernel.ts";
import { batchIndex, GROUP_FLOATS, LANES, poseIndex } from "./pose.ts";

/** Words in a `Layout` of assembly/blend.ts. */
const FIELDS = 3;

/** Which parts of a skeleton's poses can differ. They grow as clips are copied in, and nothing else may be changed. */
export class Layouts {
  /** The places whose rotations can differ. */
  readonly turned: Set<number> = new Set();
  /** Every node that can move lies in so many groups. */
  groupCount = 0;
  /** The byte offsets in a pose of the other batches that can. */
  readonly #triples = new Set<number>();
  readonly #tripleList: Address;
  readonly #first: Address;
  readonly #nodeGroups: number;

  /** A pose has the nodes' groups, and then any that hold weights. */
  constructor(arena: Arena, nodeGroups: number, poseGroups: number) {
    const list = this.#tripleList = arena.allocate(2 * poseGroups);
    this.#nodeGroups = nodeGroups;
    this.#first = arena.words(
      Array.from({ length: nodeGroups + 1 }, (_, groups) => [groups, 0, list]).flat(),
    );
  }

  /** For the kernel to work on the rotations of only the first `groups` groups. */
  upTo(groups: number): Address {
    return this.#first + 4 * FIELDS * groups;
  }

  allowClip({ held, bundles }: PackedClip): void {
    for (const index of held.indices) this.allow(index);
    for (const { targets, lanes } of bundles) {
      lanes.forEach((bits, at) => bits && this.allow(targets[Math.floor(at / LANES)] / 4 + at % LANES));
    }
  }

  /** `index` is of any float of a value in a pose. */
  allow(index: number): void {
    const group = Math.floor(index / GROUP_FLOATS), place = group * LANES + index % LANES;
    if (group < this.#nodeGroups) this.groupCount = Math.max(this.groupCount, group + 1);
    if (index < poseIndex(place, "rotation")) this.#allowTriple(4 * batchIndex(place, "translation"));
    else if (index < poseIndex(place, "scale")) this.turned.add(place);
    else this.#allowTriple(4 * batchIndex(place, "scale"));
  }

  #allowTriple(offset: number): void {
    if (this.#triples.has(offset)) return;
    heap.words[(this.#tripleList >> 2) + this.#triples.size] = offset;
    this.#triples.add(offset);
    for (let groups = 0; groups <= this.#nodeGroups; groups++) heap.words[(this.upTo(groups) >> 2) + 1]++;
  }
}
