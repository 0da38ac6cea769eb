// Chooses a step of quality from frame times. It has no clock and no GL.
//
// Under vsync a frame's time does not show how much room it left, so the only way up is a trial of the next step.
// A step that has just been lost is tried often, since slowdowns pass. One that has never held is tried seldom.

export interface Pace {
  readonly firstStep: number;
  /** Frames that take longer than this call for a cheaper step. */
  readonly slowMs: number;
  /** Frames that take less may leave room for a dearer one. */
  readonly fastMs: number;
  /** Drawing competes with everything else for the processor, so less of it always helps. */
  readonly sharesProcessor: boolean;
}

/** A verdict is the median of at least this many frames and this much time, so that hitches do not count. */
const WINDOW_FRAMES = 7;
const WINDOW_MS = 700;
/** A trial is given up after this many slow frames in a row, before it is much noticed. */
const TRIAL_FRAMES = 4;
/** A step has held once it has run well for this long. */
const HOLD_MS = 2000;
/** The wait between trials of a step that has been lost. With the climb after it, that is under 15 s. */
const RETRY_MS = 6000;
/** A slowdown that outlasts this is the machine's new pace. */
const MEMORY_MS = 60_000;
/** The wait before any other step is tried, by the number of trials that it has failed. */
const PATIENCE_MS = [3000, 9000, 90_000, 600_000];
/** Times within this factor of each other are the same pace. */
const SAME_PACE = 1.15;
/** A scene with no more than this share of the triangles is a lighter one. */
const LIGHTER = 0.6;

interface Load {
  frameMs: number;
  triangles: number;
}

export class Governor {
  /** From 0, the cheapest. */
  step: number;
  readonly #pace: Pace;
  readonly #window: number[] = [];
  #windowMs = 0;
  #slowFrames = 0;
  /** How long this step has run well, and how much of that it has been fast without a break. */
  #steadyMs = 0;
  #fastMs = 0;
  /** The dearest step that has held, and the time since it last ran well. */
  #home = 0;
  #awayMs = 0;
  /** By step, the trials that it has failed. */
  readonly #failures: number[];
  /** How the step below was running, if this one is on trial. */
  #trial: Load | null = null;
  /** The same, for the last trial that failed. */
  #beforeFailure: Load | null = null;
  /** Where an unbroken run of steps down began. */
  #descent: { step: number; frameMs: number } | null = null;
  /** The frame time that something other than drawing imposes, such as a 30 Hz cap. Otherwise 0. */
  #imposedMs = 0;

  constructor(stepCount: number, pace: Pace) {
    this.step = pace.firstStep;
    this.#pace = pace;
    this.#failures = new Array(stepCount).fill(0);
  }

  /** Takes the time from the last frame to this one, and the triangles that it drew. */
  record(frameMs: number, triangles = 0): void {
    const slowMs = Math.max(this.#pace.slowMs, this.#imposedMs * SAME_PACE);
    this.#slowFrames = frameMs > slowMs ? this.#slowFrames + 1 : 0;
    if (this.#trial && this.#slowFrames >= TRIAL_FRAMES) return this.#whenSlow(frameMs);

    this.#window.push(frameMs);
    this.#windowMs += frameMs;
    const frames = this.#window.length;
    if (frames < WINDOW_FRAMES || this.#windowMs < WINDOW_MS) return;
    const median = this.#window.sort((a, b) => a - b)[frames >> 1];
    this.#window.length = this.#windowMs = 0;
    if (median > slowMs) this.#whenSlow(median);
    else this.#whenSteady({ frameMs: median, triangles }, median * frames);
  }

  #moveTo(step: number, trial: Load | null = null): void {
    this.step = step;
    this.#trial = trial;
    this.#window.length =
      this.#windowMs =
      this.#slowFrames =
      this.#steadyMs =
      this.#fastMs =
        0;
  }

  #whenSlow(frameMs: number): void {
    if (this.#trial) {
      this.#failures[this.step]++;
      this.#beforeFailure = this.#trial;
    }
    const descent = this.#descent ??= { step: this.step, frameMs };
    if (this.step > 0) return this.#moveTo(this.step - 1);
    this.#descent = null;
    if (this.#pace.sharesProcessor) return;
    // Even the cheapest step is slow, so this is the best pace to be had. Any step that keeps it is free.
    this.#imposedMs = frameMs;
    this.#forgetFailures();
    this.#moveTo(frameMs * SAME_PACE > descent.frameMs ? descent.step : 0);
  }

  #whenSteady(load: Load, elapsedMs: number): void {
    this.#descent = null;
    this.#noticeRelief(load);
    this.#steadyMs += elapsedMs;
    const isFast = this.#imposedMs > 0 || load.frameMs <= this.#pace.fastMs;
    this.#fastMs = isFast ? this.#fastMs + elapsedMs : 0;
    if (this.#steadyMs >= HOLD_MS) this.#trial = null;
    this.#rememberHome(elapsedMs);
    if (this.#isTimeToClimb()) this.#moveTo(this.step + 1, load);
  }

  /** Quicker frames or a lighter scene mean that what failed before may work now. */
  #noticeRelief({ frameMs, triangles }: Load): void {
    if (frameMs * SAME_PACE < this.#imposedMs) {
      this.#imposedMs = frameMs > this.#pace.slowMs ? frameMs : 0;
      this.#forgetFailures();
    }
    const before = this.#beforeFailure;
    if (before && (frameMs * SAME_PACE ** 2 < before.frameMs || triangles < before.triangles * LIGHTER)) {
      this.#forgetFailures();
    }
  }

  #forgetFailures(): void {
    this.#failures.fill(0, 0, this.#imposedMs > 0 ? this.#ceiling + 1 : undefined);
    this.#beforeFailure = null;
  }

  /** Only the true pace counts: what holds at 30 frames a second may not at 60. */
  #rememberHome(elapsedMs: number): void {
    if (this.#imposedMs > 0) return;
    this.#awayMs += elapsedMs;
    if (this.#trial || this.#steadyMs < HOLD_MS) return;
    if (this.step < this.#home && this.#awayMs < MEMORY_MS) return;
    this.#home = this.step;
    this.#awayMs = 0;
    this.#failures.fill(0, 0, this.step + 1);
  }

  /** Under an imposed pace, a step too dear for the true one would hide that the cap has been lifted. */
  get #ceiling(): number {
    return this.#imposedMs > 0 ? this.#home || this.#pace.firstStep : this.#failures.length - 1;
  }

  #isTimeToClimb(): boolean {
    const next = this.step + 1;
    if (next > this.#ceiling) return false;
    const failures = this.#failures[next];
    // One good trial leads straight to the next.
    if (next <= this.#home && !this.#imposedMs) return this.#trial !== null || this.#steadyMs >= RETRY_MS;
    if (this.#trial && failures === 0) return this.#fastMs > 0;
    return this.#fastMs >= PATIENCE_MS[Math.min(failures, PATIENCE_MS.length - 1)];
  }
}
