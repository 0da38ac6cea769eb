import { type Arena, heap } from "../kernel/arena.ts";
import { type Address, kernel } from "../kernel/kernel.ts";

/** A `Pool` of kernel/assembly/playback/pool.ts, whose first field is its count. */
export class Pool {
  readonly address: Address;
  readonly #create: () => Address;

  constructor(owner: Arena, create: () => Address) {
    this.address = owner.allocate(2);
    this.#create = create;
  }

  fillTo(count: number): void {
    while (heap.words[this.address >> 2] < count) kernel.giveToPool(this.address, this.#create());
  }
}
