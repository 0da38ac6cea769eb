// The knight's plume and tabard, on a Character who sprints, stops, turns, jumps and rolls.
import { assertEquals, assertGreater, assertLess } from "@std/assert";
import { mat4, vec3 } from "gl-matrix";
import { minus, mixed, positionOf, transformed } from "../../../../src/math/expressions.ts";
import { clamp } from "../../../../src/math/scalars.ts";
import {
  createPlatform,
  createWorld,
  Crowd,
  idleIntent,
  type Instance,
  movePlatform,
  type PartialIntent,
  STEP_SECONDS,
} from "../../../../src/mod.ts";
import { readSlot } from "../../../../src/protocol/pose_layout.ts";
import { FRAME, loadStage } from "../../../character/support.ts";
import { advance } from "../../../support/local_worker.ts";
import { box, bvhOf } from "../../../support/scenes.ts";
import { HERO } from "./playback.ts";

const JOINT_NAMES = HERO.listSkins()[0].listJoints().map((joint) => joint.getName());

/** The tabard's vertices, below the part that is pinned to his belt. */
const CLOTH = HERO.listMeshes()[0].listPrimitives().flatMap((primitive) => {
  const [positions, joints, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"].map((name) =>
    primitive.getAttribute(name)!
  );
  return Array.from({ length: positions.getCount() }, (_, vertex) => ({
    position: positions.getElement<number[]>(vertex, []),
    joints: joints.getElement<number[]>(vertex, []),
    weights: weights.getElement<number[]>(vertex, []),
  }));
}).filter(({ position, joints }, index) =>
  index % 3 === 0 && position[1] < 0.9 && /Flap|Hem/.test(JOINT_NAMES[joints[0]])
);

/** From the leg's mesh: its radius at each end of a bone. */
const LEGS = ["left", "right"].flatMap((side) => [
  { from: `${side}UpperLeg`, to: `${side}LowerLeg`, radii: [0.1, 0.07] },
  { from: `${side}LowerLeg`, to: `${side}Foot`, radii: [0.08, 0.05] },
]);

const placeOf = (instance: Instance, bone: string) => positionOf(instance.boneMatrix(mat4.create(), bone)!);

/** Metres that the tabard is inside a leg, where it is deepest. */
function depthInLegs(instance: Instance): number {
  const skin = JOINT_NAMES.map((_, joint) => readSlot(mat4.create(), instance.skinMatrices()!, joint));
  const points = CLOTH.map(({ position, joints, weights }) =>
    joints.reduce<vec3>(
      (sum, joint, slot) => vec3.scaleAndAdd(sum, sum, transformed(position, skin[joint]), weights[slot]),
      [0, 0, 0],
    )
  );
  return Math.max(...LEGS.flatMap(({ from, to, radii }) => {
    const [start, end] = [placeOf(instance, from), placeOf(instance, to)], axis = minus(end, start);
    return points.map((point) => {
      const along = clamp(vec3.dot(minus(point, start), axis) / vec3.squaredLength(axis), 0, 1);
      return radii[0] + (radii[1] - radii[0]) * along - vec3.distance(point, mixed(start, end, along));
    });
  }));
}

const SPRINT: PartialIntent = { move: [0, 1], sprint: true };

Deno.test("his plume and tabard trail in a sprint, and swing on through a stop", async () => {
  const { character, play } = (await loadStage()).spawn(), { instance } = character;
  /** How far each end is ahead of where its chain hangs, and above it. */
  const reach = (root: string, end: string) => minus(placeOf(instance, end), placeOf(instance, root));
  const track = async (seconds: number, intent: PartialIntent) => {
    const frames: Record<"back" | "front" | "plume", vec3>[] = [];
    await play(seconds, (frame) => {
      character.update(frame, intent);
      if (!instance.isPosed) return;
      const [back, front] = ["Back", "Front"].map((face) => reach(`left${face}Flap`, `left${face}HemEnd`));
      frames.push({ back, front, plume: reach("plume", "plumeTipEnd") });
    });
    return frames;
  };
  const rest = (await track(1, {})).at(-1)!;
  const sprint = (await track(2, SPRINT)).slice(-40);
  assertLess(Math.max(...sprint.map(({ back }) => back[2])), rest.back[2] - 0.12);
  assertGreater(Math.max(...sprint.map(({ plume }) => plume[1])), rest.plume[1] + 0.05);
  const stop = await track(1, {});
  assertGreater(Math.max(...stop.slice(15).map(({ front }) => front[2])), rest.front[2] + 0.1);
});

