import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { type Block, parseBlockPar } from "../../../../src/worker/import/composite/block_par.ts";
import { refuseIn } from "../../../../src/worker/import/composite/line_error.ts";

interface Outline {
  name: string;
  entries: [string, string][];
  blocks: Outline[];
}

function outline({ name, entries, blocks }: Block): Outline {
  return { name, entries: entries.map(({ key, value }) => [key, value]), blocks: blocks.map(outline) };
}

function parse(text: string): Block {
  return parseBlockPar(text, refuseIn("a.cvo"));
}

Deno.test("blocks may be named, nameless, empty, nested or on one line", () => {
  const { blocks } = parse(
    "Hull { // a comment {\n  Id = 1 // another }\n  Inner\n\n  {}\n}\n{}{ Model=a b.glb?x={y} }",
  );
  assertEquals(blocks.map(outline), [
    { name: "Hull", entries: [["Id", "1"]], blocks: [{ name: "Inner", entries: [], blocks: [] }] },
    { name: "", entries: [], blocks: [] },
    { name: "", entries: [["Model", "a b.glb?x={y}"]], blocks: [] },
  ]);
  assertEquals([blocks[0].entries[0].line, blocks[0].blocks[0].line, blocks[2].line], [2, 3, 7]);
});

Deno.test("a fault in the syntax is reported at its line", () => {
  const faults = [
    ["A {}\nHull {\n  Id=1\n", 'line 2: the block "Hull" is never closed'],
    ["A {\n  Id=1\nB {\n}", 'line 1: the block "A" is never closed'],
    ["A {}\r}", 'line 2: this "}" closes no block'],
    ["A {\r\n  Model hull.glb\r\n}", 'line 2: expected Name { or Key=Value, found "Model hull.glb"'],
    ["A {}\nB", "line 2: expected Name {"],
    ["A = {\n}", "line 1: expected Name {"],
    ["A {\n=1 }", "line 2: expected a key"],
  ];
  for (const [text, message] of faults) assertThrows(() => parse(text), FileError, `a.cvo: ${message}`);
});

Deno.test("blocks nest to 32 levels and no further", () => {
  assertEquals(parse("{".repeat(32) + "}".repeat(32)).blocks.length, 1);
  assertThrows(
    () => parse("{\n".repeat(500_000)),
    FileError,
    "line 33: blocks are nested past the limit of 32",
  );
});

Deno.test("any tree of blocks reads back the same, however it is spaced", async () => {
  const word = fc.stringMatching(/^[A-Za-zЖя0-9_.]{1,6}$/);
  const { block } = fc.letrec<{ block: Outline }>((tie) => ({
    block: fc.record({
      name: fc.oneof(word, fc.constant("")),
      entries: fc.array(fc.tuple(word, fc.stringMatching(/^([a-z0-9.]([a-z ,=?\\]{0,6}[a-z])?)?$/)), {
        maxLength: 3,
      }),
      blocks: fc.oneof({ maxDepth: 3 }, fc.constant<Outline[]>([]), fc.array(tie("block"), { maxLength: 3 })),
    }),
  }));
  const spacing = fc.tuple(
    fc.constantFrom("", " ", "\t "),
    fc.constantFrom("\n", "\r\n", "\r", " // }\n\n"),
    fc.boolean(),
  );
  const property = fc.property(block, spacing, (tree, [gap, end, braceBelow]) => {
    const write = ({ name, entries, blocks }: Outline): string =>
      [
        name + (braceBelow ? end : gap) + "{",
        ...entries.map((entry) => gap + entry.join(`${gap}=${gap}`)),
        ...blocks.map(write),
        "}",
      ].join(end);
    assertEquals(JSON.stringify(parse(write(tree)).blocks.map(outline)), JSON.stringify([tree]));
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});
