import { assertEquals, assertRejects } from "@std/assert";
import { formatReplay, isUnderEarlierRules, parseReplay } from "../../src/input/replay.ts";
import { FileError } from "../../src/protocol/file_error.ts";

const SAMPLE = `{ "version": 1, "tuning": "classic", "steps": [
  { "seconds": 2, "move": [0, 1], "sprint": true },
  { "seconds": 0.5, "jump": true, "look": [90, 0] } ] }`;

Deno.test("a typed replay is read as written", async () => {
  assertEquals(await parseReplay(SAMPLE, "a.json"), {
    version: 1,
    tuning: "classic",
    steps: [{ seconds: 2, move: [0, 1], sprint: true }, { seconds: 0.5, jump: true, look: [90, 0] }],
  });
});

Deno.test("the version and the tuning may be left out", async () => {
  assertEquals(await parseReplay(`{ "steps": [] }`, "a.json"), { version: 1, tuning: "default", steps: [] });
});

Deno.test("a byte-order mark, CRLF and UTF-16 read the same", async () => {
  const text = `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`;
  const units = [...text].map((character) => character.charCodeAt(0));
  const littleEndian = Uint8Array.from(units.flatMap((unit) => [unit & 255, unit >> 8]));
  const bigEndian = Uint8Array.from(units.flatMap((unit) => [unit >> 8, unit & 255]));
  for (const contents of [text, new TextEncoder().encode(text), littleEndian, bigEndian]) {
    assertEquals(await parseReplay(contents, "a.json"), await parseReplay(SAMPLE, "a.json"));
  }
});

Deno.test("a bad step is reported with its number and its field", async () => {
  const cases = [
    [`{}`, `"seconds" must be a number above 0, found nothing`],
    [`{ "seconds": -1 }`, `"seconds" must be a number above 0, found -1`],
    [`{ "seconds": "2" }`, `"seconds" must be a number above 0, found "2"`],
    [`{ "seconds": 1e999 }`, `"seconds" takes the replay past 86400 s`],
    [`{ "seconds": 1, "move": [1] }`, `"move" must be two numbers`],
    [`{ "seconds": 1, "move": [1e999, 0] }`, `"move" must be two numbers`],
    [`{ "seconds": 1, "look": [0, null] }`, `"look" must be two numbers`],
    [`{ "seconds": 1, "jump": "yes" }`, `"jump" must be true or false, found "yes"`],
    [`{ "seconds": 1, "jmup": true }`, `unknown field "jmup"`],
    [`null`, `expected an object`],
  ];
  for (const [step, reason] of cases) {
    const text = `{ "steps": [{ "seconds": 1 }, ${step}] }`;
    await assertRejects(() => parseReplay(text, "a.json"), FileError, `a.json: step 2: ${reason}`);
  }
});

Deno.test("a file that is no replay gets one line that says why", async () => {
  const cases = [
    [" \n", "the file is empty"],
    ["<html>\n<body>", "not valid JSON: line 1, column 1: "],
    ['\n{ "steps": [\n{ "seconds": 1 },\n] }', "not valid JSON: line 4, column 1: "],
    ["[]", "expected an object"],
    ["{}", `"steps" must be a list of steps`],
    [`{ "version": 3, "steps": [] }`, `"version" must be 1 or 2, found 3`],
    [`{ "version": 2, "mode": "race", "steps": [] }`, `"mode" must be "keep" or "siege", found "race"`],
    [`{ "version": 1, "steps": [{ "seconds": 1, "guard": true }] }`, `"guard" needs "version": 2, found 1`],
    [`{ "tuning": "fast", "steps": [] }`, `"tuning" must be "default" or "classic", found "fast"`],
    [`{ "tunning": "classic", "steps": [] }`, `unknown field "tunning"`],
  ];
  for (const [text, reason] of cases) {
    const error = await assertRejects(() => parseReplay(text, "a.json"), FileError, `a.json: ${reason}`);
    assertEquals(error.message.includes("\n"), false);
  }
});

Deno.test("version 2 is known by its buttons, and is written back whole", async () => {
  const text =
    `{ "mode": "keep", "difficulty": "easy", "steps": [{ "seconds": 1, "guard": true, "lock": true }] }`;
  const replay = await parseReplay(text, "a.json");
  assertEquals([replay.version, replay.difficulty, replay.steps[0].guard], [2, "easy", true]);
  assertEquals(await parseReplay(formatReplay(replay), "a.json"), replay);
});

Deno.test("a version 1 replay is under earlier rules only with enemies, a sword or a dodge", () => {
  const isEarlier = (version: 1 | 2, step: object, hasEnemies: boolean) =>
    isUnderEarlierRules({ version, tuning: "default", steps: [{ seconds: 1, ...step }] }, hasEnemies);
  assertEquals([isEarlier(1, { jump: true }, false), isEarlier(2, { attack: true }, true)], [false, false]);
  assertEquals(
    [isEarlier(1, {}, true), isEarlier(1, { attack: true }, false), isEarlier(1, { dodge: true }, false)],
    [true, true, true],
  );
});
