// Each way in which rigs come broken, built in code.
import { assertAlmostEquals, assertEquals, assertGreater, assertLess, assertMatch } from "@std/assert";
import { mat4, quat, vec3 } from "gl-matrix";
import { RADIANS } from "../../../../src/math/angles.ts";
import {
  about,
  inverse,
  LEFT,
  minus,
  positionOf,
  transformed,
  UP,
} from "../../../../src/math/expressions.ts";
import type { Hero } from "../../../../src/worker/import/hero/make_hero.ts";
import { fleshOf } from "../../../../src/worker/import/hero/rig/flesh.ts";
import { gripOf } from "../../../../src/worker/import/hero/sword/socket.ts";
import type { Model } from "../../../../src/worker/model/model.ts";
import { dummy, DUMMY_HEIGHT, type DummyOptions, emptyModel, FLAT, withLegs } from "./dummy.ts";
import { assertNear, clipOf, heroOf, leanOf, lowestIn, watch } from "./support.ts";

const borrowing = (model: Model): Promise<Hero> => heroOf(model, { borrow: true });
const PLAIN = await borrowing(dummy());

function meshIn(hero: Hero, role: "run" | "dodge"): vec3[][] {
  return watch(hero, role, 6, (_, global) => fleshOf(hero.model, global).map(({ position }) => position));
}

/** Its mesh is the plain dummy's, once or more. */
function assertPlaysLikePlain(hero: Hero): void {
  for (const role of ["run", "dodge"] as const) {
    const expected = meshIn(PLAIN, role);
    meshIn(hero, role).forEach((points, frame) =>
      points.forEach((point, at) =>
        assertNear(point, expected[frame][at % expected[frame].length], 0.005, role)
      )
    );
  }
}

/** How far the mesh on `node` strays in a roll from where it is on `bone` at first. */
function drift(hero: Hero, node: number, bone: string): number {
  const places = watch(hero, "dodge", 8, (_, global) => {
    const { position } = fleshOf(hero.model, global).find((point) => point.node === node)!;
    return transformed(position, inverse(global(hero.info.humanoid![bone])));
  });
  return Math.max(...places.map((place) => vec3.distance(place, places[0])));
}

const BROKEN_TREES: Record<string, DummyOptions["parents"]> = {
  "hands and feet hang from the root": { "*Hand": "root", "*Foot": "root" },
  "every joint hangs from the root": FLAT,
  "thighs hang from the spine, and collar bones from the neck": { "*UpperLeg": "spine", "*Shoulder": "neck" },
};

for (const [fault, parents] of Object.entries(BROKEN_TREES)) {
  Deno.test(`a rig plays as a sound one does if its ${fault}`, async () => {
    const hero = await borrowing(dummy({ parents }));
    assertPlaysLikePlain(hero);
    assertEquals(hero.model.warnings, []);
  });
}

Deno.test("a rig's own clips show what they did before its feet were hung from its shins", async () => {
  const model = dummy({ parents: { "*Foot": "root" } });
  const bow = clipOf(model, "Hit", [0, 30], (seconds) => ({ turns: { hips: about(LEFT, seconds / 4) } }));
  const hero = await heroOf({ ...model, clips: [bow] });
  assertEquals(hero.model.nodes[model.bones.leftFoot].parent, model.bones.leftLowerLeg);
  for (const foot of watch(hero, "hit", 7, (at) => at("leftFoot"))) assertNear(foot, [0.1, 0.1, 0], 1e-3);
});

Deno.test("a second mesh with a skeleton of its own follows the first, in clips that move either", async () => {
  const model = dummy();
  const { nodes, palette, appearance } = model;
  const copies = nodes.map((node) => ({
    ...node,
    parent: node.parent < 0 ? -1 : node.parent + nodes.length,
  }));
  const [part] = appearance.parts;
  const nod = clipOf(model, "Hit", [0, 30], (seconds) => ({ turns: { head: about(LEFT, seconds) } }));
  const hero = await borrowing({
    ...model,
    nodes: [...nodes, ...copies],
    skins: [...model.skins, { ...model.skins[0], first: palette.nodes.length }],
    palette: {
      nodes: Uint32Array.from([...palette.nodes, ...palette.nodes.map((node) => node + nodes.length)]),
      inverseBinds: Float32Array.from([...palette.inverseBinds, ...palette.inverseBinds]),
      reaches: Float32Array.from([...palette.reaches, ...palette.reaches]),
    },
    appearance: {
      ...appearance,
      parts: [part, { ...part, node: part.node + nodes.length, paletteIndex: palette.nodes.length }],
    },
    clips: [{
      ...nod,
      channels: nod.channels.map((channel) => ({ ...channel, node: channel.node + nodes.length })),
    }],
  });
  assertPlaysLikePlain(hero);
  const crowns = watch(
    hero,
    "hit",
    1,
    (_, global) => transformed([0, 0.2, 0], global(hero.info.humanoid!.head)),
  );
  assertGreater(crowns[1][2], 0.15);
});

