import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import * as v from "valibot";
import {
  checkShape,
  closedObject,
  expected,
  numbers,
  numberWithin,
  openObject,
  parseJson,
} from "../../src/protocol/json_file.ts";

function refuse(reason: string): never {
  throw new Error(reason);
}

Deno.test("a syntax error is given by its line and column, once", async () => {
  const faults = [
    ['{\n"a": 1,\n}', "line 3, column 1"],
    ['\ufeff\r\n\r\n{ "a": 1\r\n  "b": 2 }', "line 4, column 3"],
    ['{\n"a": "open,\n"b": 2 }', "line 2, column 12"],
    ['{\n"a": [1,] }', "line 2, column 9"],
    ['{\n"a": True }', "line 2, column 6"],
    ["{\n// why\n}", "line 2, column 1"],
    ["{}\n{}", "line 2, column 1"],
  ];
  for (const [text, place] of faults) {
    const { message } = await assertRejects(
      () => parseJson(text, refuse),
      Error,
      `not valid JSON: ${place}: `,
    );
    assertEquals(message.match(/line|position|\n/g), ["line"], message);
  }
});

Deno.test("text that is empty, nested past the stack or unmarked UTF-16 is refused as that", async () => {
  await assertRejects(() => parseJson("\ufeff \n", refuse), Error, "the file is empty");
  await assertRejects(() => parseJson("[".repeat(50_000), refuse), Error, "not valid JSON");
  for (const text of ["{\0}\0", "\0{\0}"]) {
    await assertRejects(() => parseJson(text, refuse), Error, "UTF-16");
  }
});

Deno.test("a fault in the shape gives its place, what was expected and what was found", () => {
  const part = closedObject({ size: numberWithin(0, 1), at: v.optional(numbers(2, 9, "two numbers")) });
  const shape = openObject({ parts: v.array(part, expected("a list")) });
  const faults: [unknown, string][] = [
    [[], "expected an object in { }, found a list"],
    [{}, '"parts": expected a list, found nothing'],
    [{ parts: [{ size: 1 }, {}] }, '"parts[1].size": expected a number from 0 to 1, found nothing'],
    [{ parts: [{ size: 1, at: [1, "2"] }] }, '"parts[0].at": expected two numbers, found [1, "2"]'],
    [{ parts: [{ size: 1, "a\nt": 0 }] }, 'unknown field "parts[0].a t"; expected one of size, at'],
  ];
  for (const [json, reason] of faults) {
    assertEquals(assertThrows(() => checkShape(shape, json, refuse), Error).message, reason);
  }
  const sound = { parts: [{ size: 0.5 }], other: 1 };
  assertEquals(checkShape(shape, sound, refuse), sound);
});
