import { assertEquals, assertGreater, assertMatch } from "@std/assert";
import { join } from "node:path";
import { VIEW } from "../../tools/sheet/board.ts";
import { testWith } from "../support/requirements.ts";
import { runTask } from "../support/run_task.ts";
import { scratchFolder } from "../support/scratch_folder.ts";

testWith(["browser"], "the sheet of a role is a row of pictures, each from two sides", async () => {
  using folder = scratchFolder();
  const { code, out, error } = await runTask("sheet", folder.path, "--clip", "run");
  const path = join(folder.path, "sheet.png");
  assertEquals([code, out.trim()], [0, path], error);
  const png = Deno.readFileSync(path);
  const [width, height] = [16, 20].map((at) => new DataView(png.buffer).getUint32(at));
  assertEquals([Math.floor(width / VIEW.width), Math.floor(height / VIEW.height)], [12, 1]);
  // Labels on a blank sheet take a small part of this.
  assertGreater(png.length, 100_000);
});

testWith(["browser"], "a filmstrip has a row for each replay or clip", async () => {
  using folder = scratchFolder({ "run.json": '{ "steps": [{ "seconds": 1, "move": [0, 1] }] }' });
  const strips = ["--strip", "run.json@0.1-0.4", "--strip", "pivotLeft", "--frames", "3", "--level", "flat"];
  const { code, error } = await runTask("sheet", folder.path, ...strips);
  assertEquals(code, 0, error);
  const png = Deno.readFileSync(join(folder.path, "sheet.png"));
  const [width, height] = [16, 20].map((at) => new DataView(png.buffer).getUint32(at));
  assertEquals([Math.floor(width / VIEW.width), Math.floor(height / VIEW.height)], [3, 2]);
  assertGreater(png.length, 50_000);
});

Deno.test("the sheet refuses heroes that are named in both ways", async () => {
  using folder = scratchFolder();
  const { code, error } = await runTask("sheet", folder.path, "a.glb", "--hero", "b.glb");
  assertEquals(code, 1);
  assertMatch(error, /^a\.glb: name heroes either/);
});
