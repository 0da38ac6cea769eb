import { assertEquals } from "@std/assert";
import { FrameLog, FRAMES_KEPT, SPANS } from "../../../src/devtools/profiler/frame_log.ts";
import { percentiles } from "../../../src/devtools/profiler/percentiles.ts";

/** A log whose clock and worker are the test's. In a frame of 20 ms, the spans take 1, 2, 3 and 4. */
function createBench() {
  let now = 0;
  const measured: string[] = [];
  const stats = { workerMs: 7, bytes: 0, posed: 0, kernelBytes: 0, latePoses: 0, restarts: 0 };
  const shown = { poses: new Float32Array(), serial: 0, frame: 0, parcels: [], rows: [] };
  const log = new FrameLog({ stats, shown }, {
    now: () => now,
    measure: (name) => ({ duration: measured.push(name) } as PerformanceMeasure),
    clearMeasures: () => {},
  });
  function frame({ late = false, spans = 4 } = {}): void {
    const start = now;
    if (!late) shown.serial++;
    SPANS.slice(0, spans).forEach((span, index) => {
      log.enter(span);
      if (late && span === "rules") stats.latePoses++;
      now += index + 1;
    });
    log.endFrame();
    now = start + 20;
  }
  return { log, frame, measured };
}

Deno.test("The log splits a frame into its spans, and gives each to the browser", () => {
  const { log, frame, measured } = createBench();
  frame();
  frame();
  assertEquals(SPANS.map((span) => log.history(span)[1]), [1, 2, 3, 4]);
  assertEquals([log.history("frame"), log.history("main"), log.history("worker")], [[NaN, 20], [10, 10], [
    7,
    7,
  ]]);
  assertEquals(measured, [...SPANS, ...SPANS]);
});

Deno.test("A late pose is counted, and is a frame older when it is drawn again", () => {
  const { log, frame } = createBench();
  for (const late of [false, false, true, false, false]) frame({ late });
  assertEquals(log.history("late"), [0, 0, 1, 0, 0]);
  assertEquals(log.history("poseAge"), [NaN, 27, 47, 47, 27]);
});

Deno.test("The log keeps only its last frames, and a span that did not run took no time", () => {
  const { log, frame } = createBench();
  for (let count = 0; count < FRAMES_KEPT + 5; count++) frame();
  frame({ spans: 2 });
  assertEquals(log.history("draw"), [...new Array(FRAMES_KEPT - 1).fill(4), 0]);
});

Deno.test("Percentiles are by nearest rank", () => {
  assertEquals(percentiles(Array.from({ length: 200 }, (_, index) => 200 - index)), {
    p50: 100,
    p95: 190,
    p99: 198,
  });
  assertEquals(percentiles([3]), { p50: 3, p95: 3, p99: 3 });
  assertEquals(percentiles([]), { p50: 0, p95: 0, p99: 0 });
});
