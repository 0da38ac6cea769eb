// Times the parts of each frame, keeps the last few seconds of them, and shows them to the browser's own profiler.
import type { Runtime } from "../../mod.ts";

/** The parts of the main thread's frame, in order. */
export const SPANS = ["input", "rules", "upload", "draw"] as const;
export type Span = typeof SPANS[number];

/**
 * All in milliseconds, but for `late`, which is 1 if the worker had not answered. `frame` is from the start of the
 * frame before, `main` is the spans together, and `poseAge` is from a pose's request until it has been drawn.
 */
const MEASURES = ["frame", "main", ...SPANS, "worker", "poseAge", "late"] as const;
export type Measure = typeof MEASURES[number];

export const FRAMES_KEPT = 240;

const DETAIL = { devtools: { track: "Footwork" } };

export class FrameLog {
  /** Frames since the log began. */
  frames = 0;
  readonly #rings = Object.fromEntries(
    MEASURES.map((measure) => [measure, new Float64Array(FRAMES_KEPT)]),
  ) as Record<Measure, Float64Array>;
  #span: Span | null = null;
  #spanStart = 0;
  #frameStart = NaN;
  #latePoses: number;
  /** When the replies with even and odd serials were asked for. */
  readonly #askedAt = [NaN, NaN];

  constructor(
    readonly runtime: Pick<Runtime, "stats" | "shown">,
    readonly clock: Pick<Performance, "now" | "measure" | "clearMeasures"> = performance,
  ) {
    this.#latePoses = runtime.stats.latePoses;
  }

  /** Ends the span that was running, and starts another. The first of `SPANS` starts a frame. */
  enter(span: Span): void {
    const now = this.#endSpan();
    if (span === SPANS[0]) {
      for (const skippable of SPANS) this.#write(skippable, 0);
      this.#write("frame", now - this.#frameStart);
      this.#frameStart = now;
    }
    this.#span = span;
    this.#spanStart = now;
  }

  endFrame(): void {
    const now = this.#endSpan();
    // A log may begin in the middle of a frame.
    if (Number.isNaN(this.#frameStart)) return;
    const { workerMs, latePoses } = this.runtime.stats;
    this.#write("main", now - this.#frameStart);
    this.#write("worker", workerMs);
    this.#write("poseAge", now - this.#askedAt[this.runtime.shown.serial & 1]);
    this.#write("late", latePoses > this.#latePoses ? 1 : 0);
    this.#latePoses = latePoses;
    this.frames++;
  }

  /** A measure in each frame kept, oldest first. It is NaN where it needs a frame from before the log began. */
  history(measure: Measure): number[] {
    const length = Math.min(this.frames, FRAMES_KEPT);
    return Array.from(
      { length },
      (_, age) => this.#rings[measure][(this.frames - length + age) % FRAMES_KEPT],
    );
  }

  #write(measure: Measure, value: number): void {
    this.#rings[measure][this.frames % FRAMES_KEPT] = value;
  }

  #endSpan(): number {
    const span = this.#span, end = this.clock.now();
    if (span === null) return end;
    this.#span = null;
    this.#write(span, end - this.#spanStart);
    // The request goes out near the end of the rules, unless the worker is late.
    if (span === "rules" && this.runtime.stats.latePoses === this.#latePoses) {
      this.#askedAt[~this.runtime.shown.serial & 1] = end;
    }
    // A recording has the measure as soon as it is made, and the page's own list of them would grow for ever.
    this.clock.measure(span, { start: this.#spanStart, end, detail: DETAIL });
    this.clock.clearMeasures(span);
    return end;
  }
}
