import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertThrows,
} from "@std/assert";
import { vec3 } from "gl-matrix";
import { join } from "node:path";
import { Character, Crowd, FollowCamera, TUNINGS } from "../../src/mod.ts";
import { changes } from "../support/driver.ts";
import { MODELS, testWith } from "../support/requirements.ts";
import { floor, placed, stairs, wall, worldOf } from "../support/scenes.ts";
import { bodySpeed, slide } from "../support/trace_measures.ts";
import { loadPlayer } from "../support/traces.ts";
import { asset, FRAME, loadStage } from "./support.ts";

const { runtime, hero, spawn } = await loadStage();
const FORWARD = { move: [0, 1] };
const typesOf = (events: { type: string }[]) =>
  events.map(({ type }) => type).filter((type) => type !== "footfall");
const originOf = (matrix: ArrayLike<number>) => [matrix[12], matrix[13], matrix[14]];

Deno.test("a Character moves and is posed just as the game's hero is", async () => {
  const triangles = [...floor(), ...placed(stairs(0.18, 0.28, 8), [0, 0, 3])];
  const intent = { move: [0, 1] as [number, number], sprint: true };
  const game = await (await loadPlayer()).play([{ seconds: 2, ...intent }], { triangles });
  const { character, play } = spawn({ world: worldOf(triangles) });
  assertEquals([character.bonePosition([0, 0, 0], "head"), character.parts], [null, []]);
  await play(FRAME, () => character.update(0), FRAME);
  const frames = await play(2 + FRAME, (seconds) => character.update(seconds, intent));
  assertGreater(character.position[1], 1.4);
  assertLess(vec3.distance(frames.at(-1)!.position, game.at(-1)!.position), 1e-6);
  assertLess(vec3.distance(frames.at(-1)!.bones.leftToes, game.at(-1)!.bones.leftToes), 0.005);
  character.dispose();
});

Deno.test("any part of a tuning changes him, and a bad part is refused by name", async () => {
  const { character, play } = spawn({
    tuning: { runSpeed: 3, jump: { speed: 4 } },
    position: [0, 7, 0],
    yaw: Math.PI / 2,
  });
  const frames = (await play(3, (seconds) => character.update(seconds, FORWARD))).slice(60);
  assertAlmostEquals(bodySpeed(frames), 3, 1e-6);
  assertLess(slide(frames), 0.01);
  assertEquals([character.position[1], character.position[0] > 8], [7, true]);
  assertEquals(character.rules.tuning.jump, { ...TUNINGS.default.jump, speed: 4 });
  character.dispose();
  const refuses = (options: object, cause: string) => assertThrows(() => spawn(options), Error, cause);
  refuses({ tuning: { jump: { sped: 3 } } }, "tuning.jump.sped");
  refuses({ tuning: { runSpeed: NaN } }, "tuning.runSpeed");
  refuses({ tuning: { gravity: Infinity } }, "tuning.gravity");
  refuses({ tuning: { jump: 3 } }, "tuning.jump");
  refuses({ position: [0, 0] }, "position");
  refuses({ world: worldOf(floor()).level }, "createWorld");
  assertThrows(() => new Character(runtime, hero.model as never), Error, "loadHero");
});

Deno.test("a press or a turn in a frame too short for a step is not lost", async () => {
  const { character, events, play } = spawn();
  let frame = 0;
  await play(0.2, (seconds) => character.update(seconds, { jump: frame++ === 3, look: [0.5, 0] }), 0.002);
  await play(0.05, (seconds) => character.update(seconds));
  assertEquals(typesOf(events), ["jump"]);
  assertAlmostEquals(character.rules.view.yaw, -50 * Math.PI / 180);
  character.dispose();
});

Deno.test("he tells of each footfall, jump, landing, draw and cut, at any frame rate", async () => {
  for (const frame of [FRAME, 0.1]) {
    const { character, events, play } = spawn();
    await play(3, (seconds) => character.update(seconds, FORWARD), frame);
    const steps = events.filter((event) => event.type === "footfall").slice(2);
    if (frame === FRAME) {
      assertGreater(steps.length, 6);
      assertEquals(changes(steps.map(({ foot }) => foot)).length, steps.length);
      for (const { position } of steps) assertLess(position[1], 0.3);
    }
    for (const button of ["jump", "attack", "dodge", "draw"]) {
      await play(2.5, (seconds) => character.update(seconds, { [button]: true }), frame);
    }
    assertEquals(typesOf(events), ["jump", "land", "draw", "bladeStart", "bladeEnd", "dodge", "sheathe"]);
    assertAlmostEquals(events.find((event) => event.type === "land")!.speed, TUNINGS.default.jump.speed, 0.4);
    character.dispose();
  }
});

