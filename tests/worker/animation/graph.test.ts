import { assertAlmostEquals, assertEquals, assertLess, assertThrows } from "@std/assert";
import { mat4, quat } from "gl-matrix";
import type { Graph } from "../../../src/mod.ts";
import type { Layer } from "../../../src/protocol/graph.ts";
import { seededRandom } from "../../../src/math/random.ts";
import { advance, localRuntime } from "../../support/local_worker.ts";
import { loadRig, rigFile, type Track, xOf } from "../../support/rigs.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";

const CLIPS = Object.fromEntries(
  ["Zero", "Ten", "Hundred", "Ramp", "LongRamp", "FiveToSix"].map((clip) => [clip, { clip }]),
);

async function spawn(layers: Partial<Layer>[], parameters: Graph["parameters"] = {}, bytes?: Uint8Array) {
  const { runtime, model } = await loadRig(bytes);
  const graph = {
    parameters,
    layers: layers.map((layer, at) => ({ name: `${at}`, states: CLIPS, ...layer })),
  };
  const instance = runtime.spawn(model, { graph });
  const after = async (
    seconds: number,
    bone?: string,
  ) => (await advance(runtime, seconds), xOf(instance, bone));
  await advance(runtime, 0);
  return { instance, after };
}

Deno.test("a crossfade is linear, and the old clip plays on under it", async () => {
  const { instance, after } = await spawn([{ start: "Ramp" }]);
  instance.crossfade("Ten", 1);
  assertAlmostEquals(await after(0.25), 0.75 * 0.25 + 0.25 * 10, 1e-5);
  assertEquals(await after(0.75), 10);
});

Deno.test("an interrupted crossfade goes on from the pose on screen", async () => {
  const { instance, after } = await spawn([{ start: "Zero" }]);
  instance.crossfade("Ten", 1);
  await after(0.5);
  instance.crossfade("Hundred", 1);
  assertAlmostEquals(await after(0), 5, 1e-5);
  assertAlmostEquals(await after(0.1), 0.9 * 6 + 0.1 * 100, 1e-4);
});

Deno.test("fades that begin far faster than they end take no more memory, and go back to be used again", async () => {
  const { runtime, model } = await loadRig();
  async function pileUp(): Promise<number> {
    const instance = runtime.spawn(model);
    for (let fade = 0; fade < 100; fade++) {
      instance.crossfade(fade % 2 ? "Ten" : "Zero", 1);
      await advance(runtime, 0.001);
    }
    const { kernelBytes } = runtime.stats;
    await advance(runtime, 1);
    assertEquals(xOf(instance), 10);
    return kernelBytes;
  }
  const [first, second] = [await pileUp(), await pileUp()];
  assertLess(second - first, 500, "one more playback, and none of its fades");
});

Deno.test("an inertial transition starts with the position and velocity on screen, and ends on time", async () => {
  const { instance, after } = await spawn([{
    start: "Ramp",
    transitions: [{ kind: "inertial", seconds: 0.5 }],
  }]);
  await after(1);
  instance.play("Zero");
  assertAlmostEquals(await after(0.001), 1.001, 2e-5);
  assertAlmostEquals(await after(0.001), 1.002, 1e-4);
  assertEquals(await after(0.5), 0);
});

Deno.test("inertial transitions keep the velocity continuous however often they are interrupted", async () => {
  const { instance, after } = await spawn([{
    start: "Zero",
    transitions: [{ kind: "inertial", seconds: 0.2 }],
  }]);
  const random = seededRandom(3);
  const xs: number[] = [];
  for (let frame = 0; frame < 1500; frame++) {
    if (random() < 0.02) {
      instance.play(["Zero", "Ten", "FiveToSix"][Math.floor(random() * 3)], { loop: false });
    }
    xs.push(await after(0.001));
  }
  // The cubic's acceleration is at most 6 x / T^2 + 4 v / T: under 4,000 here, or 0.004 a frame squared.
  assertLess(Math.max(...xs.slice(2).map((x, at) => Math.abs(x - 2 * xs[at + 1] + xs[at]))), 0.004);
  assertLess(4, Math.max(...xs));
});

Deno.test("the first transition that fits is used, and may keep the clip's time", async () => {
  const transitions = [{ from: "Ramp", to: "LongRamp", seconds: 0, keepTime: true }, { seconds: 1 }];
  const { instance, after } = await spawn([{ start: "Ramp", transitions }]);
  await after(1);
  instance.play("LongRamp");
  assertAlmostEquals(await after(1), 1);
  instance.play("Ten");
  assertAlmostEquals(await after(0.5), (1.25 + 10) / 2, 1e-5);
});

Deno.test("a mask covers a bone and all below it, or the inverse", async () => {
  for (const [invert, body, arm, leg] of [[false, 10, 20, 0], [true, 0, 0, 10]] as const) {
    const { instance } = await spawn([{ start: "Zero" }, { start: "Ten", mask: { bone: "body", invert } }]);
    assertEquals(["body", "arm", "leg"].map((bone) => xOf(instance, bone)), [body, arm, leg]);
  }
});

Deno.test("a layer that stops fades to what is below it", async () => {
  const { instance, after } = await spawn([{ start: "Ten" }, { start: "Hundred" }]);
  instance.layer("1").crossfade(null, 1);
  assertAlmostEquals(await after(0.5), 55, 1e-4);
  assertEquals(await after(0.5), 10);
});

