// Lean, gaze, turned hips and distance matching, on the built-in hero and real rigs.
import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { mat4, vec3 } from "gl-matrix";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Graph } from "../../src/mod.ts";
import type { Snapshot } from "../../src/game/snapshot.ts";
import { makeReady } from "../../src/worker/import/ready/make_ready.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import type { Channel, Clip, Model } from "../../src/worker/model/model.ts";
import { ASSETS } from "../../tools/cli.ts";
import { diskFiles } from "../../tools/disk_files.ts";
import { advance, localRuntime } from "../support/local_worker.ts";
import { MODELS, testWith } from "../support/requirements.ts";
import { randomSteps, slide, worstPop } from "../support/trace_measures.ts";
import { loadPlayer, MIXAMO } from "../support/traces.ts";

const HERO = join(ASSETS, "hero.glb");
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

/** Degrees to the left that a pair of left and right bones faces. */
function facing({ bones }: Snapshot, bone: string): number {
  const [x, , z] = vec3.subtract([], bones[`left${bone}`], bones[`right${bone}`]);
  return Math.atan2(-z, x) * 180 / Math.PI;
}

Deno.test("he leans into a turn", async () => {
  const { play } = await loadPlayer();
  const leanToLeft = async (degrees: number) =>
    mean(
      (await play([{ seconds: 3, move: [0, 1], look: [degrees, 0] }])).filter(({ t }) => t > 1).map(
        ({ bones, position, yaw }) => {
          const [x, , z] = vec3.subtract([], bones.head, position);
          return x * Math.cos(yaw * Math.PI / 180) - z * Math.sin(yaw * Math.PI / 180);
        },
      ),
    );
  assertGreater(await leanToLeft(-360), 0.08);
  assertLess(await leanToLeft(360), -0.08);
  assertAlmostEquals(await leanToLeft(0), 0, 0.02);
});

Deno.test("his head turns to a target, no further than its limit, and ignores one behind him", async () => {
  const runtime = localRuntime(diskFiles);
  const { model } = await runtime.loadHero({ paths: [HERO] });
  for (const [degrees, expected] of [[30, 30], [-85, -60], [170, 0]]) {
    const instance = runtime.spawn(model, { procedural: true });
    const angle = degrees * Math.PI / 180;
    Object.assign(instance.body!, { look: 1, lookAt: [10 * Math.sin(angle), 1.6, 10 * Math.cos(angle)] });
    await advance(runtime, 2);
    const head = instance.boneMatrix(mat4.create(), "head")!;
    assertAlmostEquals(Math.atan2(head[8], head[10]) * 180 / Math.PI, expected, 2);
  }
});

testWith(["corpus"], "a hero with no strafes borrows them, and keeps his chest forward", async () => {
  const { play } = await loadPlayer(MIXAMO);
  const facings = async (move: [number, number]) => {
    const frames = (await play([{ seconds: 4, move, draw: true }])).filter(({ t }) => t > 2);
    return ["UpperLeg", "UpperArm"].map((bone) => mean(frames.map((frame) => facing(frame, bone))));
  };
  const [ahead, left] = [await facings([0, 1]), await facings([-1, 0])];
  // A run that is only turned to the side would have the hips at 90 degrees.
  assertAlmostEquals(left[0], 60, 5);
  assertAlmostEquals(left[1] - ahead[1], 0, 20);
});

Deno.test("distance matching picks the frame from the distance, however long it took", async () => {
  const runtime = localRuntime(diskFiles);
  const { model } = await runtime.loadHero({ paths: [HERO] });
  const graph: Graph = {
    layers: [{ name: "base", start: "run", states: { run: { clip: "Run", motion: "distance" } } }],
  };
  const instance = runtime.spawn(model, { graph });
  const toe = async (speed: number, seconds: number) => {
    instance.move(0, 0, speed * seconds);
    await advance(runtime, seconds);
    return instance.boneMatrix(mat4.create(), "leftToes")![14];
  };
  const start = await toe(0, 0);
  assertAlmostEquals(await toe(4.5, 0.02), start - 0.09, 0.005);
  assertAlmostEquals(await toe(0, 0.5), start - 0.09, 0.005);
});

