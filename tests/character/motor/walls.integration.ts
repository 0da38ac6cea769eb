import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { createHit, findOverlap } from "../../../src/collision/queries.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import { RADIANS } from "../../../src/math/angles.ts";
import { HUMAN_SHAPE } from "../../../src/character/motor/shape.ts";
import { createMotor, placeMotor, stepMotor } from "../../../src/character/motor/motor.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import { APPROACHES, drive, FORWARD, heightsOf, speeds, statesOf } from "../../support/driver.ts";
import { box, floor, placed, ramp, type Shape, strip, wall, worldOf } from "../../support/scenes.ts";

const RATES = [20, 60, 120, 240];

/** Two walls that meet at the origin, and open toward -Z. */
function corner(degrees: number): Shape {
  const x = 30 * Math.sin(degrees / 2 * RADIANS), z = -30 * Math.cos(degrees / 2 * RADIANS);
  return [...wall([0, 0], [x, z]), ...wall([0, 0], [-x, z])];
}

Deno.test("he slides along a wall of many panels at an even speed, and stops dead against it head on", () => {
  const panels = Array.from(
    { length: 120 },
    (_, index) => box([index / 2 - 30, 0, 0], [index / 2 - 29.5, 3, 1]),
  );
  for (const turn of [0, 17]) {
    const world = worldOf(floor(), placed(panels.flat(), [0, 0, 0], turn));
    for (const { name, speed, degrees, intent } of APPROACHES) {
      const { play } = drive(world, { at: [0, 0, -1], degrees: degrees + turn });
      play(2.5, intent);
      for (const measured of speeds(play(2, intent))) {
        assertAlmostEquals(measured, speed * Math.sin(degrees * RADIANS), 0.01, `${name}, turned ${turn}°`);
      }
    }
  }
});

Deno.test("he comes to rest in a corner of any angle without shaking, and walks out of it", () => {
  for (const tuning of [TUNINGS.default, TUNINGS.classic]) {
    for (const opening of [15, 45, 90, 135]) {
      const world = worldOf(floor(), corner(opening));
      for (const { name, degrees, intent } of APPROACHES) {
        const note = `${name} into ${opening}°`;
        const { hero, play } = drive(world, { at: [0, 0, -3], degrees: degrees / 3, tuning });
        play(5, intent);
        assertLess(Math.max(...speeds(play(1, intent))), 1e-4, note);
        assertAlmostEquals(hero.position[2], -0.3 / Math.sin(opening / 2 * RADIANS), 2e-3, note);
        const depth = hero.position[2];
        assertAlmostEquals(Math.max(...heightsOf(play(2, { ...intent, jump: true }))), 2.7, 1.5, note);
        play(1, { move: [0, -1] });
        assertLess(hero.position[2], depth - 3.5, note);
      }
    }
  }
});

Deno.test("he slides round a pillar and out of a wide corner, never turning back", () => {
  const pillar = Array.from(
    { length: 16 },
    (_, side) => placed(wall([-0.2, 1], [0.2, 1]), [0.3, 0, 0], side * 22.5),
  );
  for (const shape of [pillar.flat(), placed(corner(150), [0, 0, 0], 50)]) {
    for (const { name, intent } of APPROACHES) {
      const { hero, play } = drive(worldOf(floor(), shape), { at: [0, 0, -2] });
      const along = play(7, intent).map(({ position }) => position[2]);
      assert(along.every((z, index) => index === 0 || z >= along[index - 1]), name);
      assertGreater(hero.position[2], 1, name);
    }
  }
});

Deno.test("a jump stops at a ceiling, and keeps its speed along it", () => {
  const world = worldOf(floor(), floor(100, 2.3));
  for (const { name, speed, degrees, intent } of APPROACHES) {
    const { hero, play } = drive(world, { degrees });
    play(0.3, intent);
    const samples = play(0.5, { ...intent, jump: true });
    assertAlmostEquals(Math.max(...heightsOf(samples)), 0.5, 1e-6, name);
    assertAlmostEquals(Math.min(...speeds(samples)), speed, 1e-6, name);
    assert(hero.motor.grounded, name);
  }
});

Deno.test("he passes under an arch that he fits, and is stopped by a beam, a sloping roof or a step under one", () => {
  const blocked = [
    box([-50, 1.7, 0], [50, 3, 1]),
    strip([[-2, 2.2], [8, 1]]),
    [...floor(50, 1.9), ...box([-50, 0, 0], [50, 0.3, 9])],
    [...floor(50, 2), ...ramp(20, 9)],
  ];
  for (const { name, degrees, intent } of APPROACHES) {
    const free = drive(worldOf(floor(), box([-50, 1.82, 0], [50, 3, 1])), { at: [0, 0, -2], degrees });
    free.play(4, intent);
    assertGreater(free.hero.position[2], 2, name);
    for (const [index, shape] of blocked.entries()) {
      const world = worldOf(floor(), shape);
      const { hero, play } = drive(world, { at: [0, 0, -2], degrees });
      play(3.5, intent);
      const stoppedAt = hero.position[2];
      for (const { position, grounded } of play(0.5, intent)) {
        assert(grounded, `${index} ${name}`);
        assertAlmostEquals(position[2], stoppedAt, 1e-3, `${index} ${name}`);
      }
      assertLess(stoppedAt, 1.5, `${index} ${name}`);
    }
  }
});

