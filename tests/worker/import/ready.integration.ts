import { assert, assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { mat4 } from "gl-matrix";
import { join } from "node:path";
import type { LoadRequest } from "../../../src/protocol/messages.ts";
import { runLoad } from "../../../src/worker/loads.ts";
import { fromBytes, toBytes } from "../../../src/worker/plain_bytes.ts";
import { ASSETS } from "../../../tools/cli.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { advance, localRuntime } from "../../support/local_worker.ts";

const KNIGHT = { paths: [join(ASSETS, "hero.glb")] };

Deno.test("a hero loses nothing on his way from the importer to the pose worker", async () => {
  const { models } = await runLoad({ type: "load", id: 0, kind: "hero", source: KNIGHT }, () => diskFiles);
  assertEquals(fromBytes(toBytes(models)), models);
});

Deno.test("only a clip that travels is stored a second time, in place", async () => {
  const request: LoadRequest = { type: "load", id: 0, kind: "hero", source: KNIGHT };
  const { models: [[, ready]], result } = structuredClone(await runLoad(request, () => diskFiles));
  assert("heroFile" in result);
  const names = result.model.clips.map(({ name }) => name);
  const stilled = names.filter((_, clip) => ready.clips[clip].inPlace !== ready.clips[clip].original);
  assert(
    stilled.includes("Dodge") && !stilled.includes("Run") && !stilled.includes("role:dodge"),
    `${stilled}`,
  );
});

Deno.test("a clip's root motion is what inPlace takes out of it, and a slash has its cut", async () => {
  const runtime = localRuntime(diskFiles);
  const { model } = await runtime.loadHero(KNIGHT);
  const { moveset, roles } = model.hero;
  const clip = (name: string) => model.clips.find((clip) => clip.name === name)!;
  assertEquals([clip("Run").rootMotion, clip("role:run").rootMotion, clip("Run").cut], [null, null, null]);
  assertEquals(clip("role:dodge").rootMotion, moveset.dodge);
  for (const [index, role] of (["slash", "slash2"] as const).entries()) {
    const { active } = moveset.slashes[index];
    assertEquals([clip(`role:${role}`).cut, clip(roles[role]!.clip).cut], [active, active]);
  }

  const instances = [false, true].map((inPlace) => {
    const states = { dodge: { clip: "Dodge", loop: false, inPlace } };
    return runtime.spawn(model, { graph: { layers: [{ name: "all", states, start: "dodge" }] } });
  });
  for (let frame = 0; frame < 30; frame++) await advance(runtime, 0.1);
  const [travelled, stayed] = instances.map((instance) => instance.boneMatrix(mat4.create(), "hips")![14]);
  assertLess(Math.abs(stayed), 0.2);
  assertLess(1, travelled);
  assertAlmostEquals(clip("Dodge").rootMotion!.samples.at(-2)!, travelled - stayed, 1e-3);
});
