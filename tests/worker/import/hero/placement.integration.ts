import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import * as fc from "fast-check";
import { quat } from "gl-matrix";
import type { Hero } from "../../../../src/worker/import/hero/make_hero.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import { about, extent, LEFT, NO_TURN, positionOf } from "../../../../src/math/expressions.ts";
import { fleshOf } from "../../../../src/worker/import/hero/rig/flesh.ts";
import { dummy, DUMMY_HEIGHT, emptyModel, staticModel } from "./dummy.ts";
import { assertNear, clipOf, heroOf, roleClip, watch } from "./support.ts";

function standingExtent(hero: Hero): [number, number] {
  return watch(
    hero,
    "idle",
    1,
    (_, global) => extent(fleshOf(hero.model, global).map(({ position }) => position[1])),
  )[0];
}

function assertStands(hero: Hero): void {
  const [[left, right, toes]] = watch(
    hero,
    "idle",
    1,
    (at) => ["leftUpperLeg", "rightUpperLeg", "leftToes"].map(at),
  );
  assertNear(left, [0.1, 0.92, 0], 1e-3);
  assertNear(right, [-0.1, 0.92, 0], 1e-3);
  assertNear(toes, [0.1, 0.03, 0.13], 1e-3);
}

Deno.test("a hero stands on the origin at human size facing +Z, whatever its file's units and axes", async () => {
  const quarter = fc.constantFrom(0, 90, 180, 270);
  const wrapper = fc.record({
    rotation: fc.tuple(quarter, quarter, quarter).map(([x, y, z]) => quat.fromEuler([], x, y, z)),
    scale: fc.constantFrom(0.01, 1, 39.37, 100),
    offset: fc.constantFrom(0, 5, -3),
  });
  await fc.assert(
    fc.asyncProperty(wrapper, async ({ rotation, scale, offset }) => {
      const hero = await heroOf(
        dummy({ wrapper: { rotation, scale, translation: [1, 1, 1].map(() => offset * scale) } }),
      );
      assertAlmostEquals(hero.info.height, DUMMY_HEIGHT, 1e-3);
      assertStands(hero);
    }),
    { seed: 5, numRuns: 20 },
  );
});

Deno.test("a plausible height is left alone, and a hero file's scale and turn win", async () => {
  const short = dummy({ wrapper: { scale: 0.85 } });
  assertAlmostEquals((await heroOf(short)).info.height, 0.85 * DUMMY_HEIGHT, 1e-4);
  const giant = await heroOf(dummy(), { overrides: { scale: 2, turn: 90 } });
  assertAlmostEquals(giant.info.height, 2 * DUMMY_HEIGHT, 1e-4);
  assertNear(watch(giant, "idle", 1, (at) => at("leftToes"))[0], [0.26, 0.06, -0.2], 1e-3);
});

Deno.test("the clips decide which way is up when the rest pose lies on its back", async () => {
  const model = dummy({ wrapper: { rotation: about(LEFT, -90 * RADIANS) } });
  const idle = clipOf(model, "Idle", [0, 30], () => ({ turns: { root: about(LEFT, 90 * RADIANS) } }));
  assertStands(await heroOf({ ...model, clips: [idle] }));
});

Deno.test("the file's nodes keep their indices, below one new root", async () => {
  const model = dummy();
  const { model: { nodes, sceneRoots } } = await heroOf(model);
  assertEquals(sceneRoots, [model.nodes.length]);
  assertEquals(nodes.slice(1, -1), model.nodes.slice(1));
  assertEquals(nodes[0].parent, model.nodes.length);
});

Deno.test("a rig with no hands gains them at the ends of its forearms", async () => {
  const hero = await heroOf(dummy({ without: /Hand/ }));
  assertNear(watch(hero, "idle", 1, (at) => at("rightHand"))[0], [-0.74, 1.45, 0], 1e-3);
});

Deno.test("weapons in a rig's hands are hidden, by their size or their name, unless a hero file says otherwise", async () => {
  const model = dummy({
    props: {
      "Cube.001": ["rightHand", [0.03, 0.03, 0.6]],
      "Dagger": ["leftHand", [0.02, 0.02, 0.1]],
      "Glove": ["leftHand", [0.1, 0.04, 0.05]],
      "Cape": ["chest", [0.3, 0.4, 0.02]],
    },
  });
  const drawn = ({ model }: Hero): string[] =>
    model.appearance.parts.slice(1).map(({ node }) => model.nodes[node].name);
  assertEquals(drawn(await heroOf(model)), ["Glove", "Cape"]);
  assertEquals(drawn(await heroOf(model, { overrides: { hide: ["Cape"] } })), [
    "Cube.001",
    "Dagger",
    "Glove",
  ]);
});

Deno.test("a static mesh is sized, stood on the ground, and given sockets and clips to play", async () => {
  const hero = await heroOf(staticModel([[[40, 70, 0], [10, 25, 10]]]), { borrow: true });
  const [low, high] = standingExtent(hero);
  assertAlmostEquals(low, 0, 1e-4);
  assertAlmostEquals(high, 1.8, 1e-4);
  assertEquals(hero.info.humanoid, null);
  assertGreater(roleClip(hero, "run").end, 0);
  assertGreater(hero.info.moveset.dodge.samples.at(-2)!, 1);
  assert(hero.info.sockets!.back.offset.every(Number.isFinite));
});

Deno.test("a model with nothing in it gives finite numbers and a warning", async () => {
  const { info, model } = await heroOf(emptyModel("empty.glb"));
  assertLess(Math.hypot(...positionOf(info.sockets!.hand.offset)), 10);
  assertEquals(model.nodes.at(-1)!.rotation, [...NO_TURN]);
  assert(model.warnings.some((warning) => warning.includes("no mesh")));
});

Deno.test("a hero at the end of a chain of 10,000 nodes loads", async () => {
  const model = dummy();
  const count = model.nodes.length;
  const chain = Array.from(
    { length: 10_000 },
    (_, link) => ({ ...model.nodes[0], parent: link ? count + link - 1 : -1 }),
  );
  const nodes = [{ ...model.nodes[0], parent: count + 9_999 }, ...model.nodes.slice(1), ...chain];
  assertStands(await heroOf({ ...model, nodes, sceneRoots: [count] }));
});
