import { assert, assertAlmostEquals, assertEquals, assertLess, assertMatch } from "@std/assert";
import { vec3 } from "gl-matrix";
import type { ReplayStep } from "../../src/input/replay.ts";
import type { Snapshot } from "../../src/game/snapshot.ts";
import { join } from "node:path";
import { MODELS, testWith } from "../support/requirements.ts";
import { runTask } from "../support/run_task.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { randomSteps } from "../support/trace_measures.ts";

async function replay(tuning: string, steps: ReplayStep[], ...args: string[]): Promise<Snapshot[]> {
  using folder = scratchFolder({ "run.json": JSON.stringify({ version: 2, tuning, steps }) });
  const { code, out, error } = await runTask("replay", folder.path, "run.json", ...args);
  assertEquals([code, error], [0, ""]);
  return out.trimEnd().split("\n").map((line) => JSON.parse(line));
}

Deno.test("a classic jump is traced frame by frame, with the camera on its rig", async () => {
  const frames = await replay("classic", [{ seconds: 1, move: [0, 1] }, {
    seconds: 2,
    move: [0, 1],
    jump: true,
  }]);
  assertEquals([frames.length, frames.at(-1)!.t], [180, 3]);
  assertEquals(Object.keys(frames[0]), [
    "t",
    "position",
    "yaw",
    "grounded",
    "state",
    "weapon",
    "camera",
    "sword",
    "game",
    "bones",
  ]);
  assertEquals(frames.map(({ state }) => state).filter((state, at, all) => state !== all[at - 1]), [
    "run",
    "jump",
    "land",
    "run",
  ]);
  assertAlmostEquals(Math.max(...frames.map(({ position }) => position[1])), 4.167, 0.005);
  assertAlmostEquals(frames.filter(({ grounded }) => !grounded).length / 60, 1.667, 0.02);
  assertAlmostEquals(frames.find(({ state }) => state === "land")!.position[1], 2, 0.13);
  for (const { position, camera, sword, bones } of frames) {
    assertAlmostEquals(vec3.distance(camera, vec3.add([], position, [0, 1, 0])), 5, 1e-4);
    assertAlmostEquals(
      vec3.distance(sword!.slice(12), bones.upperChest),
      vec3.distance(frames[0].sword!.slice(12), frames[0].bones.upperChest),
      1e-4,
    );
  }
});

Deno.test("one replay ends in the same place in the keep at any frame rate", async () => {
  const steps = [{ seconds: 4, move: [0, 1] as [number, number] }, ...randomSteps(5, 4)];
  const ends: Snapshot[] = [];
  for (const fps of ["20", "60", "144", "240"]) {
    ends.push((await replay("default", steps, "--fps", fps)).at(-1)!);
  }
  for (const { position } of ends) assertLess(vec3.distance(position, ends[0].position), 0.001);
});

Deno.test("a steady run advances evenly at 144 frames a second", async () => {
  const frames = (await replay("default", [{ seconds: 2, move: [0, 1] }], "--fps", "144", "--level", "flat"))
    .slice(144);
  frames.slice(1).forEach(({ position }, at) =>
    assertAlmostEquals(144 * (position[2] - frames[at].position[2]), 4.5, 0.045)
  );
});

Deno.test("--node adds where a node is, by the file's name for it or a VRM one", async () => {
  const steps: ReplayStep[] = [{ seconds: 0.5, move: [0, 1] }];
  const lines = await replay("default", steps, "--level", "flat", "--node", "root", "--node", "head");
  const { nodes, bones, position } = lines.at(-1) as Snapshot & { nodes: Snapshot["bones"] };
  assertEquals(Object.keys(nodes), ["root", "head"]);
  assertEquals(nodes.head, bones.head);
  assertLess(vec3.distance(nodes.root, position), 0.5);
});

Deno.test("a bad argument or file gets one line that names it, and nothing on standard output", async () => {
  using folder = scratchFolder({
    "ok.json": '{ "steps": [{ "seconds": 1 }] }',
    "bad.json": '{ "steps": [{ "seconds": 1, "jump": "yes" }] }',
    "empty.glb": "",
  });
  const cases: [string, string[], RegExp][] = [
    ["replay", [], /expected one replay file/],
    ["replay", ["none.json"], /none\.json: /],
    ["replay", ["bad.json"], /bad\.json: step 1: "jump"/],
    ["replay", ["ok.json", "--fps", "0"], /--fps: /],
    ["replay", ["ok.json", "--hero", "empty.glb"], /empty\.glb: .*empty/],
    ["replay", ["ok.json", "--level", "none.glb"], /none\.glb: /],
    ["replay", ["ok.json", "--node", "tail"], /there is no bone "tail"/],
    ["bench", ["--model", "empty.glb"], /empty\.glb: .*empty/],
  ];
  for (const [task, args, message] of cases) {
    const { code, out, error } = await runTask(task, folder.path, ...args);
    assertEquals([code, out], [1, ""]);
    assertMatch(error, message);
    assert(!error.trimEnd().includes("\n"), error);
  }
});

testWith(
  ["corpus"],
  "--enemy is fought in the keep, and a version 1 replay that meets him says so",
  async () => {
    const steps = [{ seconds: 7, move: [0, 1], sprint: true }, { seconds: 4 }];
    using folder = scratchFolder({ "old.json": JSON.stringify({ version: 1, steps }) });
    const enemy = join(MODELS, "kaykit-knight/Knight.glb");
    const { code, out, error } = await runTask(
      "replay",
      folder.path,
      "old.json",
      "--fps",
      "10",
      "--enemy",
      enemy,
    );
    assertMatch(error, /^old.json: This replay was recorded under earlier rules/);
    const { game }: Snapshot = JSON.parse(out.trimEnd().split("\n").at(-1)!);
    assertEquals([code, game?.outcome, game?.target], [0, "playing", null]);
    assertLess(game!.health, 8);
  },
);
