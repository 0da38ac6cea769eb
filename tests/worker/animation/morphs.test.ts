import { assertAlmostEquals, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import type { Graph, Instance } from "../../../src/mod.ts";
import { SLOT_FLOATS } from "../../../src/protocol/pose_layout.ts";
import { findBlinks } from "../../../src/worker/import/ready/blinks.ts";
import { addFace, faceFile, faceOf, runtimeWith } from "../../support/faces.ts";
import { advance } from "../../support/local_worker.ts";
import { assertClose, assertRefused, GltfBuilder, type Json } from "../import/gltf/gltf_builder.ts";

const WEIGHTS = { node: 0, path: "weights" };

async function start(file: GltfBuilder, graph?: Graph) {
  const runtime = runtimeWith({ face: file });
  const instance = runtime.spawn(await runtime.load("face.glb"), { graph });
  const after = async (seconds: number) => {
    await advance(runtime, seconds);
    return drawn(instance);
  };
  return { instance, after };
}

const drawn = (instance: Instance) => faceOf(instance).slice(0, instance.model.weightNames.length);

Deno.test("a node's default weights win over its mesh's, and show where no clip keys them", async () => {
  const file = faceFile(["a", "b"]);
  file.json.meshes[0].weights = [0.25, 0.5];
  file.add("nodes", { mesh: 0, weights: [1, -1] });
  assertClose(await (await start(file)).after(0), [0.25, 0.5, 1, -1]);
});

Deno.test("weights are sampled in each interpolation", async () => {
  const cases: [string, number[], number[]][] = [
    ["STEP", [0.2, 1, 1, 0], [0.2, 1]],
    ["LINEAR", [0.2, 1, 1, 0], [0.4, 0.75]],
    // In-tangents, values and out-tangents, each for both targets. The second has only a slope.
    ["CUBICSPLINE", [9, 9, 0, 0, 0, 1, 0, 0, 1, 0, 9, 9], [0.15625, 2 * 0.140625]],
  ];
  for (const [interpolation, values, expected] of cases) {
    const file = faceFile(["a", "b"]);
    file.clip("talk", WEIGHTS, [0, 2], values, interpolation);
    const { instance, after } = await start(file);
    instance.play("talk");
    assertClose(await after(0.5), expected);
  }
});

Deno.test("weights are crossfaded, and go on smoothly through an inertial cut", async () => {
  for (const kind of ["crossfade", "inertial"] as const) {
    const file = faceFile(["a", "b"]);
    file.clip("A", WEIGHTS, [0], [1, 0]);
    file.clip("B", WEIGHTS, [0], [0, 1]);
    const layer = {
      name: "base",
      states: {},
      everyClip: {},
      start: "A",
      transitions: [{ seconds: 1, kind }],
    };
    const { instance, after } = await start(file, { layers: [layer] });
    await after(0);
    instance.play("B");
    const gone = kind === "crossfade" ? 0.25 : 0.15625;
    assertClose(await after(0.25), [1 - gone, gone]);
    assertClose(await after(1), [0, 1]);
  }
});

Deno.test("a mask covers a target by its mesh's node or by the bone that carries it, and layers add", async () => {
  const file = new GltfBuilder();
  const [face, belly] = ["Face", "Belly"].map((name) => addFace(file, ["a"], { name }));
  const skin = file.add("skins", { joints: [file.add("nodes", { name: "Head" })] });
  Object.assign((file.json.meshes[0].primitives as Json[])[0].attributes as Json, {
    JOINTS_0: file.accessor("VEC4", new Uint8Array(12)),
    WEIGHTS_0: file.accessor("VEC4", [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
  });
  Object.assign(file.json.nodes[face], { skin, weights: [0.2] });
  file.clip("swell", WEIGHTS, [0, 1], [0.5, 1]);
  (file.json.animations[0].channels as Json[]).push({ sampler: 0, target: { node: belly, path: "weights" } });
  const cases: [Partial<Graph["layers"][number]>, number[]][] = [
    [{ mask: { bone: "Head" } }, [0.75, 0]],
    [{ mask: { bone: "Head", invert: true } }, [0.2, 0.75]],
    [{ mask: { bone: "Belly" }, weight: 0.4 }, [0.2, 0.3]],
    [{ additive: true }, [0.45, 0.25]],
  ];
  for (const [settings, expected] of cases) {
    const top = { name: "top", states: {}, everyClip: {}, start: "swell", ...settings };
    assertClose(
      await (await start(file, { layers: [{ name: "base", states: {} }, top] })).after(0.5),
      expected,
    );
  }
});

Deno.test("an instance holds every target of a name over its clips, until it lets go", async () => {
  const file = faceFile(["a", "b"]);
  addFace(file, ["b", ""]);
  file.clip("A", WEIGHTS, [0], [1, 0.5]);
  const { instance, after } = await start(file);
  assertEquals([instance.model.morphTargets, instance.morphWeight("b")], [["a", "b", "1"], null]);
  instance.play("A");
  instance.setMorph("b", -2);
  assertClose(await after(0), [1, -2, -2, 0]);
  instance.setMorph("b", null);
  assertClose(await after(0), [1, 0.5, 0, 0]);
  assertEquals(instance.morphWeight("b"), 0.5);
  assertThrows(
    () => instance.setMorph("c", 1),
    Error,
    'no morph target "c". The morph targets are: "a", "b"',
  );
  assertThrows(() => instance.setMorph("a", NaN), Error, "found NaN");
  assertThrows(() => instance.setExpression("a", 1), Error, "The expressions are: none");
});

Deno.test("a block lists only the targets in use, and its bounds hold what they move", async () => {
  const names = Array.from({ length: 60 }, (_, index) => `t${index}`);
  const { instance, after } = await start(faceFile(names, { scale: [2, 2, 2] }));
  const top = () => instance.shown.poses[instance.slot * SLOT_FLOATS + 5];
  await after(0);
  assertEquals(faceOf(instance)[60], -1);
  assertAlmostEquals(top(), 2, 1e-4);
  instance.setMorph("t9", 3);
  instance.setMorph("t59", 0.5);
  await after(0);
  assertClose(faceOf(instance).subarray(60, 63), [9, 59, -1]);
  assertAlmostEquals(top(), 2 + 2 * (30 + 30), 1e-3);
});

Deno.test("added clips find targets by node and name, or by name alone, and say what they miss", async () => {
  const face = faceFile(["a", "b"]), talk = faceFile(["b", "gone", "a", "c"]);
  addFace(face, ["a", "c"], { name: "Teeth" });
  talk.clip("talk", WEIGHTS, [0], [0.1, 0.2, 0.3, 0.4]);
  const runtime = runtimeWith({ face, talk });
  for (
    const model of [await runtime.load("face.glb"), (await runtime.loadHero({ paths: ["face.glb"] })).model]
  ) {
    const instance = runtime.spawn(model);
    await runtime.addClips(model, ["talk.glb"]);
    instance.play("talk");
    await advance(runtime, 0);
    assertClose(drawn(instance), [0.3, 0.1, 0, 0.4]);
    assertStringIncludes(model.warnings.join(), "talk.glb: the model has no morph target or expression for");
    assertStringIncludes(model.warnings.join(), "gone");
  }
});

Deno.test("sparse and quantized targets are read, and a mesh with no normals gets flat ones for each", async () => {
  const file = new GltfBuilder();
  const sparse = {
    count: 1,
    indices: { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 },
    values: { bufferView: file.view(Float32Array.of(0, -1, 1)) },
  };
  file.meshNode({}, {
    targets: [
      { POSITION: file.add("accessors", { componentType: 5126, type: "VEC3", count: 3, sparse }) },
      { POSITION: file.accessor("VEC3", Int16Array.of(0, 0, 0, 32767, 0, 0, 0, 0, 0), { normalized: true }) },
    ],
  });
  const [folded, widened] = (await file.load()).appearance.geometries[0].morphs!;
  assertClose(folded.positions, [0, 0, 0, 0, 0, 0, 0, -1, 1]);
  assertClose(folded.normals!, [0, -1, -1, 0, -1, -1, 0, -1, -1]);
  assertClose([...widened.vertices, ...widened.positions], [1, 1, 0, 0]);
});

Deno.test("a bad target or weight channel is a warning that names it, and the rest loads", async () => {
  const faults: ((file: GltfBuilder) => unknown)[] = [
    () => 7,
    () => ({ POSITION: 99 }),
    () => ({ NORMAL: "length" }),
    (file) => ({ POSITION: file.accessor("VEC3", [0, 0, 1]) }),
    (file) => ({ POSITION: file.accessor("VEC3", [0, 0, 1], { count: 3 }) }),
    (file) => ({ POSITION: file.accessor("VEC3", Array(9).fill(NaN)) }),
  ];
  for (const fault of faults) {
    const file = faceFile(["bad", "good"]);
    ((file.json.meshes[0].primitives as Json[])[0].targets as unknown[])[0] = fault(file);
    file.clip("short", WEIGHTS, [0, 1], [0, 1, 0]);
    const { appearance, warnings } = await file.load();
    assertEquals(appearance.geometries[0].morphs!.map(({ vertices }) => vertices.length), [0, 1]);
    assertStringIncludes(warnings[0], 'mesh 0: the morph target "bad" is left out');
    assertStringIncludes(warnings[1], 'clip "short": the weights of node 0 "Face" are left out');
  }
});

Deno.test("targets count towards the limits", async () => {
  const file = new GltfBuilder();
  const POSITION = file.accessor("VEC3", new Float32Array(9000));
  file.meshNode({ POSITION }, { targets: Array(16_000).fill({ POSITION }) });
  await assertRefused(file.load(), "model.glb", "once decoded");
  file.add("nodes", { mesh: 0 });
  await assertRefused(file.load(), "model.glb", "32000 morph targets");
});

Deno.test("a blink is found by its name, and no eye closes twice", () => {
  const blinksOf = (...names: string[]) =>
    findBlinks(names.map((name) => ({ name, node: 0, nodeName: "", rest: 0 }))).map((index) => names[index]);
  for (
    const name of ["Blink", "eyes_closed", "Fcl_EYE_Close", "blendShape1.blink", "Eye Blink", "まばたき"]
  ) {
    assertEquals(blinksOf("mouthClose", "Blink_L", name), [name]);
  }
  for (
    const pair of [["eyeBlinkLeft", "eyeBlinkRight"], ["eyeBlink_L", "eyeBlink_R"], [
      "EYE-close.L",
      "EYE-close.R",
    ]]
  ) {
    assertEquals(blinksOf("eyeSquintLeft", ...pair), pair);
  }
  assertEquals(blinksOf("close", "blinker", "jawOpen"), []);
});

Deno.test("heroes blink, each in his own time, unless the blink is held; other models do not", async () => {
  const runtime = runtimeWith({ face: faceFile(["blink"]) });
  const { model } = await runtime.loadHero({ paths: ["face.glb"] });
  const instances = [model, model, model, await runtime.load("face.glb")].map((each) => runtime.spawn(each));
  instances[2].setMorph("blink", 0);
  const shut = instances.map((): number[] => []);
  for (let frame = 0; frame < 360; frame++) {
    await advance(runtime, 1 / 30);
    instances.forEach((instance, index) => instance.morphWeight("blink") === 1 && shut[index].push(frame));
  }
  assertEquals(shut.map(({ length }) => length >= 2 && length < 16), [true, true, false, false]);
  assertEquals([shut[0][0] === shut[1][0], shut[2], shut[3]], [false, [], []]);
});
