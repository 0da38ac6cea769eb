import { assertEquals, assertLess, assertRejects, assertStringIncludes } from "@std/assert";
import { vec3 } from "gl-matrix";
import { positionOf } from "../../../../src/math/expressions.ts";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import { loadFirst } from "../gltf/gltf_builder.ts";
import { walkerBvh } from "./bvh_builder.ts";

const load = (text: string) => loadFirst({ "takes/Slow Walk.bvh": new TextEncoder().encode(text) });

async function assertHandAt(text: string, time: number, wanted: vec3): Promise<void> {
  const model = await load(text);
  const poser = new Poser(model);
  poser.pose(model.clips[0], time);
  const found = positionOf(poser.global([], model.nodes.findIndex(({ name }) => name === "LeftHand")));
  poser.dispose();
  assertLess(vec3.distance(found, wanted), 1e-4, `the hand is at ${found}`);
}

Deno.test("a BVH in any usual unit is in metres, with one clip that has the file's name and times", async () => {
  for (const unit of [0.1, 1, 2.54, 2.54 / 0.45, 10, 100]) {
    await assertHandAt(walkerBvh({ unit }), 0.25, [0.72, 1.43, 0.25]);
  }
  const { clips } = await load(walkerBvh());
  assertEquals(clips.map(({ name, start, end }) => [name, start, end]), [["Slow Walk", 0, 0.5]]);
});

Deno.test("a BVH's turns apply in the order of its channels", async () => {
  await assertHandAt(walkerBvh({ order: "YZX", hips: [90, 90, 0] }), 0, [0, 1.68, 0.47]);
  await assertHandAt(walkerBvh({ order: "ZYX", hips: [90, 90, 0] }), 0, [-0.47, 0.96, -0.72]);
});

Deno.test("a BVH with +Z up is stood up", async () => {
  const zUp = walkerBvh().replace(/OFFSET (\S+) (\S+) (\S+)/g, (_, x, y, z) => `OFFSET ${x} ${-z} ${y}`)
    .replace("Yposition Zposition", "Zposition Yposition");
  await assertHandAt(zUp, 0.5, [0.72, 1.43, -0.5]);
});

Deno.test("a BVH is the same however it is typed", async () => {
  const clean = walkerBvh({ unit: 100 });
  const forms = [
    `\ufeff# Exported\n\n${clean}\n\n`,
    clean.replaceAll("\n", "\r"),
    clean.replaceAll(" ", "\t").replaceAll("\n", " \r\n"),
    clean.replaceAll(".", ","),
    clean.replace("Frames: ", "frames :").replaceAll("\n{", " {").replaceAll("OFFSET", "offset"),
  ];
  for (const form of forms) assertEquals(await load(form), await load(clean));
});

Deno.test("a bad BVH is refused with its line, and a wrong count of frames is a warning", async () => {
  const clean = walkerBvh();
  const faults = [
    [
      clean.replace("Xposition", "Wposition"),
      'line 5: expected a channel, such as Xrotation, found "Wposition"',
    ],
    [clean.replace("Time: 0.5", "Time: 0"), "expected a frame time from"],
    [clean.replace("0 96 0", "0 NaN 0"), 'expected 48 numbers in frame 1, found "NaN"'],
    [clean.replace("0 96 0", "0 96"), "expected 48 numbers in frame 1 and then the end of a line"],
    [clean.slice(0, -20), "truncated: expected 48 numbers in frame 2"],
    ["walk", "not a BVH file"],
  ];
  for (const [text, cause] of faults) await assertRejects(() => load(text), FileError, cause);
  assertStringIncludes(
    (await load(clean.replace("Frames: 2", "Frames: 2000000000"))).warnings[0],
    "and has 2,",
  );
});
