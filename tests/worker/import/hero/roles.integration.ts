import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertRejects,
} from "@std/assert";
import type { vec3 } from "gl-matrix";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { type Role, ROLES } from "../../../../src/protocol/hero.ts";
import { inPlace, moverOf } from "../../../../src/worker/import/ready/in_place.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import type { Hero } from "../../../../src/worker/import/hero/make_hero.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import { about, extent, LEFT, scaled, UP } from "../../../../src/math/expressions.ts";
import { isDuelRole } from "../../../../src/worker/import/hero/roles/duel_names.ts";
import { isTransition } from "../../../../src/worker/import/hero/roles/kinds.ts";
import { nameFit } from "../../../../src/worker/import/hero/roles/role_names.ts";
import type { Clip } from "../../../../src/worker/model/model.ts";
import { dummy } from "./dummy.ts";
import { assertNear, builtInHero, clipOf, heroOf, type Key, roleClip, watch } from "./support.ts";

const DUMMY = dummy();

const heroWith = (...clips: Clip[]): Promise<Hero> => heroOf({ ...DUMMY, clips });

/** Legs that swing once a second, under hips that sway 3 cm and travel at `velocity`. */
function stepping(velocity: vec3): (seconds: number) => Key {
  return (seconds) => {
    const swing = Math.sin(2 * Math.PI * seconds);
    const [x, y, z] = scaled(velocity, seconds);
    return {
      turns: { leftUpperLeg: about(LEFT, 0.4 * swing), rightUpperLeg: about(LEFT, -0.4 * swing) },
      moves: { hips: [x + 0.03 * swing, y, z] },
    };
  };
}

function ownClips({ info }: Hero): Partial<Record<Role, string>> {
  return Object.fromEntries(
    ROLES.flatMap((role) => info.roles[role]?.borrowed === false ? [[role, info.roles[role].clip]] : []),
  );
}

Deno.test("a clip's name says which role it suits best", () => {
  const expected: Record<string, Role> = {
    "Jog_Fwd_Loop": "run",
    "Armature|Running": "run",
    "Breathing Idle": "idle",
    "WALKBACK": "walkBack",
    "Left Strafe Walking": "strafeLeft",
    "jumpstart": "jumpStart",
    "Falling Idle": "fall",
    "Falling To Landing": "jumpEnd",
    "Hard Landing": "jumpEnd",
    "Draw A Great Sword 1": "draw",
    "Great Sword Idle": "swordIdle",
    "Sword And Shield Idle": "swordIdle",
    "Run With Sword": "swordRun",
    "1H_Melee_Attack_Slice_Diagonal": "slash",
    "Stand To Roll": "dodge",
    "Sprinting Forward Roll": "dodge",
    "Hit Reaction": "hit",
    "Dying Backwards": "death",
  };
  for (const [name, role] of Object.entries(expected)) {
    const fit = nameFit(name);
    const ranked = ROLES.filter((role) => role !== "slash2").filter((role) => !isDuelRole(role)).filter((
      role,
    ) => !isTransition(role)).sort((
      a,
      b,
    ) => fit(b) - fit(a));
    assertEquals([name, ranked[0], fit(ranked[0]) >= 0.5], [name, role, true]);
  }
});

Deno.test("a clip that does something else as well is a poor fit", () => {
  const poor = {
    Running_HoldingBow: "run",
    Crouch_Idle_Loop: "idle",
    Block_Hit: "hit",
    Unarmed_Melee_Attack_Kick: "slash",
    Run_Stop: "run",
    "Idle To Run": "run",
  } as const;
  for (const [name, role] of Object.entries(poor)) assertLess(nameFit(name)(role), 0.5, name);
});

Deno.test("clips whose names say nothing get their roles from their motion", async () => {
  const knight = await builtInHero();
  const wanted = ["Idle", "Walk", "Run", "WalkBack", "StrafeLeft", "StrafeRight", "Death", "Slash"];
  const clips = wanted.map((name, index) => ({
    ...knight.clips.find((clip) => clip.name === name)!,
    name: `клип ${index}`,
  }));
  const { idle, walk, run, walkBack, strafeLeft, strafeRight, death } = ownClips(
    await heroOf({ ...knight, clips }),
  );
  assertEquals(
    [idle, walk, run, walkBack, strafeLeft, strafeRight],
    clips.slice(0, 6).map(({ name }) => name),
  );
  assertEquals(death, undefined);
});

