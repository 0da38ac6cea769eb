import { assertEquals, assertThrows } from "@std/assert";
import { longestTask, type TraceEvent, workByFrame } from "../../../tools/profile/tasks.ts";

const mark = (name: string, ms: number): TraceEvent => ({
  name,
  cat: "blink.user_timing",
  pid: 1,
  tid: 1,
  ts: ms * 1000,
});

function task(start: number, ms: number, cpuMs: number, tid = 1): TraceEvent {
  return {
    name: "RunTask",
    cat: "timeline",
    pid: 1,
    tid,
    ts: start * 1000,
    dur: ms * 1000,
    tdur: cpuMs * 1000,
  };
}

const RUN = [
  ...[task(0, 50, 50), mark("start", 49)],
  ...[task(100, 4, 3), mark("frame", 101), task(102, 1, 1), task(110, 2, 2)],
  ...[task(114, 3, 3), mark("wait", 115)],
  task(105, 90, 90, 2),
  ...[task(120, 9, 1), mark("frame", 121)],
  ...[task(140, 30, 30), mark("end", 141)],
].reverse();

Deno.test("A frame's work is every task of the page's thread up to the next frame, each counted once", () => {
  assertEquals(workByFrame(RUN), [{ wallMs: 6, cpuMs: 5 }, { wallMs: 9, cpuMs: 1 }]);
});

Deno.test("What happens between an engine's turns is not counted", () => {
  const later = RUN.map((event) => ({ ...event, ts: event.ts + 1e6 }));
  assertEquals(workByFrame([...later, task(500, 20, 20), ...RUN]), [
    ...workByFrame(RUN),
    ...workByFrame(RUN),
  ]);
});

Deno.test("The longest task is found between the marks", () => {
  assertEquals(longestTask(RUN), { wallMs: 9, cpuMs: 3 });
});

Deno.test("A trace that was cut short is refused", () => {
  assertThrows(() => workByFrame(RUN.filter(({ name }) => name !== "end")), Error, "--frames");
});
