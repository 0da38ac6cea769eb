// What the worker remembers of its instances from one frame to the next. Thousands of them, each a tree of small
// objects, would miss the cache at every step. So each frame reads one flat tape from end to end, and writes the next.
//
// A tape begins with its frame's packet. That is all that is kept of a steady instance: one with no fade, spring or
// stride under way, whose record alone says what it shows.
import type { Body } from "./body/body.ts";
import type { Offset } from "./inertia.ts";
import type { Storable } from "./storable.ts";

/** An instance's state: numbers, and the two things that few instances have. */
export interface Remembered extends Storable {
  /** The most that `save` can write. */
  readonly mostNumbers: number;
  body: Body | null;
  offset: Offset | null;
  readonly isSteady: boolean;
  /** Whether an instance that was steady at one record still is at the next. */
  staysSteady(last: Float64Array, lastAt: number, packet: Float64Array, at: number): boolean;
  /** Becomes the steady instance that a record describes. */
  assume(packet: Float64Array, at: number): void;
}

class Tape {
  numbers = new Float64Array();
  /** Of `numbers`, how many are the packet, and how many are in use. */
  packetLength = 0;
  length = 0;
  /** The lists below have an item for each of this many instances, in rising order of id. */
  count = 0;
  readonly ids: number[] = [];
  readonly starts: number[] = [];
  readonly bodies: (Body | null)[] = [];
  readonly offsets: (Offset | null)[] = [];

  reserve(count: number): void {
    if (this.length + count <= this.numbers.length) return;
    const grown = new Float64Array(2 * (this.length + count));
    grown.set(this.numbers);
    this.numbers = grown;
  }

  list(id: number, start: number, body: Body | null, offset: Offset | null): void {
    const index = this.count++;
    this.ids[index] = id;
    this.starts[index] = start;
    this.bodies[index] = body;
    this.offsets[index] = offset;
  }
}

/** In each frame, instances must come in rising order of id. One that does not come is forgotten. */
export class Memory {
  #last = new Tape();
  #next = new Tape();
  /** How many of the last tape's instances have been passed. */
  #passed = 0;

  beginFrame(packet: Float64Array): void {
    const next = this.#next;
    next.reserve(packet.length);
    next.numbers.set(packet);
    next.length = next.packetLength = packet.length;
  }

  /** If an instance was steady and still is at its record `at`, keeps it so. It then needs no `recall` or `keep`. */
  carrySteady(id: number, judge: Remembered, at: number): boolean {
    if (!this.#seek(id)) return false;
    const last = this.#last, next = this.#next, start = last.starts[this.#passed];
    if (start >= last.packetLength || !judge.staysSteady(last.numbers, start, next.numbers, at)) return false;
    this.#passed++;
    next.list(id, at, null, null);
    return true;
  }

  /** Gives `into` what was kept of an instance in the last frame, and says whether there was anything. */
  recall(id: number, into: Remembered): boolean {
    if (!this.#seek(id)) return false;
    const last = this.#last, index = this.#passed++, start = last.starts[index];
    if (start < last.packetLength) into.assume(last.numbers, start);
    else into.load(last.numbers, start);
    into.body = last.bodies[index];
    into.offset = last.offsets[index];
    return true;
  }

  /** `at` is the instance's record in this frame's packet. */
  keep(id: number, from: Remembered, at: number): void {
    const next = this.#next;
    if (from.isSteady) return next.list(id, at, null, null);
    next.list(id, next.length, from.body, from.offset);
    next.reserve(from.mostNumbers);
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

  /** Passes the instances before `id`, and says whether it comes next. */
  #seek(id: number): boolean {
    const last = this.#last;
    while (this.#passed < last.count && last.ids[this.#passed] < id) this.#forgetOne();
    return this.#passed < last.count && last.ids[this.#passed] === id;
  }

  #forgetOne(): void {
    const offset = this.#last.offsets[this.#passed++];
    offset?.pool.give(offset);
  }
}
