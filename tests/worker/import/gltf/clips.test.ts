import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { assertClose, assertRefused, triangleFile } from "./gltf_builder.ts";

const MOVE = { node: 0, path: "translation" };

Deno.test("clips keep their order and names, and no two have the same one", async () => {
  const file = triangleFile();
  for (const name of ["mixamo.com", "mixamo.com", "mixamo.com (2)", undefined, "Armature|Run"]) {
    file.clip(name, MOVE, [0], [0, 0, 0]);
  }
  const names = (await file.load()).clips.map((clip) => clip.name);
  assertEquals(names, ["mixamo.com", "mixamo.com (3)", "mixamo.com (2)", "animation_3", "Armature|Run"]);
});

Deno.test("a clip with nothing that we can play still counts, and has its length", async () => {
  const file = triangleFile();
  file.clip("smile", { node: 0, path: "weights" }, [0.5, 2], [0, 1]);
  file.clip("aimless", { path: "translation" }, [1], [0, 0, 0]);
  assertEquals((await file.load()).clips, [
    { name: "smile", start: 0.5, end: 2, channels: [] },
    { name: "aimless", start: 0, end: 0, channels: [] },
  ]);
});

Deno.test("channels that share key times share one array, and a later channel replaces an earlier", async () => {
  const file = triangleFile();
  const input = file.accessor("SCALAR", [0, 1]);
  const samplers = [1, 2, 3].map((value) => ({ input, output: file.accessor("VEC3", Array(6).fill(value)) }));
  const targets = [MOVE, { node: 0, path: "scale" }, MOVE];
  file.add("animations", { samplers, channels: targets.map((target, sampler) => ({ sampler, target })) });
  const { channels } = (await file.load()).clips[0];
  assertEquals(channels.map(({ path, values }) => [path, values[0]]), [["translation", 3], ["scale", 2]]);
  assert(channels[0].times === channels[1].times);
});

Deno.test("a path that we do not know, and values left over, are warnings", async () => {
  const file = triangleFile();
  file.clip("misspelt", { node: 0, path: "Scale" }, [0], [1, 1, 1]);
  file.clip("overlong", MOVE, [0], [1, 2, 3, 4, 5, 6]);
  const { clips, warnings } = await file.load();
  assertStringIncludes(warnings[0], 'clip "misspelt" animates "Scale"');
  assertStringIncludes(warnings[1], 'clip "overlong" has more values');
  assertClose(clips[1].channels[0].values, [1, 2, 3]);
});

Deno.test("keys that are out of order are sorted, with a warning", async () => {
  const file = triangleFile();
  file.clip("hop", MOVE, [1, 0, 2], [1, 1, 1, 0, 0, 0, 2, 2, 2]);
  const { clips: [{ channels: [{ times, values }] }], warnings } = await file.load();
  assertClose(times, [0, 1, 2]);
  assertClose(values, [0, 0, 0, 1, 1, 1, 2, 2, 2]);
  assertStringIncludes(warnings[0], "out of order");
});

Deno.test("rotation keys are made unit length, and their tangents are left alone", async () => {
  const file = triangleFile();
  file.clip("linear", { node: 0, path: "rotation" }, [0, 1], [0, 3, 0, 4, 0, 0, 0, 0]);
  file.clip("cubic", { node: 0, path: "rotation" }, [0], [5, 0, 0, 0, 0, 3, 0, 4, 0, 0, 0, 0], "CUBICSPLINE");
  const [linear, cubic] = (await file.load()).clips.map((clip) => clip.channels[0].values);
  assertClose(linear, [0, 0.6, 0, 0.8, 0, 0, 0, 1]);
  assertClose(cubic, [5, 0, 0, 0, 0, 0.6, 0, 0.8, 0, 0, 0, 0]);
});

Deno.test("keys that are NaN, infinite, absurd or too few are refused", async () => {
  const faults: [times: number[], values: number[], cause: string][] = [
    [[0, 1], [0, 0, 0, NaN, 0, 0], 'clip "Run": the translation of node 0 has a key that is NaN'],
    [[0, 1], [0, 0, 0, Infinity, 0, 0], "infinite"],
    [[0, NaN], [0, 0, 0, 0, 0, 0], "found NaN"],
    [[0, 1], [0, 0, 0, 3e38, 0, 0], "too far away"],
    [[0, 1], [0, 0, 0], "needs 6 numbers"],
  ];
  for (const [times, values, cause] of faults) {
    const file = triangleFile();
    file.clip("Run", MOVE, times, values);
    await assertRefused(file.load(), "model.glb", cause);
  }
});