Deno.test("when he is quite still they come to rest, though they lie on colliders", async () => {
  const { runtime, hero } = await loadStage(), instance = runtime.spawn(hero.model);
  const ends = () =>
    hero.model.nodeNames.filter((name) => name.endsWith("End")).map((name) => placeOf(instance, name));
  for (let frame = 0; frame < 200; frame++) {
    instance.move(0, 0, frame < 20 ? 0.1 : 0);
    await advance(runtime, FRAME);
  }
  const settled = ends();
  assertEquals(settled.length, 5);
  for (let frame = 0; frame < 10; frame++) {
    await advance(runtime, 1 / 144);
    ends().forEach((end, chain) => assertLess(vec3.distance(end, settled[chain]), 1e-3));
  }
});

Deno.test("his tabard stays out of his legs", async () => {
  const { character, play } = (await loadStage()).spawn();
  const script: [seconds: number, intent: PartialIntent, deepest: number][] = [
    [0.5, {}, 0.01],
    [1.5, SPRINT, 0.02],
    [1, {}, 0.02],
    [1, { move: [0, 0.3] }, 0.02],
    [1, { move: [0, -1] }, 0.02],
    [1, { move: [1, 0], jump: true }, 0.04],
    [1.2, { move: [0, 1], dodge: true }, 0.06],
  ];
  for (const [seconds, intent, deepest] of script) {
    let depth = -1;
    await play(seconds, (frame) => {
      character.update(frame, intent);
      if (character.instance.isPosed) depth = Math.max(depth, depthInLegs(character.instance));
    });
    assertLess(depth, deepest, JSON.stringify(intent));
  }
});

Deno.test("a crowd swings no chains, and his clips alone keep the tabard out of his legs", async () => {
  const { runtime, hero } = await loadStage();
  assertEquals(new Crowd(runtime, hero, 1).members[0].chains, null);
  const plain = runtime.spawn(hero.model, { chains: false });
  for (const clip of ["Idle", "Walk", "Run", "Sprint", "Slash"]) {
    plain.play(clip);
    for (let frame = 0; frame < 30; frame++) {
      await advance(runtime, 2 * FRAME);
      assertLess(depthInLegs(plain), 0.02, clip);
    }
  }
});

Deno.test("on a platform he stands while his tabard trails, and a teleport leaves it at rest", async () => {
  const platform = createPlatform(bvhOf(box([-3, -0.5, -3], [3, 0, 3])));
  const world = createWorld(bvhOf(box([50, -1, -3], [56, 0, 3])), [platform]);
  const { character, play } = (await loadStage()).spawn({ world, position: [0, 0, 0], yaw: Math.PI / 2 });
  let speed = 0;
  const next = () => {
    movePlatform(platform, [platform.position[0] + speed * STEP_SECONDS, 0, 0]);
    return idleIntent();
  };
  const hemAfter = async (seconds: number): Promise<number> => {
    await play(seconds, (frame) => character.update(frame, { next }));
    return placeOf(character.instance, "leftBackHemEnd")[2];
  };
  const rest = await hemAfter(1);
  speed = 6;
  assertLess(await hemAfter(1), rest - 0.15);
  assertEquals(character.state, "idle");
  character.teleport([53, 0, 0]);
  assertGreater(await hemAfter(2 * FRAME), rest - 0.06);
});