Deno.test("a travelling gait is made in-place from time 0, and keeps its sway", async () => {
  const hero = await heroWith(clipOf(DUMMY, "Walk", [1, 31], stepping([0, 0, 1.4])));
  const hips = watch(hero, "walk", 60, (at) => at("hips"));
  assertEquals(roleClip(hero, "walk").start, 0);
  assertAlmostEquals(roleClip(hero, "walk").end, 1, 1e-5);
  assertLess(Math.max(...hips.map(([, , z]) => Math.abs(z))), 1e-3);
  assertAlmostEquals(extent(hips.map(([x]) => x))[1], 0.03, 1e-3);
});

Deno.test("any model's clip can be made in-place, and gives back its travel", () => {
  const mover = moverOf(new Poser(DUMMY), DUMMY, { humanoid: DUMMY.bones, height: 1.8 });
  const { clip, motion } = inPlace(mover, clipOf(DUMMY, "Walk", [0, 30], stepping([0, 0, 1.4])))!;
  mover.poser.dispose();
  assertNear([...motion.samples.slice(-3)], [0, 1.4, 0], 1e-4);
  const { values } = clip.channels.find(({ path }) => path === "translation")!;
  assertAlmostEquals(values.at(-1)!, 0, 1e-4);
});

for (
  const [fault, last] of [["lacks its closing key", 29], [
    "was recorded for two cycles and a bit",
    68,
  ]] as const
) {
  Deno.test(`a gait that ${fault} loops over whole cycles without a hitch`, async () => {
    const hero = await heroWith(clipOf(DUMMY, "Walk", [0, last], stepping([0, 0, 1.4])));
    const { end } = roleClip(hero, "walk");
    assertAlmostEquals(end, Math.round(end), 1e-4);
    const feet = watch(hero, "walk", Math.round(end * 30), (at) => at("leftFoot"));
    assertNear(feet.at(-1)!, feet[0], 1e-5);
    const cycle = feet.slice(0, -1).map(([, , z]) => z);
    const jolts = cycle.map((z, key) =>
      Math.abs(cycle.at(key - 1)! - 2 * z + cycle[(key + 1) % cycle.length])
    );
    assertLess(Math.max(jolts[0], jolts.at(-1)!), 1.05 * Math.max(...jolts.slice(1, -1)));
  });
}

for (const bone of ["root", "hips"]) {
  Deno.test(`a dodge's travel on the ${bone} goes to the moveset`, async () => {
    const hero = await heroWith(
      clipOf(DUMMY, "Dodge", [0, 15], (seconds) => ({ moves: { [bone]: [0, 0, 8 * seconds ** 2] } })),
    );
    const { duration, samples } = hero.info.moveset.dodge;
    assertAlmostEquals(duration, 0.5, 1e-6);
    assertNear([...samples.slice(15, 18)], [0, 8 / 36, 0], 1e-4);
    assertNear([...samples.slice(-3)], [0, 2, 0], 1e-4);
    for (const hips of watch(hero, "dodge", 15, (at) => at("hips"))) assertNear(hips, [0, 0.98, 0], 1e-4);
  });
}

Deno.test("a slash's turn goes to the moveset", async () => {
  const hero = await heroWith(
    clipOf(DUMMY, "Slash", [0, 30], (seconds) => ({ turns: { root: about(UP, seconds * 90 * RADIANS) } })),
  );
  assertAlmostEquals(hero.info.moveset.slashes[0].motion.samples.at(-1)!, 90 * RADIANS, 1e-3);
  assertNear(watch(hero, "slash", 1, (at) => at("leftHand"))[1], [0.72, 1.45, 0], 1e-3);
});

Deno.test("a forward dodge beats one that goes backward, and one with no travel is given some", async () => {
  const dodge = (name: string, speed: number): Clip =>
    clipOf(
      DUMMY,
      name,
      [0, 15],
      (seconds) => ({ turns: { spine: about(LEFT, seconds) }, moves: { root: [0, 0, speed * seconds] } }),
    );
  assertEquals(ownClips(await heroWith(dodge("Dodge_A", -2), dodge("Dodge_B", 2))).dodge, "Dodge_B");
  assertGreater((await heroWith(dodge("Roll", 0))).info.moveset.dodge.samples.at(-2)!, 1);
});

