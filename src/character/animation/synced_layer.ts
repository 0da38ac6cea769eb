import type { Playhead } from "../../runtime/playhead.ts";

/** Seconds from the end of the rules' last step: to the frame being drawn, and to the one being asked for. */
export interface Ahead {
  now: number;
  next: number;
}

/** Keeps one layer in step with one of the rules' state machines. */
export class SyncedLayer {
  #serial = 0;

  constructor(readonly playhead: Playhead) {}

  /** Enters `state` if it is new, or if `serial` says that it has been entered again. */
  enter(state: string | null, serial = 0): void {
    if (state !== this.playhead.state || serial !== this.#serial) this.playhead.play(state);
    this.#serial = serial;
  }

  /** Has the coming update bring the clip to exactly the time that the rules will have. */
  follow(clipSeconds: (ahead: number) => number, { now, next }: Ahead): void {
    this.playhead.seek(clipSeconds(now));
    if (next > now) this.playhead.speed = (clipSeconds(next) - this.playhead.time) / (next - now);
  }
}
