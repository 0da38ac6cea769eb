import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { mat4 } from "gl-matrix";
import { LABEL, type Label, layOutLabels } from "../../src/ui/labels.ts";

/** From the origin along -Z, with 250 pixels to a metre at one metre. */
function layOut(places: Record<string, [number, number, number]>): Label[] {
  const points = Object.entries(places).map(([name, at]) => ({ name, matrix: mat4.fromTranslation([], at) }));
  return layOutLabels(points, { view: mat4.create(), fieldOfView: 90 }, 1000, 500);
}

Deno.test("a point is labelled where it is drawn, unless it is out of view or far beyond the nearest", () => {
  const labels = layOut({ seen: [2, 1, -5], behind: [0, 0, 5], beside: [50, 0, -5], far: [0, 0, -90] });
  assertEquals(labels.map(({ name }) => name), ["seen"]);
  assertAlmostEquals(labels[0].x, 600, 1e-6);
  assertAlmostEquals(labels[0].y, 200, 1e-6);
});

Deno.test("the labels of points in a huddle are lifted clear of one another", () => {
  const labels = layOut({
    first: [0, 0, -5],
    second: [0, 0, -5],
    third: [0.1, 0.1, -5],
    fourth: [0, -0.1, -5],
  });
  const edges = labels.map(({ y, lift }) => y - lift).sort((a, b) => a - b);
  assertEquals(edges.length, 4);
  assert(edges.slice(1).every((edge, index) => edge - edges[index] >= LABEL.height), `${edges}`);
});
