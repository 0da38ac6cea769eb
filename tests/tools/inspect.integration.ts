import { assert, assertEquals, assertLess, assertMatch, assertStringIncludes } from "@std/assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CompositeFindings } from "../../tools/inspect/composite.ts";
import type { HeroFindings } from "../../tools/inspect/hero.ts";
import type { PoseSample } from "../../tools/inspect/poses.ts";
import { ASSETS } from "../../tools/cli.ts";
import { matrixError } from "../support/reference_evaluator.ts";
import { MODELS, testWith } from "../support/requirements.ts";
import { runTask } from "../support/run_task.ts";

const inspect = (folder: string, ...args: string[]) => runTask("inspect", folder, ...args);

async function findings<Findings>(folder: string, ...args: string[]): Promise<Findings> {
  const { out, error } = await inspect(folder, ...args, "--json");
  assertEquals(error, "");
  return JSON.parse(out);
}

Deno.test("inspect prints a hero's clips, bones and roles", async () => {
  const { code, out } = await inspect(ASSETS, "hero.glb", "--pose", "Run@0.1");
  assertEquals(code, 0);
  for (
    const line of [
      /^ +\d+ +Run +0\.\d\d s$/m,
      /^ +leftFoot +leftFoot$/m,
      /^ +swordRun +SwordRun$/m,
      /in Run at 0.1 s/,
    ]
  ) {
    assertMatch(out, line);
  }
});

Deno.test("inspect gives a composite's parts as a tree, each placed on its parent", async () => {
  const { parts } = await findings<CompositeFindings>(ASSETS, "robot/robot.cvo");
  const [chassis, hull, head] = ["Chassis", "Hull", "Head"].map((name) =>
    parts.find((part) => part.name === name)!
  );
  assertEquals([chassis.parent, parts[hull.parent!], parts[head.parent!]], [null, chassis, hull]);
  assertEquals([chassis.model, chassis.matrix[13]], ["chassis.glb", 0]);
  assert(0 < hull.matrix[13] && hull.matrix[13] < head.matrix[13]);
  assertMatch((await inspect(ASSETS, "robot/robot.cvo")).out, /^ {2}Chassis.*\n {4}Hull.*\n {6}Head/m);
});

Deno.test("a bad argument or file gets exit code 1 and one line that names it", async () => {
  const faults: [string[], string][] = [
    [[], "expected a file"],
    [["nothing.glb"], "nothing.glb: "],
    [["hero.glb", "--pose", "Run"], 'expected CLIP@SECONDS, as in Run@0.25, found "Run"'],
    [["hero.glb", "--pose", "Fly@1"], 'hero.glb: there is no clip "Fly" to pose; there are "Idle"'],
    [["robot/robot.cvo", "hero.glb"], "robot.cvo: a composite is inspected on its own"],
  ];
  for (const [args, message] of faults) {
    const { code, out, error } = await inspect(ASSETS, ...args, "--json");
    assertEquals([code, out, error.trim().split("\n").length], [1, "", 1], error);
    assertStringIncludes(error, message);
  }
});

testWith(["corpus"], "inspect's poses are in the file's own units, and match the reference", async () => {
  const file = "quaternius-knight/KnightCharacter.glb";
  const expected: PoseSample[] = JSON.parse(readFileSync(join(MODELS, `${file}.poses.json`), "utf8")).samples;
  const poses = expected.flatMap((
    { clip, name, time },
    index,
  ) => ["--pose", `${index % 2 ? clip : name}@${time}`]);
  const { samples } = await findings<{ samples: PoseSample[] }>(MODELS, file, ...poses);
  assertEquals(samples.length, expected.length);
  const matrices = ({ nodes, skins }: PoseSample): number[] => [...Object.values(nodes), ...skins].flat();
  samples.forEach((sample, index) => {
    const reference = expected[index];
    assertEquals([sample.clip, sample.name, Object.keys(sample.nodes)], [
      reference.clip,
      reference.name,
      Object.keys(reference.nodes),
    ]);
    const [actual, wanted] = [sample, reference].map(matrices);
    for (let at = 0; at < wanted.length; at += 16) {
      assertLess(matrixError(actual.slice(at, at + 16), wanted.slice(at, at + 16)), 5e-4);
    }
  });
});

testWith(["corpus"], "later files add clips, and a borrowed role is not reported as the user's", async () => {
  const { clips, roles, borrowed, humanoid } = await findings<HeroFindings>(
    join(MODELS, "animation-only"),
    "manny_med_mod.gltf",
    "Med_MovementAdvanced.glb",
  );
  assertEquals(clips.length, 13);
  assertEquals([roles.dodge, roles.run, borrowed.run], ["Rig_Medium|Dodge_Forward", null, "Run"]);
  assertEquals(humanoid?.leftUpperLeg, "upperleg.l");
});
