// The importer's check of its own result, on faults that are built in code.
import { assert, assertEquals, assertGreater, assertLess, assertMatch } from "@std/assert";
import { vec3 } from "gl-matrix";
import { RADIANS } from "../../../../src/math/angles.ts";
import { about, LEFT, minus, UP } from "../../../../src/math/expressions.ts";
import type { HeroOverrides } from "../../../../src/protocol/hero_file.ts";
import type { Hero } from "../../../../src/worker/import/hero/make_hero.ts";
import type { Clip, Model } from "../../../../src/worker/model/model.ts";
import { type Dummy, dummy } from "./dummy.ts";
import { clipOf, heroOf, type Key, lowestIn, watch } from "./support.ts";

const DUMMY = dummy();

const borrowing = (model: Model, overrides?: HeroOverrides): Promise<Hero> =>
  heroOf(model, { borrow: true, overrides });
const withClips = (...clips: Clip[]): Promise<Hero> => borrowing({ ...DUMMY, clips });

/** The line that a hero's one warning asks for, read as a hero file would be. */
function lineOf({ model: { warnings } }: Hero, fault: RegExp): HeroOverrides {
  assertEquals(warnings.length, 1, warnings.join("\n"));
  assertMatch(warnings[0], fault);
  return JSON.parse(`{${/put (.*) in a hero file$/.exec(warnings[0])![1]}}`);
}

/** Straight legs that swing once a second, and whatever `more` adds. */
function stride(name: string, more: (seconds: number) => Key = () => ({}), model: Dummy = DUMMY): Clip {
  return clipOf(model, name, [0, 30], (seconds) => {
    const swing = 0.4 * Math.sin(2 * Math.PI * seconds);
    const { turns, moves } = more(seconds);
    return {
      turns: { leftUpperLeg: about(LEFT, swing), rightUpperLeg: about(LEFT, -swing), ...turns },
      moves,
    };
  });
}

const UNFIT: Record<string, Clip> = {
  "stands still": clipOf(DUMMY, "Run", [0, 30], (seconds) => ({ turns: { head: about(UP, seconds) } })),
  "lies down": stride("Run", () => ({ turns: { root: about(LEFT, -90 * RADIANS) } })),
  "goes backward": stride("Run", (seconds) => ({ moves: { hips: [0, 0, -3 * seconds] } })),
};

for (const [flaw, clip] of Object.entries(UNFIT)) {
  Deno.test(`a run that ${flaw} gives way to a borrowed one, and the warning's line brings it back`, async () => {
    const idle = clipOf(DUMMY, "Idle", [0, 30], (seconds) => ({ turns: { head: about(UP, seconds / 9) } }));
    const hero = await withClips(idle, clip);
    assert(hero.info.roles.run!.borrowed && hero.info.roles.walkBack!.borrowed);
    const forced = await borrowing(
      { ...DUMMY, clips: [idle, clip] },
      lineOf(hero, new RegExp(`"Run" ${flaw}`)),
    );
    assertEquals([forced.info.roles.run, forced.model.warnings], [{ clip: "Run", borrowed: false }, []]);
  });
}

Deno.test("a run whose foot is lowest as it swings through is still a run", async () => {
  const { info } = await withClips(
    stride("Run", (seconds) => {
      const dip = 0.1 * Math.cos(2 * Math.PI * seconds);
      return { turns: { hips: about([0, 0, 1], dip) } };
    }),
    stride(
      "Walk",
      (seconds) => ({ turns: { hips: about([0, 0, 1], -0.1 * Math.cos(2 * Math.PI * seconds)) } }),
    ),
  );
  assertEquals([info.roles.run!.borrowed, info.roles.walk!.borrowed, info.roles.walkBack!.borrowed], [
    false,
    false,
    true,
  ]);
});

Deno.test("a walk that was captured going another way is turned to go forward", async () => {
  const idle = clipOf(DUMMY, "Idle", [0, 30], (seconds) => ({ turns: { head: about(UP, seconds / 9) } }));
  const walk = stride(
    "Walk",
    (seconds) => ({ turns: { root: about(UP, 120 * RADIANS) }, moves: { hips: [0, 0, 1.4 * seconds] } }),
  );
  const hero = await withClips(idle, walk);
  assertEquals(hero.info.roles.walk, { clip: "Walk", borrowed: false });
  const [across] = watch(hero, "walk", 1, (at) => minus(at("leftUpperLeg"), at("rightUpperLeg")));
  assertLess(vec3.angle(across, LEFT), 0.01);
});

