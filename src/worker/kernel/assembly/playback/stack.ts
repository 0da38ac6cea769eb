// What one layer of one instance is playing. An interrupted fade goes on under the new one.
import { bytesOf, endOf } from "../parts";
import { Springs } from "../spring";
import { Layer, State } from "./graph";
import { Pool } from "./pool";
import { Playhead } from "./record";

/** Only a caller that begins long fades far faster than they end can get here. The oldest is then dropped. */
const DEEPEST = 64;

export function entryBytes(mostSources: usize): usize {
  return bytesOf<Entry>() + (mostSources + 3) / 4 * offsetof<Springs>();
}

/** A state on a layer, fading in over those under it. The weights of its sources follow it. */
@unmanaged
export class Entry {
  under: Entry | null;
  /** `null` plays nothing. */
  state: State | null;
  /** Seconds from the clip's first key, not wrapped. */
  time: f64;
  rate: f64;
  elapsed: f64;
  fadeSeconds: f64;
  /** How far `time` moved in this frame. */
  step: f32;
  loop: bool;

  get weight(): f32 {
    return this.elapsed < this.fadeSeconds ? <f32> (this.elapsed / this.fadeSeconds) : 1;
  }

  /** The next entry down, if any of that shows. */
  get showingUnder(): Entry | null {
    return this.elapsed < this.fadeSeconds ? this.under : null;
  }

  /** Those of four of its sources. */
  springs(first: usize): Springs {
    return changetype<Springs>(endOf(this) + first / 4 * offsetof<Springs>());
  }

  weightOf(source: usize): f32 {
    return load<f32>(changetype<usize>(this.springs(source)) + 4 * (source % 4));
  }

  dropUnder(spares: Pool): void {
    for (let entry = this.under; entry;) {
      const next = entry.under;
      spares.give(changetype<usize>(entry));
      entry = next;
    }
    this.under = null;
  }
}

/** Its top entry follows it, so that an instance that is not fading lies all in one place. */
@unmanaged
export class Stack {
  private serial: f64;
  /** The length of the inertial transition to the top entry, in the frame in which it begins. Otherwise 0. */
  inertialSeconds: f64;

  get top(): Entry {
    return changetype<Entry>(endOf(this));
  }

  /** Takes up a change of state, as things stood `seconds` ago, and says whether there was one. */
  enter(playhead: Playhead, layer: Layer, seconds: f64, spares: Pool, isNew: bool): bool {
    if (playhead.serial === this.serial && !isNew) return false;
    const top = this.top, isInertial = playhead.inertial === 1;
    // An instance that is new to this worker has nothing to fade from.
    if (!isNew) this.push(layer, spares);
    const fadeSeconds = isNew ? 0 : playhead.fadeSeconds;
    this.serial = playhead.serial;
    this.inertialSeconds = isInertial ? fadeSeconds : 0;
    top.state = layer.state(<i32> playhead.state);
    top.loop = playhead.loop === 1;
    top.time = playhead.time - playhead.rate * seconds;
    top.elapsed = 0;
    top.fadeSeconds = isInertial ? 0 : fadeSeconds;
    return true;
  }

  /** The top entry takes its time from the request. Those under it run on as they last did. */
  advance(playhead: Playhead, seconds: f64): void {
    const top = this.top;
    top.rate = playhead.rate;
    top.loop = playhead.loop === 1;
    for (let entry: Entry | null = top; entry; entry = entry!.under) {
      const time = entry === top ? playhead.time : entry.time + entry.rate * seconds;
      entry.step = <f32> (time - entry.time);
      entry.time = time;
      entry.elapsed += seconds;
    }
  }

  /** Forgets whatever is wholly covered. */
  settle(spares: Pool): void {
    this.inertialSeconds = 0;
    let lowest = this.top;
    for (let under = lowest.showingUnder; under; under = under!.showingUnder) lowest = under;
    lowest.dropUnder(spares);
  }

  private push(layer: Layer, spares: Pool): void {
    const top = this.top, copy = spares.take();
    memory.copy(copy, changetype<usize>(top), entryBytes(layer.mostSources));
    top.under = changetype<Entry>(copy);
    let depth = 1;
    for (let entry = top.under; entry; entry = entry!.under) {
      if (++depth === DEEPEST) entry.dropUnder(spares);
    }
  }
}
