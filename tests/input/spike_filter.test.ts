import { assertEquals } from "@std/assert";
import { spikeFilter } from "../../src/input/spike_filter.ts";

function filtered(reports: number[], milliseconds = 8): number[] {
  const passed: number[] = [];
  const filter = spikeFilter((x) => passed.push(x));
  reports.forEach((x, index) => filter(x, 0, index * milliseconds));
  return passed;
}

Deno.test("a lone huge report is dropped, in either direction and from rest", () => {
  assertEquals(filtered([3, 4, 450, 4, -900, 3]), [3, 4, 4, 3]);
  assertEquals(filtered([2000, 2]), [2]);
  assertEquals(filtered([2000, 2000], 1000), []);
});

Deno.test("a stray and its opposite do not vouch for each other", () => {
  assertEquals(filtered([3, 800, -800, 3]), [3, 3]);
});

Deno.test("a real flick is kept whole, however suddenly it starts", () => {
  for (const flick of [[5, 40, 200, 700, 900, 300, 20], [2, 500, 650, 100, 2], [900, 700], [450]]) {
    assertEquals(filtered(flick), flick);
  }
});
