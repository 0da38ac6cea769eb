import { assert, assertGreater } from "@std/assert";
import * as fc from "fast-check";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { readCvo } from "../../../../src/worker/import/composite/cvo.ts";
import { Warnings } from "../../../../src/worker/import/warnings.ts";
import { utf8 } from "../gltf/gltf_builder.ts";

Deno.test("any bytes give parts or an error at a line of the file", async () => {
  const sample =
    "Hull {\n Id=1\n Model=hull.glb\n TextureBackScroll=0,0.00006\n}\n{\n Model=radar\n Link=Hull,mast\n}\n";
  const piece = fc.oneof(
    fc.constantFrom("{", "}", "=", "//", ",", "\n", "\r", "\0", "Id=1\n", ""),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const edited = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(3), piece), { maxLength: 4 }).map((edits) =>
    utf8(edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), sample))
  );
  const counts = { read: 0, refused: 0 };
  const property = fc.property(fc.oneof(edited, fc.uint8Array({ maxLength: 60 })), (bytes) => {
    try {
      assert(readCvo(bytes, "a.cvo", new Warnings()).every((part) => part.backScroll.every(Number.isFinite)));
      counts.read++;
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      const line = Number(/^a\.cvo: line (\d+): .+$/.exec(error.message)?.[1]);
      assert(
        line >= 1 && line <= 1 + bytes.filter((byte) => byte === 10 || byte === 13).length,
        error.message,
      );
      counts.refused++;
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 4000 });
  assertGreater(Math.min(counts.read, counts.refused), 400);
});
