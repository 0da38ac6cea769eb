import { PLAYHEAD } from "../../protocol/request_layout.ts";
import { BlendWeights } from "./blend_weights.ts";

/** A state on a layer, fading in over those before it. */
export class Playing {
  state = -1;
  /** Seconds from the clip's first key, not wrapped. */
  time = 0.0;
  /** How far `time` moved in this frame. */
  step = 0.0;
  rate = 0.0;
  loop = true;
  elapsed = 0.0;
  fadeSeconds = 0.0;
  readonly sources: BlendWeights = new BlendWeights();

  get weight(): number {
    return this.elapsed < this.fadeSeconds ? this.elapsed / this.fadeSeconds : 1;
  }
}

/** Only a caller that begins long fades far faster than they end can get here. The oldest is then dropped. */
const DEEPEST = 64;

/** What one layer of one instance is playing, oldest first. An interrupted fade goes on under the new one. */
export class FadeStack {
  /** Those from `count` on are spare, kept so that a change of state allocates nothing. */
  readonly entries: Playing[] = [new Playing()];
  count = 1;
  /** The length of the inertial transition to the top entry, in the frame in which it begins. Otherwise 0. */
  inertialSeconds = 0.0;
  /** It plays nothing, and fades nothing out. Most of a hero's layers are so, most of the time. */
  isIdle = true;
  #serial = -1;

  /** Takes up a change of state, as things stood at the last frame. Returns the new entry, if there is one. */
  enter(packet: Float64Array, at: number, { seconds }: { seconds: number }): Playing | null {
    const serial = packet[at + PLAYHEAD.serial] | 0;
    if (serial === this.#serial) return null;
    // An instance that is new to this worker has nothing to fade from.
    const fadeSeconds = this.#serial < 0 ? 0 : packet[at + PLAYHEAD.fadeSeconds];
    this.#serial = serial;
    this.isIdle = false;
    if (this.count === DEEPEST) this.#dropOldest();
    const entry = this.entries[this.count++] ??= new Playing();
    const isInertial = packet[at + PLAYHEAD.inertial] === 1;
    entry.state = packet[at + PLAYHEAD.state] | 0;
    entry.loop = packet[at + PLAYHEAD.loop] === 1;
    entry.time = packet[at + PLAYHEAD.time] - packet[at + PLAYHEAD.rate] * seconds;
    entry.elapsed = 0;
    entry.fadeSeconds = isInertial ? 0 : fadeSeconds;
    this.inertialSeconds = isInertial ? fadeSeconds : 0;
    return entry;
  }

  /** The top entry takes its time from the request. Those under it run on as they last did. */
  advance(packet: Float64Array, at: number, { seconds }: { seconds: number }): void {
    const top = this.entries[this.count - 1];
    top.rate = packet[at + PLAYHEAD.rate];
    top.loop = packet[at + PLAYHEAD.loop] === 1;
    for (let index = 0; index < this.count; index++) {
      const entry = this.entries[index];
      const time = entry === top ? packet[at + PLAYHEAD.time] : entry.time + entry.rate * seconds;
      entry.step = time - entry.time;
      entry.time = time;
      entry.elapsed += seconds;
    }
  }

  /** The oldest of the first `count` entries that still shows. */
  firstShowing(count: number): number {
    let index = count - 1;
    while (index > 0 && this.entries[index].weight < 1) index--;
    return index;
  }

  /** Forgets whatever is wholly covered. */
  settle(): void {
    this.inertialSeconds = 0;
    for (let covered = this.firstShowing(this.count); covered > 0; covered--) this.#dropOldest();
    this.isIdle = this.count === 1 && this.entries[0].state < 0;
  }

  #dropOldest(): void {
    const oldest = this.entries[0];
    for (let index = 1; index < this.count; index++) this.entries[index - 1] = this.entries[index];
    this.entries[--this.count] = oldest;
  }
}
