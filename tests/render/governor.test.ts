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
): number[] {
  const steps: number[] = [];
  for (let elapsed = 0; elapsed < seconds * 1000;) {
    const frameMs = Math.ceil(costMs(governor.step, steps.length) / VSYNC_MS) * VSYNC_MS;
    steps.push(governor.step);
    governor.record(frameMs);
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
