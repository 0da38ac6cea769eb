// Reads the main thread's work from a Chromium trace. Every task counts: frames, messages, painting and collection.
import { MARKS } from "./script.ts";

/** The categories that have the tasks and the marks. More would slow what is measured. */
export const TASK_CATEGORIES = ["disabled-by-default-devtools.timeline", "blink.user_timing"];

/** Times are in microseconds. */
export interface TraceEvent {
  name: string;
  cat: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  /** The part of `dur` for which the thread was running. */
  tdur?: number;
}

export interface Work {
  /** From start to end, with the time for which the thread was blocked or had no core. */
  wallMs: number;
  /** The time for which it was running. */
  cpuMs: number;
}

interface Task extends Work {
  end: number;
}

/** The tasks from the start mark's up to the end mark's, but for those that only wait, and the times of the frame marks among them. */
function readRun(events: readonly TraceEvent[]): { tasks: Task[]; frames: number[] } {
  const marks = (name: string): TraceEvent[] =>
    events.filter((event) => event.name === name && event.cat === "blink.user_timing");
  const [start] = marks(MARKS.start), [end] = marks(MARKS.end);
  if (!start || !end) throw new Error("The browser's trace lacks a part of the run. Try fewer --frames");
  const times = (name: string): number[] => marks(name).map(({ ts }) => ts).sort((a, b) => b - a);
  const waits = times(MARKS.wait);
  const tasks: Task[] = [];
  let busyUntil = start.ts;
  const runs = events.filter(({ name, pid, tid }) =>
    name === "RunTask" && pid === start.pid && tid === start.tid
  );
  for (const { ts, dur = 0, tdur = dur } of runs.sort((a, b) => a.ts - b.ts)) {
    // One task may be inside another.
    if (ts < busyUntil || ts + dur >= end.ts) continue;
    busyUntil = ts + dur;
    const waitCount = waits.length;
    while (waits.at(-1)! <= busyUntil) waits.pop();
    if (waits.length === waitCount) tasks.push({ end: busyUntil, wallMs: dur / 1000, cpuMs: tdur / 1000 });
  }
  if (tasks.length === 0) {
    throw new Error("The browser's trace has no tasks. Try a current Chromium or Chrome");
  }
  return { tasks, frames: times(MARKS.frame).reverse() };
}

/** For each frame: the task that ran it, and all those from there to the next frame's. */
export function workByFrame(events: readonly TraceEvent[]): Work[] {
  const { tasks, frames } = readRun(events);
  const work = frames.map((): Work => ({ wallMs: 0, cpuMs: 0 }));
  let frame = -1;
  for (const { end, wallMs, cpuMs } of tasks) {
    while (frames[frame + 1] <= end) frame++;
    if (frame < 0) continue;
    work[frame].wallMs += wallMs;
    work[frame].cpuMs += cpuMs;
  }
  return work;
}

/** The two need not be of one task. */
export function longestTask(events: readonly TraceEvent[]): Work {
  const { tasks } = readRun(events);
  const most = (key: keyof Work): number => tasks.reduce((most, task) => Math.max(most, task[key]), 0);
  return { wallMs: most("wallMs"), cpuMs: most("cpuMs") };
}
