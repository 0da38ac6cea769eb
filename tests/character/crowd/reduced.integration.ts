// A crowd that is drawn through a view, with the worker in this thread.
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertThrows,
} from "@std/assert";
import { RADIANS } from "../../../src/math/angles.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import { Crowd, type Instance } from "../../../src/mod.ts";
import { MEMBER } from "../../../src/protocol/crowd_layout.ts";
import { SLOT_FLOATS } from "../../../src/protocol/pose_layout.ts";
import { INSTANCE } from "../../../src/render/frame.ts";
import { Scene } from "../../../src/render/scene.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { knightAssets } from "../../../tools/assets/knight/mod.ts";
import { localRuntime } from "../../support/local_worker.ts";
import { TurningView } from "../../support/turning_view.ts";

const FRAME = 1 / 60;
/** Degrees from the middle of the view to its side. */
const HALF_WIDTH = Math.atan(16 / 9 * Math.tan(27.5 * RADIANS)) / RADIANS;

const runtime = localRuntime(memoryFiles(await knightAssets()));
const hero = await runtime.loadHero({ paths: ["hero.glb"], sword: "sword.glb" });

const ageOf = ({ parcel }: Instance): number => runtime.shown.frame - parcel.frame;

/** `placeOf` is asked in each frame. */
function stage(size: number, placeOf: (member: number, time: number) => Vec3) {
  const crowd = new Crowd(runtime, hero, size), scene = new Scene(runtime), view = new TurningView();
  const camera = { ...view, fieldOfView: 55, near: 0.1, far: 1000 };
  let time = 0;

  /** Updates and draws, as a game does before the reply comes. Gives the age of each member that was drawn. */
  async function frame(seconds = FRAME): Promise<Map<number, number>> {
    time += seconds;
    for (let member = 0; member < crowd.size; member++) crowd.follow(member, placeOf(member, time), 0);
    crowd.update(seconds);
    runtime.update(seconds);
    scene.clear();
    scene.look(camera, 16 / 9);
    scene.addCrowd(crowd);
    const [{ count = 0, instances = [] } = {}] = scene.batches;
    const slots = new Set(
      Array.from({ length: count }, (_, at) => instances[at * INSTANCE.floats + INSTANCE.slot]),
    );
    const drawn = [...crowd.members.entries()].filter(([, each]) =>
      slots.has(each.parcel.firstSlot + each.slot)
    );
    const ages = new Map(drawn.map(([member, each]) => [member, ageOf(each)]));
    await runtime.settled();
    return ages;
  }

  async function play(frames: number, seconds = FRAME): Promise<void> {
    while (frames-- > 0) await frame(seconds);
  }
  return { crowd, view, frame, play, [Symbol.dispose]: () => crowd.dispose() };
}

/** One member at each fifth degree to the left of +Z. */
function ring(metres: number) {
  const inView = (degrees: number): number[] =>
    [...Array(72).keys()].filter((member) =>
      Math.cos((5 * member - degrees) * RADIANS) > Math.cos(HALF_WIDTH * RADIANS)
    );
  const placeOf = (member: number): Vec3 => [
    metres * Math.sin(5 * member * RADIANS),
    0,
    metres * Math.cos(5 * member * RADIANS),
  ];
  return Object.assign(stage(72, placeOf), { inView });
}

Deno.test("those out of view are posed seldom and evenly, unless the crowd is at full rate", async () => {
  using scene = ring(40);
  await scene.play(20);
  const posed = [];
  for (let frame = 0; frame < 16; frame++) posed.push((await scene.frame(), runtime.stats.posed));
  assertLess(Math.max(...posed), 30);
  assertLess(Math.max(...posed) - Math.min(...posed), 3);
  assertEquals(Math.max(...scene.crowd.members.map(ageOf)), 15);
  scene.crowd.fullRate = true;
  await scene.frame();
  assert(scene.crowd.members.every((member) => ageOf(member) === 0 && !member.isCoarse));
});

