import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../../src/math/vector.ts";
import {
  type CollisionWorld,
  createPlatform,
  movePlatform,
  type Platform,
} from "../../../src/collision/world.ts";
import { toLocal } from "../../../src/math/placement.ts";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import { APPROACHES, drive, FORWARD, heightsOf, statesOf } from "../../support/driver.ts";
import { box, bvhOf, floor, type Shape, wall, worldOf } from "../../support/scenes.ts";

const DECK = box([-9, -0.2, -9], [9, 0, 9]);

/** Adds a platform, and returns it with a function that moves it for a step. */
function addPlatform(
  world: CollisionWorld,
  shape: Shape,
  velocity: Vec3,
  turnRate = 0,
): [Platform, () => void] {
  const platform = createPlatform(bvhOf(shape));
  world.platforms.push(platform);
  return [platform, () => {
    const position = vec3.scaleAndAdd([0, 0, 0], platform.position, velocity, STEP_SECONDS);
    movePlatform(platform, position, platform.yaw + turnRate * STEP_SECONDS);
  }];
}

const MOTIONS: [Vec3, number][] = [[[0, 4, 0], 0], [[0, -6, 0], 0], [[3, 0, -2], 0], [[0, 0, 0], 1.5], [[
  2,
  1,
  1,
], -1]];

Deno.test("he keeps his place and his bearing on a platform that rises, sinks, travels or turns", () => {
  for (const tuning of [TUNINGS.default, TUNINGS.classic]) {
    for (const [velocity, turnRate] of MOTIONS) {
      const world = worldOf(floor(100, -50));
      const [platform, move] = addPlatform(world, DECK, velocity, turnRate);
      const { hero, play } = drive(world, { at: [2, 0, 1], tuning });
      assertEquals(statesOf(play(4, {}, move)), ["idle"]);
      assert(hero.motor.platform === platform);
      assertLess(vec3.distance(toLocal([0, 0, 0], platform, hero.position), [2, 0, 1]), 1e-6);
      assertAlmostEquals(hero.yaw, platform.yaw, 1e-6);
      assertEquals(vec3.length(hero.velocity), 0);
    }
  }
});

Deno.test("he walks on a moving platform at his own speed, without leaving it", () => {
  for (const [velocity, turnRate] of MOTIONS) {
    for (const { name, speed, degrees, intent } of APPROACHES) {
      const world = worldOf(floor(100, -50));
      const [platform, move] = addPlatform(world, DECK, velocity, turnRate);
      const { hero, play } = drive(world, { degrees });
      assertEquals(statesOf(play(1, intent, move)), ["run"], name);
      const before = toLocal([0, 0, 0], platform, hero.position);
      play(STEP_SECONDS, intent, move);
      const after = toLocal([0, 0, 0], platform, hero.position);
      assertAlmostEquals(vec3.distance(before, after) / STEP_SECONDS, speed, 1e-6, name);
    }
  }
});

Deno.test("a jump on a ferry or a rising lift comes down on the same spot", () => {
  for (const velocity of [[4, 0, 1], [0, 3, 0]] as Vec3[]) {
    const world = worldOf(floor(100, -50));
    const [platform, move] = addPlatform(world, DECK, velocity);
    const { hero, play } = drive(world);
    play(0.2, {}, move);
    play(0.35, { jump: true }, move);
    assertAlmostEquals(hero.position[1] - platform.position[1], 1.3, 0.05);
    play(0.7, {}, move);
    assertLess(vec3.length(toLocal([0, 0, 0], platform, hero.position)), 0.05);
  }
});

Deno.test("a lift picks him up from the floor, and sets him down on it", () => {
  const world = worldOf(floor());
  const velocity: Vec3 = [0, 1, 0];
  const [platform, move] = addPlatform(world, DECK, velocity);
  movePlatform(platform, [0, -0.5, 0]);
  const { hero, play } = drive(world);
  assertEquals(statesOf(play(2, {}, move)), ["idle"]);
  assertAlmostEquals(hero.position[1], 1.5, 1e-5);
  velocity[1] = -1;
  assertEquals(statesOf(play(2, {}, move)), ["idle"]);
  assertAlmostEquals(hero.position[1], 0, 1e-5);
  assertEquals(hero.motor.platform, null);
});

Deno.test("he steps on and off a passing ferry that is level with the quay", () => {
  const world = worldOf(box([-50, -1, -9], [50, 0, -1.05]), box([-50, -1, 1.05], [50, 0, 9]));
  const [, move] = addPlatform(world, box([-9, -0.2, -1], [9, 0, 1]), [2, 0, 0]);
  const { hero, play } = drive(world, { at: [0, 0, -3] });
  assertEquals(statesOf(play(1.5, FORWARD, move)), ["run"]);
  assertAlmostEquals(hero.position[0], 2 * 2.1 / 4.5, 0.05);
});

Deno.test("a ferry does not carry him through a wall, and a door pushes him ahead of it", () => {
  const ferryWorld = worldOf(wall([-9, 2], [9, 2]));
  const [, moveFerry] = addPlatform(ferryWorld, DECK, [0, 0, 3]);
  const passenger = drive(ferryWorld);
  passenger.play(2, {}, moveFerry);
  assertAlmostEquals(passenger.hero.position[2], 1.7, 1e-5);

  const doorWorld = worldOf(floor());
  const [, moveDoor] = addPlatform(doorWorld, wall([-9, -1], [9, -1]), [0, 0, 3]);
  const { hero, play } = drive(doorWorld);
  assertEquals(statesOf(play(2, { move: [0, -1] }, moveDoor)), ["run"]);
  assertAlmostEquals(hero.position[2], 5.3, 1e-5);
});

Deno.test("squeezed against a wall, a floor or a ceiling, he comes out on his own side of it", () => {
  const squeezes: [Shape, Shape, Vec3][] = [
    [wall([-9, 1], [9, 1], 9), box([-1, 0, -2], [1, 3, -0.5]), [0, 0, 1]],
    [[], box([-1, 2, -1], [1, 2.3, 1]), [0, -1, 0]],
    [floor(9, 2.5), box([-1, -0.1, -1], [1, 0.1, 1]), [0, 1, 0]],
  ];
  for (const [fixed, moving, velocity] of squeezes) {
    const world = worldOf(floor(), fixed);
    const [, move] = addPlatform(world, moving, velocity);
    const { hero, play } = drive(world, { at: [0.2, 0.1, 0] });
    const teleports = hero.teleports;
    const samples = play(2, {}, move);
    assertGreater(Math.min(...heightsOf(samples)), -1e-3);
    assertLess(Math.max(...heightsOf(samples)), 0.71);
    assert(velocity[2] === 0 || samples.every(({ position }) => position[2] < 0.701));
    assertEquals(hero.teleports, teleports);
    assert(hero.motor.grounded);
  }
});

Deno.test("crushed with nowhere to go, he returns to the spawn", () => {
  const world = worldOf(floor(), floor(20, 2));
  const [, move] = addPlatform(world, box([-9, -5, -9], [9, 0.05, 9]), [0, 0.5, 0]);
  const { hero, play } = drive(world, { at: [0, 0.05, 0] });
  vec3.set(hero.spawn.position, 50, 0, 0);
  play(1, {}, move);
  assertLess(vec3.distance(hero.position, [50, 0, 0]), 1e-6);
});
