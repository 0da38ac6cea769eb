import { assertEquals } from "@std/assert";
import { join } from "node:path";
import { MEBIBYTE } from "../../src/worker/import/limits.ts";
import { diskFiles, recordingDiskFiles } from "../../tools/disk_files.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { assertRefused, utf8 } from "../worker/import/gltf/gltf_builder.ts";

Deno.test("a file is found but for case and Unicode form, and recorded as the real one", async () => {
  const real = "Textures/Герой.PNG".normalize("NFD");
  using folder = scratchFolder({ [real]: "pixels" });
  const files = recordingDiskFiles();
  const asked = `${folder.path}/textures/герой.png`;
  assertEquals(await files.read(asked), utf8("pixels"));
  assertEquals(await files.read(`${folder.path}/textures/other.png`), null);
  assertEquals([...files.found.keys()], [asked]);
  assertEquals(Deno.realPathSync(files.found.get(asked)!), join(folder.path, real));
});

Deno.test("a folder, or a name that no file could have, is no file", async () => {
  using folder = scratchFolder({ file: "" });
  for (const name of ["", "file/inside", "a\0b", "x".repeat(300), "x/".repeat(1900), "x/".repeat(50_000)]) {
    assertEquals(await diskFiles.read(`${folder.path}/${name}`), null);
  }
});

Deno.test("a file past the limit is refused", async () => {
  using folder = scratchFolder({ "huge.glb": "" });
  const path = join(folder.path, "huge.glb");
  Deno.truncateSync(path, 256 * MEBIBYTE + 1);
  await assertRefused(diskFiles.read(path), path, "256 MiB");
});
