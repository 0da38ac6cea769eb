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

/** One stretch of play, from a start mark to an end mark. */
interface Run {
  /** All but those that only wait. */
  tasks: Task[];
  /** The times of its frame marks. */
  frames: number[];
}

function readRuns(events: readonly TraceEvent[]): Run[] {
  const starts = marksOf(events, MARKS.start), ends = marksOf(events, MARKS.end);
  if (starts.length === 0 || starts.length !== ends.length) {
    throw new Error("The browser's trace lacks a part of the run. Try fewer --frames");
  }
  return starts.map((start, index) => readRun(events, start, ends[index]));
}

function marksOf(events: readonly TraceEvent[], name: string): TraceEvent[] {
  return events.filter((event) => event.name === name && event.cat === "blink.user_timing")
    .sort((a, b) => a.ts - b.ts);
}

function readRun(events: readonly TraceEvent[], start: TraceEvent, end: TraceEvent): Run {
  const times = (name: string): number[] =>
    marksOf(events, name).map(({ ts }) => ts).filter((ts) => ts >= start.ts && ts < end.ts);
  const waits = times(MARKS.wait).reverse();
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
  return { tasks, frames: times(MARKS.frame) };
}

/** For each frame: the task that ran it, and all those from there to the next frame's. */
export function workByFrame(events: readonly TraceEvent[]): Work[] {
  return readRuns(events).flatMap(shareOut);
}

function shareOut({ tasks, frames }: Run): Work[] {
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
  const tasks = readRuns(events).flatMap((run) => run.tasks);
  const most = (key: keyof Work): number => tasks.reduce((most, task) => Math.max(most, task[key]), 0);
  return { wallMs: most("wallMs"), cpuMs: most("cpuMs") };
}
