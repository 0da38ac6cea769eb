import { assertAlmostEquals, assertEquals, assertGreater, assertLess, assertRejects } from "@std/assert";
import { quat, vec3 } from "gl-matrix";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { ROLES } from "../../../../src/protocol/hero.ts";
import type { Hero } from "../../../../src/worker/import/hero/make_hero.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import { about, extent, FORWARD, LEFT, minus, turned } from "../../../../src/math/expressions.ts";
import { fleshOf } from "../../../../src/worker/import/hero/rig/flesh.ts";
import { dummy, type DummyOptions, emptyModel, staticModel, withLegs } from "./dummy.ts";
import { assertNear, builtInHero, clipOf, heroOf, roleClip, toeSlide, watch } from "./support.ts";

const PLAIN = await heroOf(dummy(), { borrow: true });

const JOINTS = ["head", "leftLowerArm", "rightHand", "leftLowerLeg", "rightFoot", "leftToes"];

function assertMovesLikePlain(hero: Hero): void {
  for (const role of ["run", "slash", "dodge"] as const) {
    const [actual, expected] = [hero, PLAIN].map((hero) =>
      watch(hero, role, 12, (at) => JOINTS.map(at)).flat()
    );
    actual.forEach((position, index) =>
      assertNear(position, expected[index], 0.005, `${role} ${JOINTS[index % JOINTS.length]}`)
    );
  }
}

Deno.test("a humanoid with no clips borrows every role", () => {
  assertEquals(ROLES.filter((role) => !PLAIN.info.roles[role]?.borrowed), []);
});

const SAME_BODY: Record<string, DummyOptions> = {
  "its bones' axes point anywhere": {
    axes: (joint) => quat.fromEuler([], joint * 47, joint * 101, joint * 29),
  },
  "it was made in an A-pose": { armDrop: 50 },
  "it is Z-up in centimetres": { wrapper: { rotation: about(LEFT, 90 * RADIANS), scale: 100 } },
  "it is mirrored": { wrapper: { rotation: about(FORWARD, 180 * RADIANS), scale: -1 } },
  "its feet hang from the root": { parents: { "*Foot": "root" } },
  "all its limbs hang from the root": { parents: { "*UpperLeg": "root", "*Shoulder": "root" } },
  "it has bones for twisting": { twists: true },
};

for (const [difference, options] of Object.entries(SAME_BODY)) {
  Deno.test(`a body moves the same in borrowed clips if ${difference}`, async () => {
    assertMovesLikePlain(await heroOf(dummy(options), { borrow: true }));
  });
}

Deno.test("a body moves the same in borrowed clips if its rest pose is far from its bind pose", async () => {
  const model = dummy();
  const nodes = model.nodes.map((node, index) =>
    index > model.bones.hips ? { ...node, rotation: [...quat.fromEuler([], 158, index * 40, 20)] } : node
  );
  const idle = clipOf(model, "Stand up", [0, 1], () => ({
    turns: Object.fromEntries(Object.keys(model.bones).map((bone) => [bone, quat.create()])),
  }));
  assertMovesLikePlain(await heroOf({ ...model, nodes, clips: [idle] }, { borrow: true }));
});

Deno.test("borrowed limbs point as the lender's do", async () => {
  const [actual, expected] = [PLAIN, await heroOf(await builtInHero())]
    .map((hero) => watch(hero, "run", 12, (at) => minus(at("rightHand"), at("rightLowerArm"))));
  actual.forEach((forearm, index) => assertLess(vec3.angle(forearm, expected[index]), 2 * RADIANS));
});

for (const legs of [0.45, 1.25]) {
  Deno.test(`borrowed feet stay planted on the ground with legs ${legs} times as long`, async () => {
    const hero = await heroOf(dummy({ reshape: withLegs(legs) }), { borrow: true, overrides: { scale: 1 } });
    for (const role of ["walk", "run", "strafeLeft"] as const) {
      assertLess(toeSlide(hero, role), 0.02, role);
      assertAlmostEquals(extent(watch(hero, role, 60, (at) => at("leftToes")[1]))[0], 0.03, 0.005, role);
    }
    const dodged = ({ info }: Hero): number => info.moveset.dodge.samples.at(-2)!;
    assertAlmostEquals(dodged(hero) / dodged(PLAIN), legs, 0.02);
  });
}

Deno.test("a large head stays out of the floor in a borrowed roll", async () => {
  const model = dummy({
    reshape: ([x, y, z], joint) => joint === "head" ? [x * 3, 1.6 + (y - 1.6) * 3, z * 3] : [x, y, z],
  });
  const hero = await heroOf(model, { borrow: true });
  const heights = watch(
    hero,
    "dodge",
    40,
    (_, global) =>
      fleshOf(hero.model, global).filter(({ node }) => node === model.bones.head).map(({ position }) =>
        position[1]
      ),
  );
  assertGreater(extent(heights.flat())[0], -0.03);
  const [hips, head] = watch(hero, "death", 1, (at) => [at("hips")[1], at("head")[1]])[1];
  assertLess(hips, head - 0.03, "a death rests the head on the floor, and does not hang the hips from it");
});