Deno.test("an action's root motion moves him as far as the clip goes, unless it is off or a wall is in the way", async () => {
  const { rootMotion, duration } = hero.model.clips.find(({ name }) => name === "Dodge")!;
  const distance = rootMotion!.samples.at(-2)!;
  assertGreater(distance, 1);
  const walled = worldOf(floor(), wall([-5, 1], [5, 1]));
  for (
    const [options, world, expected] of [[{}, undefined, distance], [{ speed: 2 }, undefined, distance], [
      { rootMotion: false },
      undefined,
      0,
    ], [{}, walled, 0.7]] as const
  ) {
    const { character, events, play } = spawn({ world });
    assert(
      character.play("Dodge", {
        ...options,
        events: [{ name: "start", time: 0 }, { name: "down", time: duration / 2 }],
      }),
    );
    const frames = await play(
      2,
      (seconds, time) => character.update(seconds, time < 0.2 ? { move: [1, 0] } : {}),
    );
    assertAlmostEquals(character.position[2], expected, 0.03);
    assertLess(Math.abs(character.position[0]), 0.05, "the stick waits");
    assertLess(Math.min(...frames.map(({ bones }) => bones.head[1])), 0.9, "he rolled");
    assertGreater(frames.at(-1)!.bones.head[1], 1.4, "he is up again");
    assertEquals(events.filter(({ type }) => type !== "footfall"), [{ type: "cue", name: "start" }, {
      type: "cue",
      name: "down",
    }, { type: "actionEnd", clip: "Dodge" }]);
    character.dispose();
  }
});

Deno.test("a looping action goes on until the stick is pushed", async () => {
  const { character, play } = spawn();
  const { duration, rootMotion } = hero.model.clips.find(({ name }) => name === "Dodge")!;
  character.play("Dodge", { loop: true });
  await play(3 * duration + FRAME, (seconds) => character.update(seconds));
  assertAlmostEquals(character.position[2], 3 * rootMotion!.samples.at(-2)!, 0.1);
  assertEquals(character.action, "Dodge");
  await play(0.1, (seconds) => character.update(seconds, FORWARD));
  assertEquals([character.action, character.state], [null, "run"]);
  assertThrows(() => character.play("Dance"), Error, 'there is no clip "Dance"');
  character.dispose();
});

Deno.test("an action above the waist leaves the legs running", async () => {
  async function run(waves: boolean) {
    const { character, play } = spawn();
    await play(1, (seconds) => character.update(seconds, FORWARD));
    if (waves) character.play("Slash", { upperBody: true, loop: true });
    const frames = await play(2, (seconds) => character.update(seconds, FORWARD));
    character.dispose();
    return frames;
  }
  const plain = await run(false), waving = await run(true);
  const apart = (bone: string) =>
    Math.max(...plain.map(({ bones }, at) => vec3.distance(bones[bone], waving[at].bones[bone])));
  assertGreater(apart("rightHand"), 0.4);
  assertLess(apart("leftToes"), 0.01);
});

testWith(["corpus"], "a prop is on its bone in metres, on a rig of scale 0.01", async () => {
  const stage = await loadStage([join(MODELS, "mixamo-hero/mixamo.gltf")]);
  const { character, play } = stage.spawn({ position: [5, 0, 5] });
  const torch = character.carry(await stage.runtime.load(asset("sword.glb")), "leftHand", {
    position: [0, 0.25, 0],
  });
  await play(0.5, (seconds) => character.update(seconds, FORWARD));
  character.update(FRAME, FORWARD);
  assertEquals(character.parts.map(({ instance }) => instance), [
    character.instance,
    character.sword!.instance,
    torch.instance,
  ]);
  assertAlmostEquals(
    vec3.distance(originOf(torch.world), character.bonePosition([0, 0, 0], "leftHand")!),
    0.25,
    1e-4,
  );
  assertAlmostEquals(Math.hypot(torch.world[0], torch.world[1], torch.world[2]), 1, 1e-5);
  torch.drop();
  assertEquals(character.parts.length, 2);
});

