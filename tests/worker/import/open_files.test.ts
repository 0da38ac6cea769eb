import { assertEquals } from "@std/assert";
import { MEBIBYTE } from "../../../src/worker/import/limits.ts";
import { openFiles } from "../../../src/worker/import/open_files.ts";
import { assertRefused, utf8 } from "./gltf/gltf_builder.ts";

Deno.test("a dropped file is found exactly, or but for case, or without its folder", async () => {
  const names = ["hero/a.bin", "hero/A.bin", "hero/Skin.PNG", "flat.png"];
  const files = openFiles(Object.fromEntries(names.map((name) => [name, new Blob([name])])), () => {});
  assertEquals(await files.read("hero/a.bin"), utf8("hero/a.bin"));
  assertEquals(await files.read("HERO/skin.png"), utf8("hero/Skin.PNG"));
  assertEquals(await files.read("textures/Flat.png"), utf8("flat.png"));
  for (const missing of ["other/a.bin", "constructor"]) assertEquals(await files.read(missing), null);
});

Deno.test("progress counts the files that are read, and ends at their total", async () => {
  const reports: number[][] = [];
  const files = openFiles(
    { a: new Blob(["abc"]), b: new Blob(["de"]), c: new Blob(["unread"]) },
    (...bytes) => reports.push(bytes),
  );
  await files.read("a");
  await files.read("b");
  assertEquals(reports, [[0, 3], [3, 3], [3, 5], [5, 5]]);
});

Deno.test("a dropped file past the limit is refused unread", async () => {
  const huge = new Blob(Array(257).fill(new Blob([new Uint8Array(MEBIBYTE)])));
  let reports = 0;
  await assertRefused(
    openFiles({ "huge.glb": huge }, () => reports++).read("huge.glb"),
    "huge.glb",
    "256 MiB",
  );
  assertEquals(reports, 0);
});

Deno.test("a server's index page stands for a missing file, and a model that it calls a page is read", async () => {
  const read = (text: string, type: string) => {
    const answer = new Response(text, { headers: { "content-type": type } });
    return openFiles(undefined, () => {}, () => Promise.resolve(answer)).read("http://localhost/a.glb");
  };
  assertEquals(await read("\uFEFF\n<!DOCTYPE html>", "text/html; charset=utf-8"), null);
  assertEquals(await read("glTF", "text/html"), utf8("glTF"));
  // A page that was saved under a model's name is there, and the importer says what it is.
  assertEquals(await read("<html>", "model/gltf-binary"), utf8("<html>"));
});