Deno.test("a camera that starts, turns fast and stops finds everyone there, in this frame's pose", async () => {
  using scene = ring(40);
  await scene.play(20);
  let degrees = 0;
  for (const turn of [8, 8, 16, 30, 30, 30, 10, 0, 0, -8, -3, -3, -3, -12, -25, 0]) {
    scene.view.turnTo(degrees += turn);
    const ages = await scene.frame();
    for (const member of scene.inView(degrees)) assertEquals(ages.get(member), 0, `${member} at ${degrees}`);
  }
});

Deno.test("after a cut, whoever is stale is left out for one frame, and so too with the clock paused", async () => {
  using scene = ring(40);
  for (const [degrees, seconds] of [[180, FRAME], [0, 0]]) {
    await scene.play(20);
    scene.view.turnTo(degrees);
    const [first, second] = [await scene.frame(seconds), await scene.frame(seconds)],
      members = scene.inView(degrees);
    const shown = members.filter((member) => first.has(member));
    assertLess(shown.length, members.length / 2);
    for (const member of shown) assertLess(first.get(member)!, 3);
    for (const member of members) assertEquals(second.get(member), 0);
  }
  // Once everyone has the pose of a paused clock, none is stale.
  await scene.play(16, 0);
  scene.view.turnTo(180);
  assertEquals((await scene.frame(0)).size, 72);
});

Deno.test("far members are drawn in every frame if they are in view, and not at all if they are well out of it", async () => {
  using scene = ring(150);
  await scene.play(20);
  for (let frame = 0; frame < 8; frame++) {
    const ages = await scene.frame();
    for (const member of scene.inView(0)) assertLess(ages.get(member)!, 4);
    assertLess(ages.size, 25);
  }
});

Deno.test("a crowd that changes size keeps the poses that it has", async () => {
  using scene = ring(40);
  await scene.play(20);
  scene.crowd.size = 40;
  assertEquals((await scene.frame()).size, 40);
  scene.crowd.size = 72;
  assertEquals([(await scene.frame()).size, (await scene.frame()).size], [40, 72]);
});

Deno.test("a gait keeps in step with distance at any rate, while places move in every frame", async () => {
  const starts = [10, 60, 120, -90];
  using scene = stage(4, (member, time) => [0, 0, starts[member] + 4 * time]);
  const { members } = scene.crowd, foot = hero.model.joints.indexOf(hero.model.hero.humanoid!.leftFoot);
  const reachOf = (member: Instance): number => member.skinMatrices()![foot * SLOT_FLOATS + 11];
  // Setting off in long steps leaves a phase of its own, which no one can tell.
  scene.crowd.fullRate = true;
  await scene.play(60);
  scene.crowd.fullRate = false;
  const reaches: number[] = [], gaps: number[][] = starts.map(() => []);
  for (let frame = 60; frame < 380; frame++) {
    await scene.frame();
    assertAlmostEquals(scene.crowd.drawn[3 * MEMBER.length + MEMBER.z], starts[3] + 4 * frame * FRAME, 1e-9);
    reaches.push(reachOf(members[0]));
    members.forEach((each, at) =>
      ageOf(each) === 0 && gaps[at].push(Math.abs(reachOf(each) - reaches.at(-1)!))
    );
  }
  // The first pose at a new rate may come out of turn.
  [1, 2, 4, 16].forEach((period, at) => assertAlmostEquals(gaps[at].length, 320 / period, 1));
  assertGreater(Math.max(...reaches) - Math.min(...reaches), 0.8);
  for (const each of gaps) assertLess(Math.max(...each), 0.005);
});

Deno.test("a member faces a yaw or a direction, and keeps its way if that has no length", () => {
  using scene = stage(1, () => [0, 0, 0]);
  const { crowd } = scene;
  for (const facing of [Math.atan2(3, 4), [6, 9, 8], [0, 1, 0]]) {
    crowd.follow(0, [0, 0, 0], facing);
    for (let frame = 0; frame < 2; frame++) crowd.update(FRAME);
    assertAlmostEquals(crowd.drawn[MEMBER.sine], 0.6);
    assertAlmostEquals(crowd.drawn[MEMBER.cosine], 0.8);
  }
  assertThrows(() => crowd.follow(0, [0, 0, 0], [NaN, 0, 1]), Error, "facing");
  assertThrows(() => crowd.follow(0, [0, 0, 0], Infinity), Error, "yaw");
});
