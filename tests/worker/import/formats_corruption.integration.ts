import { assertGreater } from "@std/assert";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { testWith, WILD } from "../../support/requirements.ts";
import { walkerBvh } from "./bvh/bvh_builder.ts";
import { type FbxRecord, riggedFbx, type Value } from "./fbx/fbx_builder.ts";
import { checkCorruption, withBytes } from "./gltf/soundness.ts";

const RUNS = 400;
const WORDS = [
  "",
  "0",
  "-1",
  "2",
  "1000",
  "1002",
  "1e9",
  "1e38",
  "1e300",
  "1e-40",
  "nan",
  "{",
  "}",
  '"',
  "JOINT",
  "MOTION",
];
const VALUES: Value[] = [
  ...[0, -1, 0.5, 2, 7, 1e-30, 1e20, NaN, Infinity],
  ...[0n, 1000n, 1001n, 1003n, 2n ** 62n],
  ...["", "Mesh", "Cluster", "OO", "OP"],
  ...[
    new Float64Array(),
    Float64Array.of(NaN, 1e300, 3),
    Int32Array.of(2 ** 31 - 1, -5),
    BigInt64Array.of(5n, -9n),
  ],
];

function withWords(text: string, edits: [number, string][]): Uint8Array {
  const pieces = text.split(/([\s,]+)/);
  for (const [place, word] of edits) pieces[place % Math.floor(pieces.length / 2) * 2] = word;
  return new TextEncoder().encode(pieces.join(""));
}

const listsIn = (records: FbxRecord[]): Value[][] =>
  records.flatMap(([, values, children = []]) => [...values.length ? [values] : [], ...listsIn(children)]);

Deno.test("a binary FBX with any bytes changed gives a sound model or a clear error", async () => {
  const bytes = riggedFbx().binary();
  await checkCorruption(RUNS, fc.nat(255), (edits) => withBytes(bytes, edits));
});

Deno.test("a binary FBX with any values in its records gives a sound model or a clear error", async () => {
  await checkCorruption(RUNS, fc.constantFrom(...VALUES), (edits) => {
    const file = riggedFbx();
    const lists = listsIn([...file.objects, ...file.connections]);
    for (const [place, value] of edits) {
      const list = lists[place % lists.length];
      list[(place >> 10) % list.length] = value;
    }
    return file.binary();
  });
});

Deno.test("an ASCII FBX with any words changed gives a sound model or a clear error", async () => {
  const text = new TextDecoder().decode(riggedFbx().ascii());
  await checkCorruption(RUNS, fc.constantFrom(...WORDS), (edits) => withWords(text, edits));
});

Deno.test("a BVH with any words changed gives a sound model or a clear error", async () => {
  await checkCorruption(RUNS, fc.constantFrom(...WORDS), (edits) => withWords(walkerBvh(), edits));
});

Deno.test("a ZIP with any bytes changed gives a sound model or a clear error", async () => {
  const options = { mtime: "2020-01-01" };
  const inner = zipSync({ "walk.bvh": new TextEncoder().encode(walkerBvh()) }, options);
  const bytes = zipSync({ "source/a.zip": inner, "notes.md": new Uint8Array(9) }, { ...options, level: 0 });
  await checkCorruption(RUNS, fc.nat(255), (edits) => withBytes(bytes, edits));
});

testWith(
  ["wild"],
  "a VRM animation with any bytes changed gives a sound model or a clear error",
  async () => {
    const bytes = new Uint8Array(readFileSync(`${WILD}/vrm/idle_loop.vrma`));
    const jsonBytes = new DataView(bytes.buffer).getUint32(12, true);
    assertGreater(jsonBytes, 1000);
    const digits = fc.integer({ min: "0".charCodeAt(0), max: "9".charCodeAt(0) });
    await checkCorruption(
      RUNS / 4,
      digits,
      (edits) => withBytes(bytes, edits.map(([at, byte]) => [at % jsonBytes, byte])),
    );
  },
);
