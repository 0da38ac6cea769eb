import { assert, assertEquals, assertLess } from "@std/assert";
import { Governor } from "../../src/render/governor.ts";
import { isSoftware, LADDER, PACING } from "../../src/render/quality.ts";

const VSYNC_MS = 1000 / 60;
const TOP = LADDER.length - 1;

function hardwareGovernor(): Governor {
  return new Governor(LADDER.length, PACING.hardware);
}

/** Plays for a time on a 60 Hz screen, and gives the step of each frame. */
function play(
  governor: Governor,
  seconds: number,
  costMs: (step: number, frame: number) => number,
  triangles = 0,
): number[] {
  const steps: number[] = [];
  for (let elapsed = 0; elapsed < seconds * 1000;) {
    const frameMs = Math.ceil(costMs(governor.step, steps.length) / VSYNC_MS) * VSYNC_MS;
    steps.push(governor.step);
    governor.record(frameMs, triangles);
    elapsed += frameMs;
  }
  return steps;
}

function countChanges(steps: number[]): number {
  return steps.filter((step, i) => i > 0 && step !== steps[i - 1]).length;
}

Deno.test("A fast GPU climbs to the top step and stays there, through hitches", () => {
  const steps = play(hardwareGovernor(), 60, (_, frame) => frame % 50 === 49 ? 3000 : 5);
  assertEquals(Math.min(...steps), PACING.hardware.firstStep);
  assertEquals(play(hardwareGovernor(), 60, () => 5).at(-1), TOP);
});

Deno.test("A slower GPU settles on the best step that it holds, and seldom tries the next", () => {
  for (let best = 0; best < TOP; best++) {
    const governor = hardwareGovernor();
    const costMs = (step: number): number => step <= best ? 15 : 25;
    assertEquals(play(governor, 10, costMs).at(-1), best);
    const later = play(governor, 600, costMs);
    assert(countChanges(later) <= 4, `${countChanges(later)} changes around step ${best}`);
    assertLess(later.filter((step) => step !== best).length / later.length, 0.01);
  }
});

Deno.test("Quality comes back after a heavy scene", () => {
  const governor = hardwareGovernor();
  assertEquals(play(governor, 10, (step) => 6 + step * 3).at(-1), 3);
  assertEquals(play(governor, 180, () => 5).at(-1), TOP);
});

Deno.test("Quality is not given up for nothing where drawing does not set the pace", () => {
  const governor = hardwareGovernor();
  play(governor, 15, () => 30);
  assertEquals(new Set(play(governor, 120, () => 30)), new Set([PACING.hardware.firstStep]));
});

Deno.test("Software that is too slow at every step rests on the cheapest, even where that gains little", () => {
  const governor = new Governor(LADDER.length, PACING.software);
  const costMs = (step: number): number => 100 + step;
  play(governor, 5, costMs);
  assertEquals(new Set(play(governor, 120, costMs)), new Set([0]));
});

Deno.test("Software renderers are known by name", () => {
  const software = [
    "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)))",
    "llvmpipe (LLVM 15.0.7, 256 bits)",
  ];
  assertEquals(software.map(isSoftware), [true, true]);
  assertEquals(["ANGLE (Apple, ANGLE Metal Renderer: Apple M2)", "Mali-G78"].map(isSoftware), [false, false]);
});

/** A GPU whose best step at 60 frames a second is `best`. */
function gpuCost(best: number): (step: number) => number {
  return (step) => 15 * 1.3 ** (step - best);
}

const SLOWDOWNS: Record<string, (costMs: number) => number> = {
  "a heavy scene": (costMs) => costMs * 4,
  "a very heavy scene": (costMs) => costMs * 30,
  "a busy processor": (costMs) => Math.max(costMs, 45),
  "a 30 Hz cap": (costMs) => Math.max(costMs, 30),
};

Deno.test("Quality is back within 15 s of any slowdown, the tenth like the first", () => {
  for (const [cause, slowed] of Object.entries(SLOWDOWNS)) {
    for (const best of [3, 6, TOP]) {
      for (const seconds of [3, 12, 41]) {
        const governor = hardwareGovernor(), costMs = gpuCost(best);
        play(governor, 20, costMs);
        for (let time = 1; time <= 10; time++) {
          play(governor, seconds + time / 3, (step) => slowed(costMs(step)));
          play(governor, 15, costMs);
          const after = play(governor, 3, costMs);
          // A trial of the step above may fall in those seconds.
          assertEquals([Math.min(...after), cause, seconds, time], [best, cause, seconds, time]);
          assertLess(after.filter((step) => step !== best).length, 9);
        }
      }
    }
  }
});

Deno.test("Software comes back too, though its cheaper steps are not fast", () => {
  const governor = new Governor(LADDER.length, PACING.software);
  const costMs = (step: number): number => 30 + step * 8;
  play(governor, 10, costMs);
  assertEquals(play(governor, 5, () => 200).at(-1), 0);
  assertEquals(play(governor, 15, costMs).at(-1), PACING.software.firstStep);
});

Deno.test("A 30 Hz cap never leaves the picture at its worst, whatever came before", () => {
  const pasts = [() => 100, (step: number) => 40 + step * 20, gpuCost(0), gpuCost(TOP)];
  for (const past of pasts) {
    for (const seconds of [1, 3, 7, 30]) {
      const governor = hardwareGovernor();
      play(governor, seconds, past);
      play(governor, 15, () => 30);
      const later = play(governor, 120, () => 30);
      assert(
        Math.min(...later) >= PACING.hardware.firstStep,
        `step ${later[0]} after ${seconds} s of ${past}`,
      );
      assertEquals(countChanges(later), 0);
    }
  }
});

Deno.test("A GPU that slows for good is tried briefly for a minute, and then left in peace", () => {
  const governor = hardwareGovernor();
  play(governor, 20, gpuCost(TOP));
  play(governor, 5, gpuCost(5));
  const first = play(governor, 65, gpuCost(5));
  assertLess(first.filter((step) => step !== 5).length / first.length, 0.012);
  assertEquals(new Set(play(governor, 540, gpuCost(5))), new Set([5]));
});

Deno.test("After a heavy scene of any length, a lighter one brings quality back within 15 s", () => {
  const governor = hardwareGovernor();
  play(governor, 600, gpuCost(2), 900_000);
  assertEquals(play(governor, 15, gpuCost(TOP), 100_000).at(-1), TOP);
});
