import { assert, assertEquals, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { validateBytes } from "gltf-validator";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROLES } from "../../../src/protocol/hero.ts";
import { loadHero } from "../../../src/worker/import/hero/load_hero.ts";
import { ASSETS } from "../../../tools/cli.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { MODELS, testWith } from "../../support/requirements.ts";
import { MIXAMO } from "../../support/traces.ts";
import { watch } from "./hero/support.ts";

Deno.test("clips.glb is valid glTF, and well under half the size of hero.glb", async () => {
  const [clips, hero] = ["clips.glb", "hero.glb"].map((name) =>
    new Uint8Array(readFileSync(join(ASSETS, name)))
  );
  const { issues } = await validateBytes(clips);
  assertEquals([issues.numErrors, issues.numWarnings], [0, 0]);
  assertLess(clips.length, 0.4 * hero.length);
});

for (const [name, path] of [["Mixamo", MIXAMO[0]], ["short-legged", "kaykit-knight/Knight.glb"]]) {
  testWith(
    ["corpus"],
    `the ${name} hero borrows the same poses from clips.glb as from hero.glb`,
    async () => {
      const load = (library: string) =>
        loadHero(diskFiles, { paths: [join(MODELS, path)], library: join(ASSETS, library) });
      const [small, whole] = [await load("clips.glb"), await load("hero.glb")];
      assertEquals(small.info.roles, whole.info.roles);
      const borrowed = ROLES.filter((role) => whole.info.roles[role]?.borrowed);
      assert(borrowed.length > 0);
      const bones = Object.keys(whole.info.humanoid!);
      for (const role of borrowed) {
        const [found, expected] = [small, whole].map((hero) =>
          watch(hero, role, 20, (at) => bones.map(at)).flat()
        );
        assertLess(
          Math.max(...found.map((position, index) => vec3.distance(position, expected[index]))),
          1e-3,
          role,
        );
      }
    },
  );
}