Deno.test("long arms stay out of the floor in a borrowed roll", async () => {
  const model = dummy({
    reshape: ([x, y, z], joint) => [/Arm|Hand/.test(joint) ? 0.18 + (x - 0.18) * 1.7 : x, y, z],
  });
  const hands = watch(
    await heroOf(model, { borrow: true }),
    "dodge",
    40,
    (at) => [at("leftHand")[1], at("rightHand")[1]],
  );
  assertGreater(extent(hands.flat())[0], -0.05);
});

Deno.test("a hero's own clip that snaps is rounded off, and a smooth one keeps its keys", async () => {
  const model = dummy();
  const swing = (angleAt: (seconds: number) => number) =>
    heroOf({
      ...model,
      clips: [
        clipOf(
          model,
          "Attack",
          [0, 30],
          (seconds) => ({ turns: { rightUpperArm: about(FORWARD, angleAt(seconds)) } }),
        ),
      ],
    });
  const hands = watch(
    await swing((seconds) => seconds > 0.51 ? 1.2 : 0),
    "slash",
    240,
    (at) => at("rightHand"),
  );
  const pops = hands.slice(2).map((hand, at) =>
    vec3.distance(minus(hand, hands[at + 1]), minus(hands[at + 1], hands[at]))
  );
  assertLess(extent(pops)[1], 0.04);
  assertGreater(vec3.distance(hands[0], hands[240]), 0.5);
  assertEquals(roleClip(await swing((seconds) => seconds), "slash").channels[0].times.length, 31);
});

Deno.test("clips from the same rig are bound by name and keep their keys", async () => {
  const source = dummy({ rename: (name) => `mixamorig:${name}`, without: /Toes/ });
  const clip = clipOf(source, "Wave", [1, 20], (seconds) => ({ turns: { rightHand: about(LEFT, seconds) } }));
  const target = dummy({ rename: (name) => `mixamorig1_${name}`, props: { Hat: ["head", [0.1, 0.1, 0.1]] } });
  const { model } = await heroOf(target, { clipFiles: [{ ...source, clips: [clip] }] });
  assertEquals(model.clips[0], {
    ...clip,
    channels: [{ ...clip.channels[0], node: target.bones.rightHand }],
  });
});

Deno.test("clips from a rig with the same names and other axes are retargeted", async () => {
  const source = dummy();
  const raise = clipOf(
    source,
    "Hit",
    [0, 30],
    (seconds) => ({ turns: { leftUpperArm: about(FORWARD, seconds * 90 * RADIANS) } }),
  );
  const hero = await heroOf(dummy(SAME_BODY["its bones' axes point anywhere"]), {
    clipFiles: [{ ...source, clips: [raise] }],
  });
  assertNear(watch(hero, "hit", 1, (at) => at("leftHand"))[1], [0.18, 1.99, 0], 0.005);
});

Deno.test("clips that can move nothing in the hero are refused with their file's name", async () => {
  const source = dummy();
  const clips = [clipOf(source, "Run", [0, 30], () => ({ turns: { head: quat.create() } }))];
  const crate = staticModel([[[0, 0, 0], [1, 1, 1]]]);
  await assertRejects(
    () => heroOf(crate, { clipFiles: [{ ...source, clips }] }),
    FileError,
    "dummy.glb: its clips move no node",
  );
});

Deno.test("clips from a skinless rig of the same family are retargeted, though it rests in a pose", async () => {
  const tall = dummy({ reshape: withLegs(1.2) });
  const bow = about(LEFT, 40 * RADIANS);
  const clips = [clipOf(tall, "Hit", [0, 30], (seconds) => ({ turns: { head: about(LEFT, seconds) } }))];
  const nodes = tall.nodes.map((node, index) =>
    index === tall.bones.spine ? { ...node, rotation: [...bow] } : node
  );
  const hero = await heroOf(dummy(), { clipFiles: [{ ...emptyModel("hit.glb"), nodes, clips }] });
  const [spine] = watch(hero, "hit", 1, (at) => minus(at("neck"), at("spine")));
  assertNear(spine, turned([0, 0.4, 0], bow), 0.005);
});

Deno.test("a body of rigid parts, whose skin moves only its hands, still finds its bind pose", async () => {
  const model = dummy();
  const hands = [model.bones.leftHand, model.bones.rightHand];
  const reaches = Float32Array.from(model.palette.nodes, (node) => hands.includes(node) ? 0.1 : -1);
  const nodes = model.nodes.map((node, index) =>
    index === model.bones.leftUpperArm ? { ...node, rotation: [...about(FORWARD, -1)] } : node
  );
  assertMovesLikePlain(
    await heroOf({ ...model, nodes, palette: { ...model.palette, reaches } }, { borrow: true }),
  );
});