Deno.test("an additive layer adds its clip's change from its first frame, by its weight", async () => {
  const { after } = await spawn([{ start: "Ten" }, { start: "FiveToSix", additive: true, weight: 0.5 }]);
  assertAlmostEquals(await after(0.5), 10.25, 1e-5);
});

Deno.test("keepFacing turns a masked bone back by how far the layer below turns its parent", async () => {
  const turn = (degrees: number): Track[] => [
    { node: 0, path: "rotation", times: [0], values: [...quat.fromEuler([], 0, degrees, 0)] },
  ];
  // No clip moves the spine, and there are enough nodes above it that it is not in the hips' group of four.
  const between = [2, 3, 4].map((child) => ({ children: [child] }));
  const bytes = rigFile([{ name: "hips", children: [1] }, ...between, { name: "spine" }], {
    Left: turn(60),
    Right: turn(-20),
  });
  const states = { Left: { clip: "Left" }, Right: { clip: "Right" } };
  const upper = { states, start: "Right", mask: { bone: "spine" }, keepFacing: true };
  const { instance } = await spawn([{ states, start: "Left" }, upper], {}, bytes);
  const yaws = ["hips", "spine"].map((bone) =>
    Math.asin(instance.boneMatrix(mat4.create(), bone)![8]) * 180 / Math.PI
  );
  assertEquals(yaws.map(Math.round), [60, -20]);
});

Deno.test("a 1D blend space mixes its two nearest clips, and holds beyond the last", async () => {
  const clips = [{ clip: "Zero", at: 0 }, { clip: "Ten", at: 2 }, { clip: "Hundred", at: 4 }];
  const { instance, after } = await spawn([{ start: "go", states: { go: { blend: "speed", clips } } }], {
    speed: {},
  });
  for (const [speed, x] of [[0.5, 2.5], [2, 10], [3, 55], [9, 100], [-1, 0]]) {
    instance.set("speed", speed);
    assertAlmostEquals(await after(0.1), x, 1e-4, `at ${speed}`);
  }
});

Deno.test("a 2D blend space mixes by direction and then by speed", async () => {
  const go = {
    blend: ["right", "forward"] as [string, string],
    clips: [{ clip: "Zero", at: [0, 0] }, { clip: "Ten", at: [0, 2] }, { clip: "Hundred", at: [2, 0] }] as {
      clip: string;
      at: [number, number];
    }[],
  };
  const { instance, after } = await spawn([{ start: "go", states: { go } }], { right: {}, forward: {} });
  for (const [right, forward, x] of [[0, 2, 10], [1, 0, 50], [Math.SQRT2, Math.SQRT2, 55], [0, 0, 0]]) {
    instance.set("right", right);
    instance.set("forward", forward);
    assertAlmostEquals(await after(0.1), x, 0.03, `at ${right}, ${forward}`);
  }
});

Deno.test("clips of different lengths in a blend space share one phase", async () => {
  const clips = [{ clip: "Ramp", at: 1 }, { clip: "LongRamp", at: 2 }];
  const { after } = await spawn([{ start: "go", states: { go: { blend: "speed", clips } } }], {
    speed: { initial: 1.5 },
  });
  // Half of each makes a cycle of three seconds.
  assertAlmostEquals(await after(1.5), 1, 1e-5);
  assertAlmostEquals(await after(2.25), 0.5, 1e-5);
});

Deno.test("a graph that names what the model lacks is refused, with the names that there are", async () => {
  const { runtime, model } = await loadRig();
  const refuses = (layer: Partial<Layer>, message: string) =>
    assertThrows(
      () =>
        runtime.spawn(model, {
          graph: { parameters: { speed: {} }, layers: [{ name: "base", states: CLIPS, ...layer }] },
        }),
      Error,
      `rig.glb: ${message}`,
    );
  refuses({ states: { a: { clip: "Run" } } }, 'there is no clip "Run". The clips are: "Zero", "Ten"');
  refuses({ mask: { bone: "tail" } }, 'there is no bone "tail". The bones are: "body", "arm", "leg"');
  refuses({ weight: "sped" }, 'there is no parameter "sped". The parameters are: "speed"');
  refuses({ transitions: [{ to: "Fly", seconds: 1 }] }, 'there is no state "Fly"');
  refuses({ states: { a: { clip: "Ten", motion: "distance" } } }, "distance matching needs a humanoid");
});

Deno.test("a joint that jumps as an inertial transition begins is not sent spinning", async () => {
  const turned = (
    degrees: number,
  ) => [0, Math.sin(degrees * Math.PI / 360), 0, Math.cos(degrees * Math.PI / 360)];
  const track = (to: number) => ({
    node: 0,
    path: "rotation" as const,
    interpolation: "STEP" as const,
    times: [0, 0.105, 1],
    values: [0, to, to].flatMap(turned),
  });
  const runtime = localRuntime(
    memoryFiles({ "rig.glb": rigFile([{ name: "foot" }], { Jumps: [track(80)], Still: [track(0)] }) }),
  );
  const instance = runtime.spawn(await runtime.load("rig.glb"));
  instance.play("Jumps");
  await advance(runtime, 0.1);
  instance.play("Still", { fade: { kind: "inertial", seconds: 0.3 } });
  for (let frame = 0; frame < 30; frame++) {
    await advance(runtime, 0.01);
    assertAlmostEquals(instance.boneMatrix([], "foot")![0], 1, 1e-3);
  }
});