Deno.test("at 50 m/s the motor never passes through a wall or a floor that has no thickness", () => {
  const world = worldOf(floor(500), wall([-500, 0], [500, 0], 500));
  const velocities: Vec3[] = [[0, 0, 50], [30, 0, 40], [0, -50, 0], [30, -40, 0], [20, -30, 35], [0, 30, 40]];
  for (const rate of RATES) {
    for (const velocity of velocities) {
      for (const height of [0, 3.21]) {
        const motor = createMotor();
        placeMotor(motor, world, [0, height, -4.37]);
        for (let step = 0; step < rate / 2; step++) {
          vec3.copy(motor.velocity, velocity);
          stepMotor(motor, world, 22, 1 / rate);
          assertLess(motor.position[2], -0.299);
          assertGreater(motor.position[1], -1e-6);
        }
      }
    }
  }
});

Deno.test("a motor of any size climbs its own steps at any rate", () => {
  for (const shape of [HUMAN_SHAPE, { radius: 0.7, height: 2.4, stepHeight: 0.5, maxSlope: 45 }]) {
    const world = worldOf(floor(), box([-9, 0, 0], [9, shape.stepHeight, 9]), box([-9, 0, 4], [9, 2, 9]));
    for (const rate of RATES) {
      const motor = createMotor(shape);
      placeMotor(motor, world, [0, 0, -2]);
      for (let step = 0; step < 2 * rate; step++) {
        motor.velocity[2] = 4.5;
        stepMotor(motor, world, 22, 1 / rate);
        assert(motor.grounded);
      }
      assertLess(vec3.distance(motor.position, [0, shape.stepHeight, 4 - shape.radius]), 1e-5);
    }
  }
});

Deno.test("he gets out when he starts in a wall, in the floor, in a gap or wholly inside a block", () => {
  const scenes: [string, Shape, Vec3, (position: Vec3) => boolean][] = [
    ["beside a wall", wall([-9, 0.1], [9, 0.1]), [0, 0, 0], ([, , z]) => Math.abs(z + 0.2) < 1e-3],
    ["across a wall", wall([-9, 0], [9, 0]), [0, 0, 0], ([, , z]) => Math.abs(z) > 0.299],
    ["ankle deep", [], [0, -0.1, 0], ([x, y, z]) => Math.hypot(x, y, z) < 1e-5],
    ["neck deep", [], [0, -1.6, 0], ([x, y, z]) => Math.hypot(x, y, z) < 1e-5],
    ["in a crate", box([-0.5, 0, -0.5], [0.5, 1, 0.5]), [0.1, 0, 0], ([x, y]) => x > 0.79 || y > 0.99],
    [
      "in a gap",
      [...wall([-1, 0.2], [1, 0.2]), ...wall([-1, -0.2], [1, -0.2])],
      [0, 0, 0],
      ([x, , z]) => Math.hypot(x, z) > 0.4,
    ],
    ["just inside a block", box([-9, 0, -0.1], [9, 5, 9]), [0, 0, 0], ([, , z]) => z < -0.39],
    ["in a large block", box([-9, 0, -5], [9, 9, 9]), [0, 0, 0], ([, , z]) => z < -5.29],
    ["under the land", [], [0, -20, 0], ([x, y, z]) => Math.hypot(x, y, z) < 1e-5],
    ["deep in a block", box([-2, -1, -2], [2, 4, 2]), [0.5, 0, 0], ([x]) => x > 2.29],
  ];
  for (const [what, shape, at, isOut] of scenes) {
    const world = worldOf(floor(), shape);
    for (const { name, degrees, intent } of APPROACHES) {
      const { hero, play } = drive(world, { at, degrees: 180 + degrees });
      assert(isOut(hero.position), `${what}: ${hero.position}`);
      assert(!findOverlap(createHit(), world, HUMAN_SHAPE, hero.motor.base), what);
      play(1, intent);
      assertAlmostEquals(hero.position[1], 0, 1e-5, `${what}, ${name}`);
    }
  }
});

Deno.test("a closed room is not mistaken for a solid", () => {
  const slabs = [
    box([-2, 2.5, -2], [2, 3, 2]),
    ...[0, 90, 180, 270].map((turn) => placed(box([-2, 0, 1.5], [2, 3, 2]), [0, 0, 0], turn)),
  ];
  for (const room of [slabs.flat(), box([-10, 0, -10], [10, 5, 10])]) {
    assertLess(vec3.length(drive(worldOf(floor(), room)).hero.position), 1e-6);
  }
});

Deno.test("a lone box with no ground outside it is taken for a room", () => {
  assertLess(vec3.length(drive(worldOf(box([-4, 0, -4], [4, 4, 4]))).hero.position), 1e-6);
});

Deno.test("falling out of the world puts him back at the spawn", () => {
  for (const { name, degrees, intent } of APPROACHES) {
    const { hero, play } = drive(worldOf(floor(2)), { at: [0.5, 0, 1], degrees });
    const teleports = hero.teleports;
    assertEquals(statesOf(play(1.4, intent)), ["run", "fall"], name);
    play(2);
    assertEquals(hero.teleports, teleports + 1, name);
    assertLess(vec3.distance(hero.position, [0.5, 0, 1]), 1e-6, name);
    assertEquals(statesOf(play(0.1)), ["idle"]);
  }
});

Deno.test("10 km from the origin he moves as he does at it", () => {
  const [near, far] = [0, 10_000].map((offset) => {
    const world = worldOf(placed([...floor(), ...box([-9, 0, 1], [9, 0.25, 9])], [offset, 0, offset]));
    const { hero, play } = drive(world, { at: [offset, 0, offset], degrees: 20 });
    play(1, FORWARD);
    return vec3.subtract([0, 0, 0], hero.position, [offset, 0, offset]);
  });
  assertLess(vec3.distance(near, far), 1e-6);
});
