// What the worker remembers of its instances from one frame to the next. Thousands of them, each a tree of small
// objects, would miss the cache at every step. So each frame reads one flat tape from end to end, and writes the next.
import type { Body } from "./body/body.ts";
import type { Offset } from "./inertia.ts";
import type { Storable } from "./storable.ts";

/** An instance's state: numbers, and the two things that few instances have. */
export interface Remembered extends Storable {
  /** The most that `save` can write. */
  readonly mostNumbers: number;
  body: Body | null;
  offset: Offset | null;
}

class Tape {
  numbers = new Float64Array();
  /** Of `numbers`, how many are in use. */
  length = 0;
  /** The lists below have an item for each of this many instances, in rising order of id. */
  count = 0;
  readonly ids: number[] = [];
  readonly starts: number[] = [];
  readonly bodies: (Body | null)[] = [];
  readonly offsets: (Offset | null)[] = [];
}

/** In each frame, instances must come in rising order of id. One that does not come is forgotten. */
export class Memory {
  #last = new Tape();
  #next = new Tape();
  /** How many of the last tape's instances have been passed. */
  #passed = 0;

  /** Gives `into` what was kept of an instance in the last frame, and says whether there was anything. */
  recall(id: number, into: Remembered): boolean {
    const last = this.#last;
    while (this.#passed < last.count && last.ids[this.#passed] < id) this.#forgetOne();
    if (this.#passed === last.count || last.ids[this.#passed] !== id) return false;
    const index = this.#passed++;
    into.load(last.numbers, last.starts[index]);
    into.body = last.bodies[index];
    into.offset = last.offsets[index];
    return true;
  }

  keep(id: number, from: Remembered): void {
    const next = this.#next, index = next.count++;
    if (next.length + from.mostNumbers > next.numbers.length) {
      const grown = new Float64Array(2 * (next.length + from.mostNumbers));
      grown.set(next.numbers);
      next.numbers = grown;
    }
    next.ids[index] = id;
    next.starts[index] = next.length;
    next.bodies[index] = from.body;
    next.offsets[index] = from.offset;
    next.length = from.save(next.numbers, next.length);
  }

  endFrame(): void {
    const spent = this.#last;
    while (this.#passed < spent.count) this.#forgetOne();
    // A body would keep its whole model alive after it is unloaded.
    spent.bodies.fill(null);
    spent.offsets.fill(null);
    spent.length = spent.count = this.#passed = 0;
    this.#last = this.#next;
    this.#next = spent;
  }

  #forgetOne(): void {
    const offset = this.#last.offsets[this.#passed++];
    offset?.pool.give(offset);
  }
}