Deno.test("a whole attack beats its parts, and one with the other arm gives way", async () => {
  const attack = (name: string, arm = "rightUpperArm"): Clip =>
    clipOf(DUMMY, name, [0, 30], (seconds) => ({ turns: { [arm]: about(UP, seconds) } }));
  const { info } = await withClips(
    ...["Sword_Attack_Enter", "Sword_Attack_Exit", "Attack"].map((name) => attack(name)),
  );
  assertEquals([info.roles.slash!.clip, info.roles.slash2!.clip], ["Attack", "Attack"]);
  lineOf(await withClips(attack("Attack", "leftUpperArm")), /swings the arm that has no sword/);
});

Deno.test("a pack's only run is its run, and keeps its own sword arm", async () => {
  const hero = await withClips(stride("Sword Run", (seconds) => ({ moves: { hips: [0, 0, 3 * seconds] } })));
  assertEquals(hero.info.roles.run, { clip: "Sword Run", borrowed: false });
  assertLess(vec3.distance(watch(hero, "swordRun", 1, (at) => at("rightHand"))[0], [-0.72, 1.45, 0]), 0.05);
});

Deno.test("a clip that sinks into the ground for a part of its time is lifted out", async () => {
  const sink = clipOf(DUMMY, "Hit", [0, 30], (seconds) => ({ moves: { hips: [0, -0.3 * seconds, 0] } }));
  const hero = await withClips(sink);
  assertGreater(lowestIn(hero, "hit"), -0.015);
  assertEquals(hero.model.warnings, []);
});

Deno.test("a mesh that is torn by stray weights is named, with its bones", async () => {
  const model = dummy();
  const { joints } = model.appearance.geometries[0].skinning!;
  joints[joints.indexOf(model.bones.chest - 1)] = model.bones.leftHand - 1;
  const line = lineOf(await borrowing(model), /its mesh stretches by \d+ cm at .*"leftHand"/);
  assertEquals(line, { bones: { leftHand: "NAME" } });
});

Deno.test("a part that one of its own clips leaves behind is named, and the warning's line mends it", async () => {
  const model = dummy({ extra: [["Hat", "root", [0, 1.83, 0], [0.14, 0.03, 0.14]]] });
  const clips = [
    clipOf(
      model,
      "Hit",
      [0, 30],
      (seconds) => ({ moves: { hips: [0, 0, -seconds], Hat: [0, seconds / 99, 0] } }),
    ),
  ];
  const line = lineOf(await borrowing({ ...model, clips }), /"Hat" is left behind/);
  assertEquals((await borrowing({ ...model, clips }, line)).model.warnings, []);
});

Deno.test("a mesh that no bone carries and a hero file does not hide is left behind, until it does", async () => {
  const model = dummy({
    props: { Cape: ["chest", [0.2, 0.3, 0.02]], Lamp: ["", [0.1, 0.1, 0.1], [1.5, 1.5, 0]] },
  });
  const line = lineOf(await borrowing(model, { hide: ["Cape"] }), /"Lamp" is left behind/);
  assertEquals(line, { hide: ["Cape", "Lamp"] });
  assertEquals((await borrowing(model, line)).model.warnings, []);
});

Deno.test("legs that move none of the mesh are said to glide", async () => {
  const model = dummy({ bare: /Leg|Foot|Toes/, extra: [["Robe", "hips", [0, 0.45, 0], [0.2, 0.45, 0.2]]] });
  assert("leftUpperLeg" in lineOf(await borrowing(model), /so it glides/).bones!);
});

Deno.test("an idle in which the mesh is low on the ground is named, and the warning's line mends it", async () => {
  const idle = clipOf(DUMMY, "Idle", [0, 30], (seconds) => ({ turns: { head: about(UP, seconds / 9) } }));
  const values = Float32Array.of(0.3, 0.3, 0.3);
  const shrunk = {
    node: DUMMY.bones.root,
    path: "scale",
    interpolation: "STEP",
    times: Float32Array.of(0),
    values,
  } as const;
  const model = { ...DUMMY, clips: [{ ...idle, channels: [...idle.channels, shrunk] }] };
  const line = lineOf(await borrowing(model), /in its idle, its mesh lies down/);
  assertEquals((await borrowing(model, line)).model.warnings, []);
});
