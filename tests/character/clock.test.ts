import { assertAlmostEquals, assertEquals, assertGreater, assertLess, assertThrows } from "@std/assert";
import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../src/math/vector.ts";
import { createPlacement, interpolate } from "../../src/math/placement.ts";
import { stepCharacter } from "../../src/character/rules/step.ts";
import { idleIntent, type Intent } from "../../src/character/intent.ts";
import { drive } from "../support/driver.ts";
import { randomIntent, seededRange } from "../support/random_levels.ts";
import { floor, stairs, worldOf } from "../support/scenes.ts";
import { StepClock } from "../../src/character/clock.ts";

/** Where the hero is drawn in each frame. */
function drawnPath(fps: number, seconds: number, intentAt: (step: number) => Intent): Vec3[] {
  const world = worldOf(floor(), stairs(0.18, 0.28, 5));
  const { hero } = drive(world, { at: [0, 0, -1], degrees: 180 });
  const clock = new StepClock();
  let step = 0;
  return Array.from({ length: fps * seconds + 1 }, () => {
    for (let due = clock.tick(1 / fps); due > 0; due--) stepCharacter(hero, intentAt(step++));
    return interpolate(createPlacement(), hero, clock.fraction).position;
  });
}

Deno.test("the same input ends in the same place at 20, 60, 144 and 240 fps", () => {
  const random = seededRange(11);
  const intents = Array.from({ length: 60 }, () => randomIntent(random));
  const [first, ...others] = [20, 60, 144, 240].map((fps) =>
    drawnPath(fps, 20, (step) => intents[Math.floor(step / 40)]).at(-1)!
  );
  assertGreater(vec3.length(first), 3);
  for (const end of others) assertLess(vec3.distance(end, first), 1e-6);
});

Deno.test("at a steady run the drawn position advances evenly at 144 fps", () => {
  const path = drawnPath(144, 3, () => ({ ...idleIntent(), move: [0, 1] })).slice(72);
  path.slice(1).forEach((position, frame) =>
    assertAlmostEquals(vec3.distance(position, path[frame]), 4.5 / 144)
  );
});

Deno.test("an hour of frames takes an hour of steps", () => {
  for (const fps of [30, 144]) {
    const clock = new StepClock();
    let steps = 0;
    for (let frame = 0; frame <= 3600 * fps; frame++) steps += clock.tick(1 / fps);
    assertEquals(steps, 3600 * 120);
  }
});

Deno.test("a long pause is cut short, and time that runs backward or is not a number is refused", () => {
  const clock = new StepClock();
  assertEquals([60, 1 / 60, 0].map((seconds) => clock.tick(seconds)), [0, 12, 2]);
  for (const seconds of [-1, NaN, Infinity]) assertThrows(() => clock.tick(seconds), Error, "seconds");
  assertAlmostEquals(clock.time, 0.1 + 1 / 60);
});
