import { assertAlmostEquals, assertEquals } from "@std/assert";
import { mat4 } from "gl-matrix";
import { type MarkerPlace, placeMarker } from "../../src/ui/marker.ts";

/** The camera looks along +Z, so -X is on its right. */
function place(x: number, y: number, z: number): MarkerPlace {
  const view = mat4.lookAt(mat4.create(), [0, 0, 0], [0, 0, 1], [0, 1, 0]);
  return placeMarker([x, y, z], { view, fieldOfView: 90 }, 1000, 500);
}

Deno.test("a target in view is marked where it is drawn", () => {
  const { x, y, pointing } = place(-4, 2, 10);
  assertAlmostEquals(x, 100, 1e-3);
  assertAlmostEquals(y, -50, 1e-3);
  assertEquals(pointing, null);
});

Deno.test("a target out of view gets an arrow on the side to turn to", () => {
  for (
    const [target, degrees] of [[[-50, 0, 1], 0], [[-9, 0, -9], 45], [[0, 0, -9], 90], [
      [9, 0, -9],
      135,
    ]] as const
  ) {
    const { x, y, pointing } = place(target[0], target[1], target[2]);
    assertAlmostEquals(pointing!, degrees, 1e-3);
    assertAlmostEquals(Math.hypot(x / 430, y / 140), 1, 1e-6);
  }
});