Deno.test("on a caller's ground query he climbs stairs with planted feet, and stops at a wall", async () => {
  const ground = (_x: number, z: number) =>
    z > 12 ? 9 : 0.18 * Math.min(Math.max(Math.ceil((z - 2) / 0.28), 0), 10);
  const { character, play } = spawn({ world: ground });
  const camera = new FollowCamera(character);
  const frames = await play(5, (seconds) => {
    character.update(seconds, { ...FORWARD, look: [0, 1] });
    camera.update();
    assertGreater(camera.position[1], ground(0, camera.position[2]));
  });
  assertAlmostEquals(character.position[1], 1.8, 1e-9);
  assertAlmostEquals(character.position[2], 11.7, 0.05);
  assert(frames.every(({ grounded }) => grounded));
  const planted = frames.slice(1).flatMap(({ bones }, before) =>
    ["leftToes", "rightToes"].filter((toe) => vec3.distance(bones[toe], frames[before].bones[toe]) < 0.002)
      .map((toe) => bones[toe])
  ).filter(([, , z]) => z > 2 && z < 4.5);
  assertGreater(planted.length, 4);
  for (const [x, y, z] of planted) assertAlmostEquals(y, ground(x, z) + 0.02, 0.03);
  assertAlmostEquals(frames.at(-1)!.bones.leftToes[1], 1.825, 0.03);
  character.dispose();
});

Deno.test("a teleport shows at once, and a bad call changes nothing", async () => {
  const { character, play } = spawn();
  await play(0.5, (seconds) => character.update(seconds, FORWARD));
  character.teleport([100, 0, 0], 1);
  assertEquals([character.position, character.yaw], [[100, 0, 0], 1]);
  assertThrows(() => character.update(FRAME, { move: [NaN, 0] }), Error, "move");
  assertThrows(() => character.update(NaN), Error, "seconds");
  assertThrows(() => character.follow(FRAME, [0, Infinity, 0]), Error, "position");
  assertThrows(() => character.teleport([0, 0, 0], NaN), Error, "yaw");
  character.lookAt = [NaN, 0, 0];
  const frames = await play(0.5, (seconds) => character.update(seconds));
  assertLess(vec3.distance(frames.at(-1)!.bones.head, [100, 1.6, 0]), 0.3);
  character.dispose();
  assertThrows(() => character.update(FRAME), Error, "disposed");
});

Deno.test("characters and crowds that come and go leave the worker as it was", async () => {
  const kernelBytes = new Set<number>();
  for (let round = 0; round < 20; round++) {
    const { character, play } = spawn({ tuning: { blend: { seconds: 0.1 + round / 100 } } });
    const crowd = new Crowd(runtime, hero, 3);
    await play(0.1, (seconds) => character.update(seconds, FORWARD));
    character.dispose();
    crowd.dispose();
    runtime.update(0);
    await runtime.settled();
    if (round > 1) kernelBytes.add(runtime.stats.kernelBytes);
  }
  assertEquals(kernelBytes.size, 1);
});

testWith(
  ["corpus"],
  "clips that are added to a hero play on his characters, and change no role",
  async () => {
    const stage = await loadStage([join(MODELS, "mixamo-hero/mixamo.gltf")]);
    const { character, play } = stage.spawn(),
      { model } = stage.hero,
      roles = structuredClone(model.hero.roles);
    const run = (seconds: number) => play(seconds, (frame) => character.update(frame, FORWARD));
    await run(1);
    const added = await stage.runtime.addClips(model, [asset("hero.glb")]);
    assert(added.some(({ name }) => name === "Death"));
    assertEquals(model.hero.roles, roles);
    assertLess(slide((await run(2)).slice(30)), 0.01);
    character.play("Death");
    assertLess(Math.min(...(await run(1.5)).map(({ bones }) => bones.head[1])), 0.5);
  },
);

Deno.test("a whole-body action leaves his feet where its clip has them", async () => {
  const { character, play } = spawn();
  const standing = (await play(0.5, (seconds) => character.update(seconds))).at(-1)!;
  character.play("Idle", { loop: true });
  const acting = (await play(1, (seconds) => character.update(seconds))).at(-1)!;
  assertAlmostEquals(acting.bones.leftToes[1], standing.bones.leftToes[1], 0.003);
  character.dispose();
});
