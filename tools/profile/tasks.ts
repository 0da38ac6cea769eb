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
  /** From start to end, waits included. */
  ms: number;
  cpuMs: number;
}

interface Task extends Work {
  start: number;
  end: number;
}

/** The tasks from the start mark's up to the end mark's, and the times of the frame marks among them. */
function readRun(events: readonly TraceEvent[]): { tasks: Task[]; frames: number[] } {
  const marks = (name: string): TraceEvent[] =>
    events.filter((event) => event.name === name && event.cat === "blink.user_timing");
  const [start] = marks(MARKS.start), [end] = marks(MARKS.end);
  if (!start || !end) throw new Error("The browser's trace lacks a part of the run. Try fewer --frames");
  const tasks: Task[] = [];
  const runs = events.filter(({ name, pid, tid }) =>
    name === "RunTask" && pid === start.pid && tid === start.tid
  );
  for (const { ts, dur = 0, tdur = dur } of runs.sort((a, b) => a.ts - b.ts)) {
    const isNested = ts < (tasks.at(-1)?.end ?? -Infinity);
    if (isNested || ts < start.ts || ts + dur >= end.ts) continue;
    tasks.push({ start: ts, end: ts + dur, ms: dur / 1000, cpuMs: tdur / 1000 });
  }
  if (tasks.length === 0) {
    throw new Error("The browser's trace has no tasks. Try a current Chromium or Chrome");
  }
  return { tasks, frames: marks(MARKS.frame).map(({ ts }) => ts).sort((a, b) => a - b) };
}

/** For each frame: the task that ran it, and all those from there to the next frame's. */
export function workByFrame(events: readonly TraceEvent[]): Work[] {
  const { tasks, frames } = readRun(events);
  const work = frames.map((): Work => ({ ms: 0, cpuMs: 0 }));
  let frame = -1;
  for (const { end, ms, cpuMs } of tasks) {
    while (frames[frame + 1] <= end) frame++;
    if (frame < 0) continue;
    work[frame].ms += ms;
    work[frame].cpuMs += cpuMs;
  }
  return work;
}

/** The two need not be of one task. */
export function longestTask(events: readonly TraceEvent[]): Work {
  const { tasks } = readRun(events);
  const most = (key: keyof Work): number => tasks.reduce((most, task) => Math.max(most, task[key]), 0);
  return { ms: most("ms"), cpuMs: most("cpuMs") };
}
