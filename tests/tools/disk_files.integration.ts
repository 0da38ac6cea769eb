import { assertEquals } from "@std/assert";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MEBIBYTE } from "../../src/worker/import/limits.ts";
import { diskFiles, recordingDiskFiles } from "../../tools/disk_files.ts";
import { assertRefused, utf8 } from "../worker/import/gltf/gltf_builder.ts";

function testInFolder(name: string, run: (folder: string) => Promise<void>): void {
  Deno.test(name, async () => {
    const folder = mkdtempSync(join(tmpdir(), "footwork-"));
    try {
      await run(folder);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
}

testInFolder(
  "a file is found but for case and Unicode form, and recorded as the real one",
  async (folder) => {
    const real = join(folder, "Textures", "Герой.PNG".normalize("NFD"));
    mkdirSync(join(folder, "Textures"));
    writeFileSync(real, "pixels");
    const files = recordingDiskFiles();
    const asked = `${folder}/textures/герой.png`;
    assertEquals(await files.read(asked), utf8("pixels"));
    assertEquals(await files.read(`${folder}/textures/other.png`), null);
    assertEquals([...files.found].map(([path, found]) => [path, realpathSync(found)]), [[
      asked,
      realpathSync(real),
    ]]);
  },
);

testInFolder("a folder, or a name that no file could have, is no file", async (folder) => {
  writeFileSync(join(folder, "file"), "");
  for (const name of ["", "file/inside", "a\0b", "x".repeat(300), "x/".repeat(1900), "x/".repeat(50_000)]) {
    assertEquals(await diskFiles.read(`${folder}/${name}`), null);
  }
});

testInFolder("a file past the limit is refused", async (folder) => {
  const path = join(folder, "huge.glb");
  writeFileSync(path, "");
  truncateSync(path, 256 * MEBIBYTE + 1);
  await assertRefused(diskFiles.read(path), path, "256 MiB");
});
