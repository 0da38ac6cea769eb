// Notices a worker that has gone silent. One that the browser ends for its memory gives no event.

/** A frame's reply may be this late, once so many frames have asked after it. */
const FRAME_MS = 3000, FRAMES = 5;
/** An import keeps a worker from answering, and so does fetching its script. Either may take these seconds. */
const BUSY_SECONDS = 20;
/** Each worker that is given up on as busy makes the wait for the next this much longer: the device may just be slow. */
const PATIENCE_GROWTH = 3;

export interface Watched {
  /** Sends something that a living worker will answer. */
  ping(): void;
  silent(): void;
}

export class Watchdog {
  readonly #watched: Watched;
  #hasHeard = false;
  #lateSince = 0;
  #lateFrames = 0;
  #timer: ReturnType<typeof setInterval> | undefined;
  /** Counted in ticks and not by the clock, so that a page that was frozen does not blame its worker. */
  #silentSeconds = 0;
  #patience = BUSY_SECONDS;

  constructor(watched: Watched) {
    this.#watched = watched;
  }

  /** Call it for each new worker. */
  meet(): void {
    this.heard();
    this.#hasHeard = false;
  }

  /** Call it for each message from the worker. */
  heard(): void {
    this.#hasHeard = true;
    this.#lateFrames = this.#silentSeconds = 0;
  }

  /** While loads are under way there may be no frames to notice by, so the worker is asked each second. */
  set isLoading(isLoading: boolean) {
    if (isLoading) this.#timer ??= setInterval(() => this.#tick(), 1000);
    else {
      clearInterval(this.#timer);
      this.#timer = undefined;
      this.#silentSeconds = this.#lateFrames = 0;
    }
  }

  /** Call it in each frame that finds the last unanswered. Only then is the clock read, which is a slow call. */
  frameIsLate(): void {
    if (this.#timer !== undefined) return;
    const now = performance.now();
    if (this.#lateFrames++ === 0) this.#lateSince = now;
    const limit = this.#hasHeard ? FRAME_MS : 1000 * this.#patience;
    if (this.#lateFrames >= FRAMES && now - this.#lateSince > limit) this.#watched.silent();
  }

  #tick(): void {
    if (this.#silentSeconds++ === 0) this.#watched.ping();
    if (this.#silentSeconds <= this.#patience) return;
    this.#patience *= PATIENCE_GROWTH;
    this.#watched.silent();
  }
}