Deno.test("one clip of a whole jump serves for its start and its end, without its rise", async () => {
  const height = (seconds: number): number =>
    Math.max(0, 0.8 * Math.sin(Math.PI * (seconds - 0.3) / 0.6)) * Number(seconds > 0.3 && seconds < 0.9);
  const hero = await heroWith(
    clipOf(DUMMY, "Jump", [0, 36], (seconds) => ({ moves: { hips: [0, height(seconds), 0] } })),
  );
  const { jumpStart, jumpEnd } = hero.info.moveset;
  assertAlmostEquals(jumpStart.takeOff, 0.3, 0.02);
  assertAlmostEquals(jumpStart.duration, 0.6, 0.02);
  assertAlmostEquals(jumpEnd.duration - jumpEnd.touchDown, 0.3, 0.02);
  assertLess(Math.max(...watch(hero, "jumpStart", 20, (at) => at("hips")[1])), 1.06);
});

Deno.test("the blade cuts while it moves fastest", async () => {
  const swing = (seconds: number): number => Math.min(Math.max((seconds - 0.5) / 0.2, 0), 1) * 100 * RADIANS;
  const hero = await heroWith(
    clipOf(DUMMY, "Slash", [0, 30], (seconds) => ({ turns: { rightUpperArm: about(UP, swing(seconds)) } })),
  );
  assertNear([...hero.info.moveset.slashes[0].active, 0], [0.5, 0.7, 0], 0.02);
});

Deno.test("a hero keeps his own style: no borrowed sprint beside his run, nor second slash beside his first", async () => {
  const clips = [
    clipOf(DUMMY, "Run", [0, 30], stepping([0, 0, 3])),
    clipOf(DUMMY, "Slash", [0, 30], stepping([0, 0, 0])),
  ];
  const hero = await heroOf({ ...DUMMY, clips }, { borrow: true });
  assertEquals(ownClips(hero), { run: "Run", swordRun: "Run", slash: "Slash", slash2: "Slash" });
  assertEquals(ROLES.filter((role) => !hero.info.roles[role]), ["sprint"]);
});

Deno.test("a hero file chooses a role's clip, leaves a role to be borrowed, and is told of a clip that is missing", async () => {
  const model = {
    ...DUMMY,
    clips: ["Rig|Amble", "Run"].map((name) => clipOf(DUMMY, name, [0, 30], stepping([0, 0, 1]))),
  };
  const { info } = await heroOf(model, { borrow: true, overrides: { roles: { idle: "amble", run: null } } });
  assertEquals(info.roles.idle, { clip: "Rig|Amble", borrowed: false });
  assert(info.roles.run?.borrowed);
  await assertRejects(
    () => heroOf(model, { overrides: { roles: { run: "Jog" } } }),
    FileError,
    'hero.json: "roles.run": there is no clip "Jog"; there are "Rig|Amble", "Run"',
  );
});

Deno.test("exporters' default names give way to their files', and no clip replaces another", async () => {
  const file = (file: string, name: string) => ({
    ...DUMMY,
    file,
    clips: [clipOf(DUMMY, name, [0, 30], stepping([0, 0, 1]))],
  });
  const clipFiles = [
    file("a/Walking.glb", "mixamo.com"),
    file("b/Walking.glb", "Armature|mixamo.com|Layer0"),
    file("Dying.gltf", "Take 001"),
    file("more.glb", "Armature|Run"),
  ];
  const hero = await heroOf(DUMMY, { clipFiles });
  assertEquals(hero.model.clips.slice(0, 4).map(({ name }) => name), [
    "Walking",
    "Walking 2",
    "Dying",
    "Armature|Run",
  ]);
  assertEquals(ownClips(hero).death, "Dying");
});

Deno.test("an empty take does not win a role from the real clip in its file", async () => {
  const empty = clipOf(DUMMY, "Take 001", [0, 60], () => stepping([0, 0, 0])(0));
  const clips = [empty, clipOf(DUMMY, "mixamo.com", [0, 30], stepping([0, 0, 3]))];
  const hero = await heroOf(DUMMY, { clipFiles: [{ ...DUMMY, file: "Running.glb", clips }] });
  assertEquals(ownClips(hero).run, "Running 2");
});