for (const parent of ["root", "hips"]) {
  Deno.test(`a hat on a joint that hangs from the ${parent} stays on the head`, async () => {
    const model = dummy({ extra: [["Hat", parent, [0, 1.83, 0], [0.14, 0.03, 0.14]]] });
    assertLess(drift(await borrowing(model), model.bones.Hat, "head"), 1e-3);
  });
}

Deno.test("meshes beside the skeleton follow what they lie on, and one that lies on nothing is hidden and named", async () => {
  const model = dummy({
    props: {
      Cap: ["", [0.1, 0.04, 0.1], [0, 1.82, 0]],
      Watch: ["", [0.02, 0.05, 0.05], [0.5, 1.45, 0]],
      Base: ["", [0.25, 0.02, 0.25], [0, -0.02, 0]],
      Cube: ["", [1, 1, 1]],
    },
  });
  const hero = await borrowing(model);
  const node = (name: string): number => model.nodes.findIndex((node) => node.name === name);
  assertLess(drift(hero, node("Cap"), "head"), 1e-3);
  assertLess(drift(hero, node("Watch"), "leftLowerArm"), 1e-3);
  assertEquals(hero.info.hidden.toSorted(), [node("Base"), node("Cube")]);
  assertMatch(hero.model.warnings.join(), /no part of its body: "Cube", "Base".*"hide": \[\]/);

  const shown = await heroOf(model, { borrow: true, overrides: { hide: [] } });
  assertEquals([shown.info.hidden, shown.model.warnings], [[], []]);
  assertEquals(shown.info.height, hero.info.height);
});

Deno.test("vertices that were left weighted to the root follow the bone that they lie on", async () => {
  const model = dummy({ extra: [["Badge", "chest", [0.15, 1.33, 0.15], [0.03, 0.03, 0.01]]] });
  const badge = model.bones.Badge - 1;
  const palette = { ...model.palette, nodes: model.palette.nodes.with(badge, model.bones.root) };
  palette.inverseBinds.set(mat4.create(), 16 * badge);
  const hero = await borrowing({ ...model, palette });
  const gaps = watch(
    hero,
    "dodge",
    8,
    (at, global) => vec3.distance(fleshOf(hero.model, global).at(-1)!.position, at("chest")),
  );
  assertLess(Math.max(...gaps) - Math.min(...gaps), 1e-3);
});

Deno.test("a mesh that was never skinned to the skeleton in it is skinned, and named", async () => {
  const model = dummy();
  const { palette, appearance } = model;
  const [part] = appearance.parts;
  const hero = await borrowing({
    ...model,
    palette: {
      nodes: Uint32Array.from([...palette.nodes, part.node]),
      inverseBinds: Float32Array.from([...palette.inverseBinds, ...mat4.create()]),
      reaches: Float32Array.from([...palette.reaches.map(() => -1), 2]),
    },
    appearance: { ...appearance, parts: [{ ...part, skinned: false, paletteIndex: palette.nodes.length }] },
  });
  const expected = meshIn(PLAIN, "run").flat();
  assertLess(
    Math.max(...meshIn(hero, "run").flat().map((point, at) => vec3.distance(point, expected[at]))),
    0.15,
  );
  assertMatch(hero.model.warnings.join(), /no bone moves the mesh "hips"/);
});

Deno.test("a body that is scaled to nothing at rest takes its size from its clips", async () => {
  const model = dummy();
  const { hips } = model.bones;
  const grow = { node: hips, path: "scale", interpolation: "LINEAR" } as const;
  const channels = [{ ...grow, times: Float32Array.of(0, 1), values: Float32Array.of(0, 0, 0, 1, 1, 1) }];
  assertPlaysLikePlain(
    await borrowing({
      ...model,
      nodes: model.nodes.with(hips, { ...model.nodes[hips], scale: [0, 0, 0] }),
      clips: [{ name: "Appear", start: 0, end: 1, channels }],
    }),
  );
});

Deno.test("a skull on a child of the head counts toward the height, and a plume does not", async () => {
  const { info } = await heroOf(dummy({
    bare: /^head/,
    extra: [["skull", "head", [0, 1.75, 0], [0.15, 0.15, 0.15]], ["plume", "head", [0, 2, 0], [
      0.02,
      0.1,
      0.1,
    ]]],
  }));
  assertAlmostEquals(info.height, DUMMY_HEIGHT + 0.1, 1e-3);
});

