import type { ClipEvent } from "../protocol/graph.ts";

/** A stretch of a clip's time, in seconds that are not wrapped. It runs backwards if `to` is the less. */
export interface Stretch {
  from: number;
  to: number;
  /** An event at exactly `from` has yet to fire, as when the clip has just been started. */
  includesStart: boolean;
  /** 0 for a clip that does not loop. */
  lapSeconds: number;
}

/** No caller can use more in one frame, and an absurd speed must not hang it. */
const MOST_LAPS = 1000;

/** In order of time. It throws if one has none. */
export function sortedEvents(file: string, events: readonly ClipEvent[] = []): ClipEvent[] {
  for (const { name, time } of events) {
    if (!Number.isFinite(time)) {
      throw new Error(`${file}: expected a time for the event ${name}, found ${time}`);
    }
  }
  return events.toSorted((a, b) => a.time - b.time);
}

/** Calls `fire` for each of the sorted `events` that a stretch passes, in the order that it passes them. */
export function passEvents(
  events: readonly ClipEvent[],
  { from, to, includesStart, lapSeconds }: Stretch,
  fire: (name: string) => void,
): void {
  const sign = to < from ? -1 : 1;
  const lapOf = (time: number): number => lapSeconds > 0 ? Math.floor(time / lapSeconds) : 0;
  // Going backwards, an event at the very end of the lap before lies on the boundary too.
  const spare = lapSeconds > 0 && sign < 0 ? 1 : 0;
  // A loop that starts backwards from its end is in its first lap, and not at the start of its second.
  const first = spare && includesStart && from === lapSeconds ? 0 : lapOf(from);
  const laps = Math.min(Math.abs(lapOf(to) - first) + spare, MOST_LAPS);
  const ordered = sign > 0 ? events : events.toReversed();
  for (let lap = 0; lap <= laps; lap++) {
    for (const { name, time } of ordered) {
      const at = (first + sign * lap) * lapSeconds + time;
      const isPast = (at - from) * sign > 0 || (includesStart && at === from);
      if (isPast && (to - at) * sign >= 0) fire(name);
    }
  }
}
