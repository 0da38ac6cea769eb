import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import type { Snapshot } from "../../src/game/snapshot.ts";
import { seededRandom } from "../../src/math/random.ts";
import { type CharacterOptions, CharacterRules, type PartialIntent, STEP_SECONDS } from "../../src/mod.ts";
import { changes } from "../support/driver.ts";
import { floor, placed, stairs, worldOf } from "../support/scenes.ts";
import { bodySpeed, slide, stepsPerMinute, worstDrift } from "../support/trace_measures.ts";
import { loadStage } from "./support.ts";
import { connect } from "../../examples/fake_network.ts";

const { hero, spawn } = await loadStage();

type Route = (time: number) => { position: number[]; yaw?: number };

/** The latest of the packets that have come by a time. Each is 80 ms late, and up to `jitter` seconds more. */
function overNetwork(route: Route, rate: number, jitter: number, loss = 0): Route {
  const random = seededRandom(5);
  const packets = Array.from(
    { length: 20 * rate },
    (_, index) => ({ sent: index / rate, arrives: index / rate + 0.08 + jitter * random() }),
  )
    .filter(() => random() >= loss);
  return (time) => route(packets.findLast(({ arrives }) => arrives <= time)?.sent ?? 0);
}

/** Where a player's own rules take him. */
function played(options: CharacterOptions, intentAt: (time: number) => PartialIntent): Route {
  const rules = new CharacterRules(hero.model.hero.moveset, options);
  const steps = Array.from({ length: 8 / STEP_SECONDS }, (_, step) => {
    const before = { position: [...rules.position], yaw: rules.yaw };
    rules.step(intentAt(step * STEP_SECONDS));
    return before;
  });
  return (time) => steps[Math.round(time / STEP_SECONDS)];
}

async function follow(route: Route, seconds: number, options?: CharacterOptions) {
  const { character, events, play } = spawn(options);
  const frames = await play(
    seconds,
    (frame, time) => character.follow(frame, route(time).position, route(time).yaw),
  );
  character.dispose();
  return { frames, events: events.map(({ type }) => type) };
}

const speedsOf = (frames: Snapshot[]) => frames.slice(1).map((frame, at) => bodySpeed([frames[at], frame]));

Deno.test("fed late, jittered positions, he moves steadily and his feet slide under 1%", async () => {
  for (const speed of [1.5, 4.5]) {
    for (const [rate, jitter] of [[10, 0], [10, 0.06], [20, 0.04], [5, 0.06]]) {
      const route = overNetwork((time) => ({ position: [0, 0, speed * time], yaw: 0 }), rate, jitter);
      const frames = (await follow(route, 8)).frames.slice(150),
        label = `${speed} m/s, ${rate} Hz, ${jitter} s`;
      const speeds = speedsOf(frames);
      assertLess(slide(frames), 0.01, label);
      assertLess(worstDrift(frames).metres, 0.02, label);
      assertLess(Math.max(...speeds.map((each) => Math.abs(each / speed - 1))), 0.2, label);
      assertAlmostEquals(stepsPerMinute(frames), 150, 60, label);
      assertLess(frames.at(-1)!.t - frames.at(-1)!.position[2] / speed, 0.2 + 1.5 / rate + jitter, label);
    }
  }
});

Deno.test("lost packets do not stop him, or make him jump ahead", async () => {
  const route = overNetwork((time) => ({ position: [0, 0, 4.5 * time], yaw: 0 }), 10, 0.04, 0.1);
  const frames = (await follow(route, 8)).frames.slice(150);
  assertLess(slide(frames), 0.01);
  assertEquals(changes(frames.map(({ state }) => state)), ["run"]);
  assertLess(Math.max(...speedsOf(frames)), 9);
});

Deno.test("fed in every frame, he is drawn one frame behind, and faces the way that he goes", async () => {
  const route: Route = (time) => ({ position: [4 * Math.sin(time), 0, 4 * Math.cos(time)] });
  const frames = (await follow(route, 5)).frames.slice(120);
  for (const { t, position, yaw } of frames) {
    assertLess(vec3.distance(position, route(t - 1 / 60).position), 0.005);
    assertAlmostEquals(Math.cos(yaw - t - Math.PI / 2), 1, 0.01);
  }
  assertLess(slide(frames), 0.01);
});

