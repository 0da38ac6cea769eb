import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { fromBytes, toBytes } from "../../src/worker/plain_bytes.ts";

const again = <Whole extends object>(whole: Whole): Whole => fromBytes(toBytes(whole));

Deno.test("plain data comes back from its bytes as it went in", async () => {
  await fc.assert(
    fc.property(fc.anything({ stringUnit: "binary" }), (value) => assertEquals(again([value]), [value])),
  );
  const awkward = [undefined, NaN, -Infinity, -0, 5e-324, "\ud800", [0], JSON.parse('{ "__proto__": [1] }')];
  assertEquals(again(awkward), awkward);
  assert(Object.is(again([-0])[0], -0));
});

Deno.test("typed arrays keep their kind and their own range, and what was shared still is", () => {
  const clip = { keys: Float32Array.of(1, 2, 3, 4).subarray(1, 3) };
  const whole = {
    odd: Uint8Array.of(7),
    hinge: Float64Array.of(0.1),
    original: clip,
    inPlace: clip,
    keys: clip.keys,
  };
  const found = again(whole);
  assertEquals(found, whole);
  assert(found.original === found.inPlace && found.keys === found.original.keys);
});

Deno.test("what is not plain data is refused, and not dropped", () => {
  assertThrows(() => toBytes({ names: new Map() }), Error, "found a Map");
  assertThrows(() => toBytes({ made: new (class Rig {})() }), Error, "found a Rig");
});
