// The quest's clock as text, and the best time.
import type { GameMode } from "../input/modes.ts";
import { type SavedRecord, savedRecord, type Store } from "../input/storage.ts";

/** Minutes and seconds, such as `3:07`, or `3:07.4` with `tenths`. */
export function formatTime(seconds: number, tenths = false): string {
  // The nudge keeps a sum of fixed steps, such as 2.9999999, from showing as the second before.
  const count = Math.floor(seconds * 10 + 1e-6);
  const clock = `${Math.floor(count / 600)}:${String(Math.floor(count / 10) % 60).padStart(2, "0")}`;
  return tenths ? `${clock}.${count % 10}` : clock;
}

export interface BestTime {
  /** Seconds, or null before the first victory. */
  read(): number | null;
  /** The best from before the keep had swordsmen, which no time now can be compared with. */
  readEarlier(): number | null;
  /** Saves `seconds` if it beats the best, and says whether it did. */
  submit(seconds: number): boolean;
}

function secondsIn(record: SavedRecord): number | null {
  const { seconds } = record.read();
  return typeof seconds === "number" && seconds > 0 ? seconds : null;
}

export function bestTime(open?: () => Store, mode: GameMode = "keep"): BestTime {
  const record = savedRecord(`footwork.best.${mode}`, 1, open),
    earlier = savedRecord("footwork.best", 1, open);
  let sinceLoad = Infinity;

  // Storage is read afresh, since another tab may have done better.
  const best = (): number => Math.min(secondsIn(record) ?? Infinity, sinceLoad);

  return {
    read: () => best() < Infinity ? best() : null,
    readEarlier: () => mode === "keep" ? secondsIn(earlier) : null,
    submit(seconds: number): boolean {
      if (seconds >= best()) return false;
      sinceLoad = seconds;
      record.write({ seconds });
      return true;
    },
  };
}