Deno.test("a weapon that is part of the body's mesh is hidden, and the sword is in the fist", async () => {
  const model = dummy({ extra: [["Bone.007", "rightHand", [-0.78, 1.45, 0.3], [0.03, 0.1, 0.5]]] });
  const hero = await borrowing(model);
  assertEquals(hero.info.hidden, [model.bones["Bone.007"]]);
  assertPlaysLikePlain(hero);
  const [gap] = watch(
    hero,
    "swordIdle",
    1,
    (at, global) => vec3.distance(at("rightHand"), positionOf(gripOf(hero.info.sockets!.hand, global))),
  );
  assertLess(gap, 0.1);
});

Deno.test("a weapon that is weighted to the hand itself is hidden, unless a hero file says otherwise", async () => {
  const model = dummy({ extra: [["Axe", "rightHand", [-0.78, 1.45, 0.3], [0.03, 0.1, 0.5]]] });
  const { joints } = model.appearance.geometries[0].skinning!;
  joints.forEach((joint, at) =>
    joints[at] = joint === model.bones.Axe - 1 ? model.bones.rightHand - 1 : joint
  );
  const hero = await borrowing(model);
  assertPlaysLikePlain(hero);
  assertMatch(hero.model.warnings.join(), /hid what its hands hold in the mesh/);
  assertEquals((await heroOf(model, { overrides: { hide: [] } })).model.appearance, model.appearance);
});

Deno.test("a sleeve on a skeleton of its own, with other names, bends with the arm", async () => {
  const half = [0.06, 0.05, 0.06];
  const model = dummy({ extra: [["a", "root", [0.18, 1.45, 0], half], ["b", "a", [0.46, 1.45, 0], half]] });
  const hero = await borrowing(model);
  assertLess(drift(hero, model.bones.a, "leftUpperArm") + drift(hero, model.bones.b, "leftLowerArm"), 1e-3);
});

const STIFF_FEET: Record<string, DummyOptions> = {
  "no toes": { without: /Toes/, extra: [["*Boot", "*Foot", [0.1, 0.03, 0.15], [0.05, 0.03, 0.12]]] },
  "no feet": { without: /Toes|Foot/, extra: [["*Boot", "*LowerLeg", [0.1, 0.05, 0.06], [0.05, 0.05, 0.14]]] },
};

for (const [lack, options] of Object.entries(STIFF_FEET)) {
  Deno.test(`the soles of a rig with ${lack} stay on the ground`, async () => {
    const hero = await borrowing(dummy(options));
    for (const role of ["idle", "walk", "run"] as const) {
      assertAlmostEquals(lowestIn(hero, role), 0, 0.015, role);
    }
  });
}

Deno.test("added clips are upright though their armature is turned otherwise than the hero's", async () => {
  const target = dummy();
  const [tipped, righted] = [90, -90].map((degrees) => about(LEFT, degrees * RADIANS));
  const { root } = target.bones;
  const nodes = target.nodes.with(0, { ...target.nodes[0], rotation: [...tipped] })
    .with(root, { ...target.nodes[root], rotation: [...righted] });
  const clip = clipOf(
    target,
    "Hit",
    [0, 30],
    (seconds) => ({ turns: { root: righted }, moves: { hips: [0, -0.02 * seconds, 0] } }),
  );
  const hero = await heroOf(target, { clipFiles: [{ ...target, nodes, clips: [clip] }] });
  assertNear(watch(hero, "hit", 1, (at) => at("head"))[1], [0, 1.58, 0], 1e-3);
});

Deno.test("a lean is kept from a skinless file of another rig that rests in its first frame", async () => {
  const axes = (joint: number): quat => quat.fromEuler([], joint * 47, joint * 101, joint * 29);
  const source = dummy({ reshape: withLegs(1.1) });
  const lean = about(LEFT, 20 * RADIANS);
  const clip = clipOf(
    source,
    "Hit",
    [0, 30],
    (seconds) => ({ turns: { spine: lean, head: about(UP, seconds / 4) } }),
  );
  const nodes = source.nodes.with(source.bones.spine, {
    ...source.nodes[source.bones.spine],
    rotation: [...lean],
  });
  const hero = await heroOf(dummy({ axes }), {
    clipFiles: [{ ...emptyModel("hit.glb"), nodes, clips: [clip] }],
  });
  assertAlmostEquals(leanOf(hero, "hit"), leanOf(await heroOf({ ...source, clips: [clip] }), "hit"), 2);
  assertGreater(leanOf(hero, "hit"), 10);
});

Deno.test("a sword goes under a ponytail, and does not float behind it", async () => {
  const hero = await borrowing(dummy({ extra: [["Tail", "head", [0, 1.5, -0.35], [0.25, 0.25, 0.15]]] }));
  const [[hilt, chest]] = watch(
    hero,
    "idle",
    1,
    (at, global) => [positionOf(gripOf(hero.info.sockets!.back, global)), at("chest")],
  );
  assertLess(-minus(hilt, chest)[2], 0.25);
});
