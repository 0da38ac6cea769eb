import { assertAlmostEquals, assertEquals, assertGreater, assertLess, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { mat4, quat, type vec3 } from "gl-matrix";
import { FileError } from "../../../../src/protocol/file_error.ts";
import type { Role } from "../../../../src/protocol/hero.ts";
import type { Hero } from "../../../../src/worker/import/hero/make_hero.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import {
  about,
  inverse,
  LEFT,
  minus,
  positionOf,
  product,
  transformed,
} from "../../../../src/math/expressions.ts";
import { gripSword } from "../../../../src/worker/import/hero/sword/grip.ts";
import { gripOf } from "../../../../src/worker/import/hero/sword/socket.ts";
import { dummy, emptyModel, staticModel, withLegs } from "./dummy.ts";
import { assertNear, builtInHero, heroOf, watch } from "./support.ts";

/** One unit long, from its pommel at y = 0. */
const HANDLE: [vec3, vec3] = [[0, 0.1, 0], [0.014, 0.1, 0.013]];
const GUARD: [vec3, vec3] = [[0, 0.21, 0], [0.11, 0.01, 0.015]];
const BLADE: [vec3, vec3] = [[0, 0.6, 0], [0.02, 0.4, 0.003]];
const SWORD = staticModel([HANDLE, GUARD, BLADE]);

function grips(hero: Hero, role: Role, socket: "back" | "hand", intervals = 1): mat4[] {
  return watch(hero, role, intervals, (_, global) => gripOf(hero.info.sockets![socket], global));
}

for (
  const [kind, boxes] of Object.entries({ "a guard": [HANDLE, GUARD, BLADE], "no guard": [HANDLE, BLADE] })
) {
  Deno.test(`a sword with ${kind} is sized and gripped by its hilt, however its file places it`, async () => {
    const angle = fc.integer({ min: -180, max: 180 });
    const placings = fc.tuple(angle, angle, angle, fc.constantFrom(0.01, 1, 80)).map(([x, y, z, size]) =>
      mat4.fromRotationTranslationScale([], quat.fromEuler([], x, y, z), [3 * size, size, 0], [
        size,
        size,
        size,
      ])
    );
    await fc.assert(
      fc.property(placings, (placing) => {
        const { grip, reach } = gripSword(staticModel(boxes, placing), 1.2);
        const held = (point: vec3): vec3 => transformed(point, product(grip, placing));
        assertNear(held([0, 1, 0]), [0, reach, 0], 0.01);
        assertNear(held([0, 0, 0]), [0, reach - 1.2, 0], 0.01);
        assertAlmostEquals(held([0, 0.15, 0])[1], 0, 0.03);
        assertAlmostEquals(Math.abs(held([0.1, 0.2, 0])[0]), 0.12, 0.005);
      }),
      { seed: 5, numRuns: 40 },
    );
  });
}

Deno.test("a sword with no mesh is refused", () => {
  assertThrows(() => gripSword(emptyModel("sword.glb"), 1), FileError, "sword.glb: it has no mesh");
});

Deno.test("the hand holds the sword in metres, with the blade past the thumb, whatever the rig's scale and axes", async () => {
  const axes = (joint: number): quat => quat.fromEuler([], joint * 47, joint * 101, 0);
  const hero = await heroOf(dummy({ axes, wrapper: { scale: 0.01, rotation: about(LEFT, 90 * RADIANS) } }));
  const [grip] = grips(hero, "idle", "hand");
  assertNear(positionOf(grip), [-0.78, 1.45, 0], 0.02);
  assertNear(minus(transformed([0, 1, 0], grip), positionOf(grip)), [0, 0, 1], 0.25);
  assertAlmostEquals(mat4.determinant(grip), 1, 1e-3);
});

for (const legs of [1, 0.3]) {
  Deno.test(`the sword lies down the back and off the ground, with legs ${legs} times as long`, async () => {
    const hero = await heroOf(dummy({ reshape: withLegs(legs) }), { borrow: true, sword: SWORD });
    const tip: vec3 = [0, hero.sword!.info.reach, 0];
    for (const role of ["idle", "walk", "run", "jumpEnd"] as const) {
      for (const grip of grips(hero, role, "back", 20)) assertGreater(transformed(tip, grip)[1], 0, role);
    }
    // In the chest's own space, where its box ends 0.13 behind and the right shoulder is 0.15 up.
    const [inChest] = watch(
      hero,
      "idle",
      1,
      (_, global) =>
        product(inverse(global(hero.info.humanoid!.chest)), gripOf(hero.info.sockets!.back, global)),
    );
    const [fist, blade, point] = [0, 0.25, 1].map((share) => transformed([0, share * tip[1], 0], inChest));
    assertLess(fist[0], 0);
    assertGreater(fist[1], 0.15);
    assertGreater(point[0], 0, "it crosses to the left side");
    assertAlmostEquals(blade[2], -0.18, 0.045);
  });
}

Deno.test("the hand is near the hilt at the handover of a borrowed draw", async () => {
  const hero = await heroOf(dummy(), { borrow: true, sword: SWORD });
  const { handover, duration } = hero.info.moveset.draw;
  const [back, hand] = (["back", "hand"] as const).map((socket) =>
    grips(hero, "draw", socket, 80)[Math.round(80 * handover / duration)]
  );
  assertNear(positionOf(hand), positionOf(back), 0.1);
  assertAlmostEquals(hero.sword!.info.grip[5], 1.15, 0.01);
});

Deno.test("sockets that a rig's author placed are honoured", async () => {
  const { model, info } = await heroOf(await builtInHero());
  for (const name of ["back", "hand"] as const) {
    const { node, offset } = info.sockets![name];
    assertEquals(model.nodes[node].name, `socket.${name}`);
    assertLess(mat4.frob(mat4.subtract([], offset, mat4.create())), 1e-4);
  }
});

Deno.test("a hero file moves a socket along its own axes, and hangs it on another bone", async () => {
  const model = dummy();
  const [guess] = grips(await heroOf(model), "idle", "hand");
  const hero = await heroOf(model, {
    overrides: { sockets: { hand: { bone: "rightLowerArm", position: [0, 0.1, 0], rotation: [0, 0, 90] } } },
  });
  assertEquals(hero.info.sockets!.hand.node, model.bones.rightLowerArm);
  assertNear(transformed([1, 0, 0], grips(hero, "idle", "hand")[0]), transformed([0, 1.1, 0], guess), 1e-4);
});
