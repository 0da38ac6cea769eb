// Chooses a step of quality from frame times. It has no clock and no GL.

export interface Pace {
  readonly firstStep: number;
  /** Frames that take longer than this call for a cheaper step. */
  readonly slowMs: number;
  /** Frames that take less may leave room for a dearer one. Under vsync only trying it can tell. */
  readonly fastMs: number;
  /** Drawing competes with everything else for the processor, so less of it always helps. */
  readonly sharesProcessor: boolean;
}

/** A verdict is the median of at least this many frames and this much time, so that hitches do not count. */
const WINDOW_FRAMES = 7;
const WINDOW_MS = 700;
/** Frames must be fast for this long before a dearer step is tried. */
const FIRST_PATIENCE_MS = 4000;
/** Each time that a step proves too slow, the wait before it is tried again grows by this factor. */
const BACK_OFF = 8;
/** The cheapest step must bring frames down to this share of their time, or drawing was not the cause. */
const WORTHWHILE = 0.85;
/** Where drawing is not the cause, frames may be this much slower again before they count as slow. */
const TOLERATED = 1.25;

export class Governor {
  /** From 0, the cheapest. */
  step: number;
  readonly #pace: Pace;
  readonly #patienceMs: number[];
  readonly #window: number[] = [];
  #windowMs = 0;
  #fastForMs = 0;
  #slowMs: number;
  /** Where an unbroken run of steps down began. */
  #descent: { step: number; frameMs: number } | null = null;

  constructor(stepCount: number, pace: Pace) {
    this.step = pace.firstStep;
    this.#pace = pace;
    this.#slowMs = pace.slowMs;
    this.#patienceMs = new Array(stepCount).fill(FIRST_PATIENCE_MS);
  }

  /** Takes the time from the last frame to this one. */
  record(frameMs: number): void {
    this.#window.push(frameMs);
    this.#windowMs += frameMs;
    const frames = this.#window.length;
    if (frames < WINDOW_FRAMES || this.#windowMs < WINDOW_MS) return;
    const median = this.#window.sort((a, b) => a - b)[frames >> 1];
    this.#window.length = this.#windowMs = 0;
    if (median > this.#slowMs) this.#whenSlow(median);
    else this.#whenSteady(median, median * frames);
  }

  #whenSlow(frameMs: number): void {
    this.#fastForMs = 0;
    const descent = this.#descent ??= { step: this.step, frameMs };
    if (this.step > 0) {
      this.#patienceMs[this.step--] *= BACK_OFF;
      return;
    }
    this.#descent = null;
    if (this.#pace.sharesProcessor || descent.step === 0 || frameMs < descent.frameMs * WORTHWHILE) return;
    // A 30 Hz screen or a busy processor sets the pace, so a worse picture buys nothing.
    this.step = descent.step;
    this.#slowMs = descent.frameMs * TOLERATED;
  }

  #whenSteady(frameMs: number, elapsedMs: number): void {
    this.#descent = null;
    if (frameMs <= this.#pace.slowMs) this.#slowMs = this.#pace.slowMs;
    this.#fastForMs = frameMs <= this.#pace.fastMs ? this.#fastForMs + elapsedMs : 0;
    if (this.#fastForMs < (this.#patienceMs[this.step + 1] ?? Infinity)) return;
    this.step++;
    this.#fastForMs = 0;
  }
}
