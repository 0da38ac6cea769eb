import { assertEquals } from "@std/assert";
import type { Frame } from "../../src/render/frame.ts";
import { TIERS } from "../../src/render/quality.ts";
import { createShadowPlan, planShadows } from "../../src/render/shadow_plan.ts";
import { createView } from "../../src/render/view.ts";
import { frameOf, model, type Thing } from "./scenes.ts";

const level: Thing = { appearance: model(), scenery: true };

function redrawsScenery(frame: Frame, settings = TIERS.high): boolean {
  const plan = createShadowPlan();
  planShadows(plan, frameOf([level]), createView(), TIERS.high);
  plan.sceneryIsStale = false;
  planShadows(plan, frame, createView(), settings);
  return plan.sceneryIsStale;
}

Deno.test("The scenery's shadows are kept while characters and the focus move about", () => {
  assertEquals(
    redrawsScenery(frameOf([{ appearance: model() }, level], { focus: [5, 0, 5], time: 9 })),
    false,
  );
});

Deno.test("The scenery's shadows are drawn again when anything that they depend on changes", () => {
  const frames = [
    frameOf([]),
    frameOf([level], { sun: [1, 1, 0] }),
    frameOf([level], { focus: [30, 0, 0] }),
    frameOf([{ ...level, appearance: model() }]),
    frameOf([{ ...level, placements: [{ at: [0, 1, 0] }] }]),
    frameOf([{ ...level, bounds: [[0, 0, 0], [1, 1, 1]] }]),
  ];
  assertEquals(frames.map((frame) => redrawsScenery(frame)), frames.map(() => true));
  assertEquals(redrawsScenery(frameOf([level]), TIERS.low), true);
});

Deno.test("A sun straight overhead, or of no length, still gives finite maps", () => {
  for (const sun of [[0, 1, 0], [0, -1, 0], [0, 0, 0]] as const) {
    const plan = createShadowPlan();
    planShadows(plan, frameOf([level], { sun }), createView(), TIERS.high);
    assertEquals(Math.hypot(...plan.moving.right, ...plan.moving.up).toFixed(4), Math.SQRT2.toFixed(4));
  }
});