/** A copy of a clip in which the root goes evenly from the first of two values to the second. */
function withRootTrack(model: Model, clip: Clip, path: Channel["path"], values: number[]): Clip {
  const track: Channel = {
    node: model.nodes.findIndex(({ name }) => name === "root"),
    path,
    interpolation: "LINEAR",
    times: Float32Array.of(clip.start, clip.end),
    values: Float32Array.from(values),
  };
  return { ...clip, name: `${clip.name} with a root ${path}`, channels: [...clip.channels, track] };
}

Deno.test("a clip that travels gives the same gait by its root as it does in place by its feet", async () => {
  const { model, info } = await loadHero(diskFiles, { paths: [HERO] });
  const run = model.clips.find(({ name }) => name === "Run")!;
  const travelling = withRootTrack(model, run, "translation", [0, 0, 0, 0, 0, 4.5 * (run.end - run.start)]);
  const { ready, clips } = makeReady({ ...model, clips: [...model.clips, run, travelling] }, info);
  assertEquals(clips.slice(-2).map(({ rootMotion }) => rootMotion !== null), [false, true]);
  for (const { gait } of ready.clips.slice(-2)) {
    assertAlmostEquals(gait.length / gait.period, 4.5, 0.05);
    assertAlmostEquals(gait.heading, 0, 0.02);
  }
});

Deno.test("a clip that turns on the spot is matched to the angle turned", async () => {
  const { model, info } = await loadHero(diskFiles, { paths: [HERO] });
  const idle = model.clips.find(({ name }) => name === "Idle")!;
  const turning = withRootTrack(model, idle, "rotation", [0, 0, 0, 1, 0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  const { gait } = makeReady({ ...model, clips: [...model.clips, turning] }, info).ready.clips.at(-1)!;
  assertAlmostEquals(gait.cycles * gait.length / gait.turnRadius, Math.PI / 2, 0.1);
});

const CHARACTERS = [
  ["kaykit-knight/Knight.glb"],
  ["quaternius-knight/KnightCharacter.glb"],
  ["quaternius-ual/AnimationLibrary_Godot_Standard.gltf"],
  ["gdquest-mannequiny/mannequiny-0.3.0.glb"],
  ["khronos/CesiumMan/CesiumMan.gltf"],
  ["animation-only/manny_med_mod.gltf", "animation-only/Med_MovementAdvanced.glb"],
];

for (const paths of CHARACTERS) {
  testWith(["corpus"], `${paths[0]} stands upright, and runs without sliding or popping`, async () => {
    const { play } = await loadPlayer(paths);
    const frames = await play([{ seconds: 1 }, { seconds: 4, move: [0, 1] }]);
    const { head, hips, leftFoot } = frames[50].bones;
    assert(head[1] > 0.8 && head[1] < 1.9 && head[1] > hips[1] && leftFoot[1] < 0.25);
    assertAlmostEquals(mean(frames.slice(120).map((frame) => facing(frame, "UpperLeg"))), 0, 15);
    assertLess(slide(frames.slice(120)), 0.03);
    // Only moving: the keys of some of these rigs' own attacks and dodges jump by more than the bound.
    const pop = worstPop(await play(randomSteps(1, 20, false), { fps: 240 }));
    assertLess(pop.metres, 0.06, `${pop.bone} at ${pop.t}`);
  });
}

testWith(["corpus"], "every file in the corpus can be played as, foxes and boxes too", async () => {
  const paths = readdirSync(MODELS, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.gl(b|tf)$/.test(path)
  );
  assertGreater(paths.length, 40);
  for (const path of paths) {
    const frames = await (await loadPlayer([path])).play([
      { seconds: 1.5, attack: true },
      ...randomSteps(1, 2),
    ]);
    assert(
      frames.every(({ sword, bones }) => [...sword!, ...Object.values(bones).flat()].every(Number.isFinite)),
      path,
    );
    assert(frames.some(({ weapon }) => weapon === "slashing"), path);
  }
});
