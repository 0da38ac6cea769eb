// What the worker remembers of its instances from one frame to the next. Thousands of them, each a tree of small
// objects, would miss the cache at every step. So each frame reads one flat tape from end to end, and writes the next.
// docs/architecture.md has the measurement.
import type { Body } from "./body/body.ts";
import type { Offset } from "./inertia.ts";
import type { Playback } from "./playback.ts";
import type { PosableModel } from "./posable_model.ts";
import { Tape } from "./tape.ts";

/** What one frame left. The lists have an item for each of `count` instances, in rising order of id. */
class Kept {
  readonly tape = new Tape();
  count = 0;
  readonly ids: number[] = [];
  /** Where each begins on the tape. */
  readonly starts: number[] = [];
  readonly bodies: (Body | null)[] = [];
  readonly offsets: (Offset | null)[] = [];
}

/** In each frame, instances must come in rising order of id. One that does not come is forgotten. */
export class InstanceMemory {
  #last = new Kept();
  #next = new Kept();
  /** How many of the last frame's instances have been passed. */
  #passed = 0;

  /** Gives `into` what was kept of an instance in the last frame, and says whether there was anything. */
  recall(id: number, into: Playback): boolean {
    const last = this.#last;
    while (this.#passed < last.count && last.ids[this.#passed] < id) this.#forgetOne();
    if (this.#passed === last.count || last.ids[this.#passed] !== id) return false;
    const index = this.#passed++;
    last.tape.at = last.starts[index];
    into.exchange(last.tape);
    into.body = last.bodies[index];
    into.offset = last.offsets[index];
    return true;
  }

  keep(id: number, from: Playback): void {
    const next = this.#next, index = next.count++;
    next.ids[index] = id;
    next.starts[index] = next.tape.at;
    next.bodies[index] = from.body;
    next.offsets[index] = from.offset;
    from.exchange(next.tape);
  }

  endFrame(): void {
    const spent = this.#last;
    while (this.#passed < spent.count) this.#forgetOne();
    spent.bodies.fill(null);
    spent.offsets.fill(null);
    spent.tape.at = spent.count = this.#passed = 0;
    this.#last = this.#next;
    this.#next = spent;
    this.#last.tape.isWriting = false;
    this.#next.tape.isWriting = true;
  }

  /** A body or an offset would keep its whole model alive until the next frame, which may never come. */
  forgetModel({ skeleton }: PosableModel): void {
    const { bodies, offsets, count } = this.#last;
    for (let index = 0; index < count; index++) {
      if (bodies[index]?.model.skeleton === skeleton) bodies[index] = null;
      if (offsets[index]?.pool.skeleton === skeleton) offsets[index] = null;
    }
  }

  #forgetOne(): void {
    const offset = this.#last.offsets[this.#passed++];
    offset?.pool.give(offset);
  }
}