Deno.test("he starts, jumps, lands and stops where he is told, from either kind of source", async () => {
  const world = worldOf(floor());
  const route = played(
    { world },
    (time) => ({ move: [0, time > 1 && time < 5 ? 1 : 0], jump: time > 3 && time < 3.6 }),
  );
  for (const source of [route, overNetwork(route, 10, 0.04)]) {
    for (const options of [{ world }, {}]) {
      const { frames, events } = await follow(source, 7, options);
      assertEquals(changes(frames.map(({ state }) => state)), [
        "idle",
        "run",
        "jump",
        "fall",
        "land",
        "run",
        "idle",
      ]);
      assertEquals(events.filter((type) => type !== "footfall"), ["jump", "land"]);
      assertGreater(Math.max(...frames.map(({ position }) => position[1])), 1.2);
      assertLess(vec3.distance(frames.at(-1)!.position, route(7).position), 1e-6);
      assertLess(Math.max(...speedsOf(frames)), 6.5);
    }
  }
});

Deno.test("stairs are not jumps, with the level or a ground query, and a ledge is a fall", async () => {
  const world = worldOf(floor(), placed(stairs(0.18, 0.28, 12), [0, 0, 3]));
  const query = (_x: number, z: number) => 0.18 * Math.min(Math.max(Math.ceil((z - 3) / 0.28), 0), 12);
  const route = played({ world }, (time) => ({ move: [0, time < 2.5 ? 1 : time < 5 ? -1 : 0] }));
  for (const options of [{ world }, { world: query }]) {
    const { frames } = await follow(overNetwork(route, 10, 0.04), 6, options);
    assertGreater(Math.max(...frames.map(({ position }) => position[1])), 2.1);
    assert(frames.every(({ grounded }) => grounded));
  }
  const ledge = (_x: number, z: number) => z < 3 ? 3 : 0;
  const drop = played({ world: ledge, position: [0, 3, 0] }, () => ({ move: [0, 1] }));
  const { frames } = await follow(overNetwork(drop, 10, 0.04), 3, { world: ledge });
  assertEquals(changes(frames.map(({ state }) => state)), ["idle", "run", "fall", "land", "run"]);
});

Deno.test("he walks on ground that his world lacks, backwards too", async () => {
  const { frames } = await follow((time) => ({ position: [0, 5 + 0.3 * time, -2 * time], yaw: 0 }), 3, {
    world: worldOf(floor()),
  });
  assert(frames.every(({ grounded }) => grounded));
  const level = await follow((time) => ({ position: [0, 0, -2 * time], yaw: 0 }), 4);
  assertLess(slide(level.frames.slice(90)), 0.01);
});

Deno.test("he can slash while he is followed, be put far away, and be driven again", async () => {
  const { character, events, play } = spawn();
  await play(2.5, (frame, time) => character.follow(frame, [0, 0, time], 0, { attack: true }));
  assert(events.some(({ type }) => type === "bladeStart"));
  await play(0.05, (frame) => character.follow(frame, [50, 0, 0], 0));
  assertEquals([character.position, character.state], [[50, 0, 0], "idle"]);
  await play(1, (frame) => character.update(frame, { move: [0, 1] }));
  assertEquals([character.position[0], character.position[2] > 3], [50, true]);
});

Deno.test("in the example, his feet slide under 1% as he runs, and he takes the jump", async () => {
  const { character, events, play } = spawn(), receive = connect(seededRandom(3));
  const frames = await play(11, (seconds) => {
    const { position, yaw } = receive(seconds);
    character.follow(seconds, position, yaw);
  });
  // `slide` measures against the straight way from first to last, so it is given short arcs.
  for (const start of [2, 4, 6]) assertLess(slide(frames.slice(60 * start, 60 * (start + 2))), 0.01);
  assertEquals(events.map(({ type }) => type).filter((type) => type !== "footfall"), ["jump", "land"]);
});
