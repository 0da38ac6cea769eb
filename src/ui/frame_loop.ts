/** A longer frame counts as this many seconds, so that a hidden tab does not come back with a leap. */
const LONGEST_FRAME = 0.1;

/** Calls `frame` for each of the display's frames. An exception would come again in each, so one ends the loop. */
export function runFrames(frame: (seconds: number) => void, failed: (error: unknown) => void): void {
  let last = performance.now();
  requestAnimationFrame(function next(now): void {
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME);
    last = now;
    try {
      frame(seconds);
      requestAnimationFrame(next);
    } catch (error) {
      console.error(error);
      failed(error);
    }
  });
}
