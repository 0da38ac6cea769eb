import { type Address, kernel } from "./kernel.ts";

/** Views of the kernel's memory. Any allocation may replace them, so never keep one across an allocation. */
export const heap = {
  floats: new Float32Array(kernel.memory.buffer),
  words: new Uint32Array(kernel.memory.buffer),
  doubles: new Float64Array(kernel.memory.buffer),
  /** Allocated and not yet released. */
  liveBytes: 0,
};

/** Kernel memory with one owner, released all at once. */
export class Arena {
  #blocks: Address[] = [];
  #bytes = 0;

  /** Allocates `count` four-byte values, all zero. */
  allocate(count: number): Address {
    const block = kernel.allocate(count * 4);
    if (heap.floats.buffer !== kernel.memory.buffer) {
      heap.floats = new Float32Array(kernel.memory.buffer);
      heap.words = new Uint32Array(kernel.memory.buffer);
      heap.doubles = new Float64Array(kernel.memory.buffer);
    }
    this.#blocks.push(block);
    this.#bytes += count * 4;
    heap.liveBytes += count * 4;
    return block;
  }

  floats(values: ArrayLike<number>): Address {
    const block = this.allocate(values.length);
    heap.floats.set(values, block >> 2);
    return block;
  }

  words(values: ArrayLike<number>): Address {
    const block = this.allocate(values.length);
    heap.words.set(values, block >> 2);
    return block;
  }

  /** An object of a kernel class whose fields are these doubles, then these floats, then these words. */
  object(
    { doubles = [], floats = [], words }: {
      doubles?: number[];
      floats?: number[];
      words: (number | boolean)[];
    },
  ): Address {
    const block = this.allocate(2 * doubles.length + floats.length + words.length);
    const firstFloat = (block >> 2) + 2 * doubles.length;
    heap.doubles.set(doubles, block >> 3);
    heap.floats.set(floats, firstFloat);
    heap.words.set(words.map(Number), firstFloat + floats.length);
    return block;
  }

  release(): void {
    for (const block of this.#blocks) kernel.release(block);
    heap.liveBytes -= this.#bytes;
    this.#blocks = [];
    this.#bytes = 0;
  }
}
