// Notices a worker that has gone silent. One that the browser ends for its memory gives no event.

/** A frame's reply may be this late, once so many frames have asked after it. */
const FRAME_MS = 3000, FRAMES = 5;
/** An import keeps a worker from answering, and so does fetching its script. Either may take these seconds. */
const BUSY_SECONDS = 20;
/** Each worker that is given up on as busy makes the wait for the next this much longer: the device may just be slow. */
const PATIENCE_GROWTH = 3;

/** For the pose worker, which is watched by its frames. */
export class FrameWatchdog {
  #isStarting = true;
  #lateSince = 0;
  #lateFrames = 0;
  #patience = BUSY_SECONDS;

  /** Call it for each new worker. */
  meet(): void {
    this.#isStarting = true;
    this.#lateFrames = 0;
  }

  /** Call it for each reply. */
  heard(): void {
    this.#isStarting = false;
    this.#lateFrames = 0;
  }

  /** Ask it in each frame that finds the last unanswered. Only then is the clock read, which is a slow call. */
  givesUp(): boolean {
    const now = performance.now();
    if (this.#lateFrames++ === 0) this.#lateSince = now;
    const limit = this.#isStarting ? 1000 * this.#patience : FRAME_MS;
    if (this.#lateFrames < FRAMES || now - this.#lateSince <= limit) return false;
    if (this.#isStarting) this.#patience *= PATIENCE_GROWTH;
    return true;
  }
}

export interface Watched {
  /** Sends something that a living worker will answer. */
  ping(): void;
  silent(): void;
}

/** For the import worker, which is asked each second while it has loads. */
export class LoadWatchdog {
  readonly #watched: Watched;
  #timer: ReturnType<typeof setInterval> | undefined;
  /** Counted in ticks and not by the clock, so that a page that was frozen does not blame its worker. */
  #silentSeconds = 0;
  #patience = BUSY_SECONDS;

  constructor(watched: Watched) {
    this.#watched = watched;
  }

  /** Call it for each message from the worker. */
  heard(): void {
    this.#silentSeconds = 0;
  }

  set isLoading(isLoading: boolean) {
    if (isLoading) this.#timer ??= setInterval(() => this.#tick(), 1000);
    else {
      clearInterval(this.#timer);
      this.#timer = undefined;
      this.#silentSeconds = 0;
    }
  }

  #tick(): void {
    if (this.#silentSeconds++ === 0) this.#watched.ping();
    if (this.#silentSeconds <= this.#patience) return;
    this.#patience *= PATIENCE_GROWTH;
    this.#watched.silent();
  }
}
