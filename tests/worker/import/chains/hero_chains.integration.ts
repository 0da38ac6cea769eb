import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { join } from "node:path";
import { vec3 } from "gl-matrix";
import { about, LEFT, minus, NO_TURN, transformed } from "../../../../src/math/expressions.ts";
import type { HeroOverrides } from "../../../../src/protocol/hero_file.ts";
import { checkOverrides } from "../../../../src/worker/import/hero/hero_file.ts";
import { Pose } from "../../../../src/worker/import/hero/rig/pose.ts";
import { Tree } from "../../../../src/worker/import/hero/rig/tree.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import type { Model } from "../../../../src/worker/model/model.ts";
import { diskFiles } from "../../../../tools/disk_files.ts";
import { testWith, WILD } from "../../../support/requirements.ts";
import { assertClose } from "../gltf/gltf_builder.ts";
import { dummy, type DummyOptions } from "../hero/dummy.ts";
import { heroOf } from "../hero/support.ts";

const HALF = [0.02, 0.05, 0.02];

/** Three joints that hang 12 cm apart, each with a box of mesh. */
const strand = (name: string, parent: string, [x, y, z]: number[]): NonNullable<DummyOptions["extra"]> =>
  [1, 2, 3].map((
    link,
  ) => [name + link, link > 1 ? name + (link - 1) : parent, [x, y - 0.12 * link, z], HALF]);

const EXTRA: DummyOptions["extra"] = [
  ["Hair", "head", [0, 1.72, 0], [0.11, 0.1, 0.12]],
  ...strand("PonyTail", "Hair", [0, 1.85, -0.2]),
  ["CapeRoot", "chest", [0, 1.45, -0.2]],
  ...strand("Cape_L", "CapeRoot", [0.1, 1.5, -0.25]),
  ...strand("Cape_R", "CapeRoot", [-0.1, 1.5, -0.25]),
  ...strand("tail.00", "hips", [0, 1.05, -0.2]),
  ...strand("Sash", "hips", [0.25, 1.05, 0]),
  ...strand("Chair", "hips", [-0.25, 1.05, 0]),
  ["Hairpin_hair", "head", [0.1, 1.8, 0], HALF],
];

async function chainsOf(model: Model, overrides?: HeroOverrides) {
  const { model: { rigging, nodes, warnings } } = await heroOf(model, { overrides });
  const chains = Object.fromEntries(
    rigging?.chains.map((chain) => [nodes[chain.joints[0].node].name, chain]) ?? [],
  );
  const pose = new Pose(new Tree(nodes));
  const place = (node: number, point: vec3) => transformed(point, pose.global(node));
  return {
    chains,
    colliders: rigging?.colliders ?? [],
    place,
    warnings: warnings.filter((each) => /chain/.test(each)),
  };
}

Deno.test("hair, a tail and a cape get chains unasked, but not a scalp, a lone joint or anything else", async () => {
  const { chains, colliders, place, warnings } = await chainsOf(dummy({ extra: EXTRA }));
  assertEquals([Object.keys(chains).sort(), warnings], [["Cape_L1", "Cape_R1", "PonyTail1", "tail.001"], []]);
  assertGreater(chains["tail.001"].joints[0].stiffness, chains.PonyTail1.joints[0].stiffness);
  for (const { joints, colliders: met } of Object.values(chains)) {
    assertGreater(met.length, 0);
    for (const { node, start, end, radius } of met.map((index) => colliders[index])) {
      for (const joint of joints) {
        const gaps = [start, end].map((point) =>
          vec3.distance(place(node, point), place(joint.node, joint.tail))
        );
        assertGreater(Math.min(...gaps), radius + joint.radius - 1e-6);
      }
    }
  }
  assertEquals((await heroOf(dummy())).model.rigging, undefined);
});

Deno.test("a tail that a clip moves is left to it, and hair that a clip only holds is not", async () => {
  const model = dummy({ extra: EXTRA });
  const channel = (name: string, last: number[]) => ({
    node: model.bones[name],
    path: "rotation" as const,
    interpolation: "LINEAR" as const,
    times: Float32Array.of(0, 1),
    values: Float32Array.of(...NO_TURN, ...last),
  });
  const channels = [channel("tail.001", about(LEFT, 0.5)), channel("PonyTail2", NO_TURN)];
  const { chains } = await chainsOf({ ...model, clips: [{ name: "Wag", start: 0, end: 1, channels }] });
  assertEquals(Object.keys(chains).sort(), ["Cape_L1", "Cape_R1", "PonyTail1"]);
});

Deno.test("a hero file declares, tunes and stops chains, in metres whatever the rig's units and axes", async () => {
  const model = dummy({
    extra: EXTRA,
    reshape: (point) => vec3.scale([], point, 100),
    wrapper: { scale: 0.01 },
    axes: (joint) => about(LEFT, joint),
  });
  const { chains, colliders, place, warnings } = await chainsOf(model, {
    chains: {
      Sash1: {
        stiffness: 3,
        colliders: [{ bone: "nobody", radius: 1 }, { bone: "hips", radius: 0.1, end: [0, 0, 0.2] }],
      },
      PonyTail1: { swings: false },
      Scarf: {},
      spine: {},
    },
  });
  assertEquals(chains.Sash1.joints.map(({ stiffness }) => stiffness), [3, 3]);
  assertEquals([chains.PonyTail1.swings, chains.Cape_L1.swings], [false, true]);
  const [{ node, start, end }, ...others] = chains.Sash1.colliders.map((index) => colliders[index]);
  assertEquals([node, others], [model.bones.hips, []]);
  assertClose(minus(place(node, end), place(node, start)), [0, 0, 0.2], 1e-5);
  assertEquals(warnings.map((each) => each.split("; ")[0]), [
    'the chain "Scarf" is left out: there is no node "Scarf"',
    'the chain "spine" is left out: the body\'s own bones hang from it',
    'collider 0 of the chain "Sash1" is left out: there is no node "nobody"',
  ]);
});

Deno.test("a misspelt setting of a chain is refused by name", () => {
  const { message } = assertThrows(
    () => checkOverrides({ chains: { Hair: { stifness: 1 } } }, "hero.json"),
    Error,
  );
  assertStringIncludes(message, 'unknown field "chains.Hair.stifness"; expected one of stiffness, drag');
});

testWith(
  ["wild"],
  "a VRM that is made larger keeps its own chains, at that size, and gains none",
  async () => {
    const file = await loadModel(diskFiles, join(WILD, "vrm/Godette_vrm_v4.vrm"));
    const { chains, colliders } = await chainsOf(file, { scale: 2, chains: { Ribbon: { drag: 0.1 } } });
    assertEquals(Object.keys(chains).length, file.rigging!.chains.length);
    assert(
      chains.Ribbon.joints.every(({ stiffness, drag, radius }) =>
        stiffness === 4 && drag === 0.1 && radius === 0.04
      ),
    );
    assertAlmostEquals(colliders[0].radius, 0.2, 1e-6);
  },
);

testWith(["wild"], "without her own chains, a real character's hair is found by name", async () => {
  const file = await loadModel(diskFiles, join(WILD, "vrm/Godette_vrm_v4.vrm"));
  const { chains, warnings } = await chainsOf({ ...file, rigging: undefined });
  const hers = file.rigging!.chains.map(({ joints }) => file.nodes[joints[0].node].name);
  assertEquals([Object.keys(chains).sort(), warnings], [hers.filter((name) => name !== "Ribbon").sort(), []]);
});
