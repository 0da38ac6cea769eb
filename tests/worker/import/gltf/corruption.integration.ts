import * as fc from "fast-check";
import { type Json, packGlb, riggedFile } from "./gltf_builder.ts";
import { checkCorruption, withBytes } from "./soundness.ts";

const RUNS = 1500;

const JSON_VALUES = [
  undefined,
  null,
  true,
  "",
  "VEC3",
  "MAT4",
  "CUBICSPLINE",
  "rotation",
  "__proto__",
  [],
  [0],
  [[]],
  {},
  -1,
  0,
  0.5,
  1,
  2,
  3,
  4,
  6,
  12,
  5120,
  5123,
  5125,
  5126,
  1e9,
  2 ** 53,
  1e-30,
  3e38,
  1e300,
];
const FLOATS = [NaN, Infinity, -Infinity, 0, -1, 1e-42, 1e-20, 1e17, 3e38, -3e38];

/** Every place in the JSON that holds a value. */
function placesIn(parent: Json): [Json, string][] {
  return Object.entries(parent).flatMap(([key, value]): [Json, string][] => [
    [parent, key],
    ...typeof value === "object" && value !== null ? placesIn(value as Json) : [],
  ]);
}

Deno.test("a file with any values in its JSON gives a sound model or a clear error", () =>
  checkCorruption(RUNS, fc.constantFrom<unknown>(...JSON_VALUES), (edits) => {
    const file = riggedFile();
    const json = file.document();
    const places = placesIn(json);
    for (const [place, value] of edits) {
      const [parent, key] = places[place % places.length];
      parent[key] = structuredClone(value);
    }
    return packGlb(json, file.binary);
  }));

Deno.test("a file with extreme floats in its buffer gives a sound model or a clear error", () =>
  checkCorruption(RUNS, fc.constantFrom(...FLOATS), (edits) => {
    const file = riggedFile();
    const floats = new Float32Array(file.binary.buffer);
    for (const [place, value] of edits) floats[place % floats.length] = value;
    return file.glb();
  }));

Deno.test("a file with any bytes changed gives a sound model or a clear error", () =>
  checkCorruption(RUNS, fc.nat(255), (edits) => withBytes(riggedFile().glb(), edits)));
