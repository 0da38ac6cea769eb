import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import {
  addBatch,
  createDrawList,
  type DrawList,
  resetDrawList,
  type Run,
  type Selection,
} from "../../src/render/draw_list.ts";
import { INSTANCE } from "../../src/render/frame.ts";
import { TIERS } from "../../src/render/quality.ts";
import { createShadowPlan, planShadows } from "../../src/render/shadow_plan.ts";
import { aimView, createView } from "../../src/render/view.ts";
import { frameOf, matrixOf, model, type Placement, type Thing } from "./scenes.ts";

const HEIGHT = 1000;

/** Each instance's flash is its index, so that it can be told apart in the list. */
function listOf(
  placements: Placement[],
  bounds?: Thing["bounds"],
  changes: Partial<Selection> = {},
): DrawList<null> {
  const numbered = placements.map((placement, flash) => ({ ...placement, flash }));
  const frame = frameOf([{ appearance: model(), placements: numbered, bounds }]);
  const view = createView(), plan = createShadowPlan(), list = createDrawList<null>();
  aimView(view, frame.camera, 1, HEIGHT);
  planShadows(plan, frame, view, TIERS.low);
  resetDrawList(list, frame.batches);
  const selection = {
    view,
    shadow: plan.moving,
    culling: true,
    detailTolerance: 0,
    casterDetail: 0,
    smallThingRange: Infinity,
  };
  addBatch(list, null, frame.batches[0], { ...selection, ...changes });
  return list;
}

function indicesIn({ instances }: DrawList<null>, runs: Run<null>[]): number[] {
  return runs.flatMap(({ first, count }) =>
    Array.from({ length: count }, (_, i) => instances[(first + i) * INSTANCE.floats + INSTANCE.flash])
  ).sort();
}

Deno.test("Instances are culled for the camera and the sun apart, and stored once", () => {
  const places: ReadonlyVec3[] = [[0, 0, 0], [0, 0, 9], [40, 0, -90], [40, 0, 0]];
  const placements = places.map((at) => ({ at }));
  const list = listOf(placements);
  assertEquals(indicesIn(list, list.seen), [0, 2]);
  assertEquals(indicesIn(list, list.moving), [0, 1]);
  assertEquals([list.count, list.seen.length, list.moving.length], [3, 1, 1]);
  const unculled = listOf(placements, undefined, { culling: false });
  assertEquals(indicesIn(unculled, unculled.seen), [0, 1, 2, 3]);
});

Deno.test("Past the range for small things, only large ones are seen", () => {
  const placements: Placement[] = [{ at: [0, 0, -20] }, { at: [0, 0, -60] }, {
    at: [0, 0, -60],
    scale: [9, 9, 9],
  }];
  const list = listOf(placements, [[-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]], { smallThingRange: 36 });
  assertEquals(indicesIn(list, list.seen), [0, 2]);
});

Deno.test("Culling follows the posed bounds, and not the instance's origin", () => {
  const list = listOf([{ at: [0, 0, 0] }, { at: [-50, 0, 0] }], [[49, -1, -1], [51, 1, 1]]);
  assertEquals(indicesIn(list, list.seen), [1]);
  assertEquals(indicesIn(list, list.moving), [1]);
});

Deno.test("An instance with a corner on screen is never culled", async () => {
  const number = (limit: number) => fc.double({ min: -limit, max: limit, noNaN: true });
  const vector = (limit: number) => fc.tuple(number(limit), number(limit), number(limit));
  const placements = fc.record({
    at: vector(12),
    turn: fc.tuple(number(180), number(180)),
    scale: vector(4),
  });
  await fc.assert(
    fc.property(placements, fc.tuple(...[0, 1, 2].map(() => fc.constantFrom(-1, 2))), (placement, corner) => {
      const [x, y, z] = vec3.transformMat4(
        vec3.create(),
        corner as [number, number, number],
        matrixOf(placement),
      );
      fc.pre(Math.max(Math.abs(x), Math.abs(y)) < 1.99 - z);
      return listOf([placement], [[-1, -1, -1], [2, 2, 2]]).seen.length === 1;
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("Detail falls with distance, unless that is turned off", () => {
  const placements = [0, 5, 15, 50, 400].map((distance): Placement => ({ at: [0, 0, -distance] }));
  const list = listOf(placements, undefined, { detailTolerance: 1 });
  assertEquals(list.seen.map((run) => [run.detail, ...indicesIn(list, [run])]), [[0, 0], [1, 1], [2, 2], [
    3,
    3,
  ], [4, 4]]);
  assertEquals(listOf(placements).seen.map(({ detail, count }) => [detail, count]), [[0, 5]]);
});

Deno.test("A shadow may be cast by a simpler mesh than the one that is seen", () => {
  const { seen, moving } = listOf([{}], undefined, { detailTolerance: 1, casterDetail: 2 });
  assertEquals([seen[0].detail, moving[0].detail], [0, 2]);
});

Deno.test("Mirrored instances get a run of their own", () => {
  const list = listOf([{}, { scale: [-1, 1, 1] }, { scale: [-1, -1, 1] }]);
  assertEquals(list.seen.map((run) => [run.mirrored, indicesIn(list, [run])]), [[false, [0, 2]], [true, [
    1,
  ]]]);
});
