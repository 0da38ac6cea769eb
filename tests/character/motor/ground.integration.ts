import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { RADIANS } from "../../../src/math/angles.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import {
  APPROACHES,
  drive,
  FORWARD,
  heightsOf,
  type Sample,
  speeds,
  statesOf,
} from "../../support/driver.ts";
import {
  box,
  floor,
  placed,
  ramp,
  type Shape,
  stairs,
  strip,
  terrain,
  wall,
  worldOf,
} from "../../support/scenes.ts";

function assertKeepsPace(samples: Sample[], speed: number, note: string): void {
  assert(samples.every(({ grounded }) => grounded), `left the ground ${note}`);
  assertGreater(Math.min(...speeds(samples)), 0.99 * speed, note);
  assertLess(Math.max(...speeds(samples)), 1.01 * speed, note);
}

/** Goes up something that starts at z = 0 and ends `run` along and `rise` up, and comes back down. */
function assertClimbs(shape: Shape, run: number, rise: number, what: string): void {
  const world = worldOf(floor(), shape);
  for (const { name, speed, degrees, intent } of APPROACHES) {
    for (const down of [false, true]) {
      const note = `${name} ${down ? "down" : "up"} ${what}`;
      const { hero, play } = drive(world, {
        at: down ? [0, rise, run + 2.5] : [0, 0, -2.5],
        degrees: degrees + (down ? 180 : 0),
      });
      play(0.3, intent);
      assertKeepsPace(play((run + 4) / speed / Math.cos(degrees * RADIANS), intent), speed, note);
      assertAlmostEquals(hero.position[1], down ? 0 : rise, 1e-5, note);
    }
  }
}

Deno.test("on flat ground the feet are at the ground's height, seams and all", () => {
  const world = worldOf(terrain(40, 80, () => 0.5));
  for (const { name, speed, degrees, intent } of APPROACHES) {
    const { play } = drive(world, { at: [0, 0.5, 0], degrees });
    play(0.3, intent);
    const samples = play(2, intent);
    assertKeepsPace(samples, speed, name);
    for (const height of heightsOf(samples)) assertAlmostEquals(height, 0.5, 1e-6, name);
  }
});

Deno.test("stairs up to 35 cm are taken up and down at full speed, without leaving the ground", () => {
  for (
    const [riser, tread] of [[0.05, 0.15], [0.18, 0.28], [0.2, 0.15], [0.3, 0.3], [0.35, 0.6], [0.35, 0.2]]
  ) {
    assertClimbs(stairs(riser, tread, 8), 8 * tread, 8 * riser, `${riser} by ${tread} stairs`);
  }
});

Deno.test("bevels, nosings, leaning risers, open risers and stacked blocks are stairs too", () => {
  const blocks = (thickness: number): Shape =>
    [1, 2, 3, 4].flatMap((step) =>
      box([-50, step * 0.3 - thickness, (step - 1) * 0.3], [50, step * 0.3, step === 4 ? 50 : step * 0.3])
    );
  assertClimbs(stairs(0.35, 0.35, 4, { bevel: 0.03 }), 1.4, 1.4, "bevelled stairs");
  assertClimbs(stairs(0.18, 0.28, 5, { nosing: 0.03 }), 1.4, 0.9, "low stairs with nosings");
  assertClimbs(stairs(0.35, 0.3, 4, { nosing: 0.03 }), 1.2, 1.4, "tall stairs with nosings");
  assertClimbs(ramp(60, 0.3 / Math.sqrt(3)), 0.2, 0.3, "a leaning kerb");
  assertClimbs(blocks(0.04), 1.2, 1.2, "open stairs");
  assertClimbs(blocks(2), 1.2, 1.2, "blocks");
});

Deno.test("a step at the top or the foot of a ramp is still a step", () => {
  assertClimbs(strip([[0, 0], [2, 1], [2, 1.33], [50, 1.33]]), 2, 1.33, "a ramp and a step");
  assertClimbs(strip([[0, 0], [0, 0.33], [2, 1.33], [50, 1.33]]), 2, 1.33, "a step and a ramp");
});

Deno.test("a stepped pyramid is crossed at full speed from any side, at a glance and over its corners", () => {
  for (const riser of [0.18, 0.35]) {
    const tiers = [0, 1, 2, 3, 4].map((tier) => {
      const reach = 2 - 0.3 * tier;
      return box([-reach, 0, -reach], [reach, (tier + 1) * riser, reach]);
    });
    for (let turn = 0; turn <= 45; turn += 9) {
      const world = worldOf(floor(), placed(tiers.flat(), [0, 0, 0], turn));
      for (const { name, speed, intent } of APPROACHES.slice(0, 2)) {
        for (const x of [0, 0.45, 1.13, 1.9, 2.2]) {
          const { play } = drive(world, { at: [x, 0, -5] });
          play(0.3, intent);
          assertKeepsPace(play(7.5 / speed, intent), speed, `${name}, ${riser} m, turned ${turn}°, at ${x}`);
        }
      }
    }
  }
});

Deno.test("a spiral stair is climbed at full speed", () => {
  // So tight a circle would cost him speed on the flat too, unless he could change his velocity at once.
  const tuning = { ...TUNINGS.default, startSeconds: 0, stopSeconds: 0 };
  const treads = Array.from(
    { length: 40 },
    (_, step) => placed(box([-2.5, step * 0.2, 0], [0, step * 0.2 + 0.2, 0.8]), [0, 0, 0], step * 15),
  );
  for (const { name, speed, intent } of APPROACHES.slice(0, 2)) {
    const { hero, play } = drive(worldOf(floor(), ...treads), { at: [-1.5, 0, -0.5], tuning });
    const circling = (): void => {
      const [x, , z] = hero.position;
      hero.view.yaw = Math.atan2(z, -x) + Math.hypot(x, z) - 1.5;
    };
    play(0.3, intent, circling);
    assertKeepsPace(play(10 / speed, intent, circling), speed, name);
    assertGreater(hero.position[1], 4);
  }
});

Deno.test("a low rail, a plank and a narrow crack are walked over", () => {
  assertClimbs(wall([-50, 0], [50, 0], 0.2), 0, 0, "a rail");
  assertClimbs(box([-50, 0, 0], [50, 0.35, 0.06]), 0, 0, "a plank");
  const { hero, play } = drive(worldOf(box([-9, -5, -9], [9, 0, 0]), box([-9, -5, 0.2], [9, 0, 9])), {
    at: [0, 0, -2],
  });
  assert(play(1, FORWARD).every(({ grounded }) => grounded));
  assertGreater(hero.position[2], 2);
});

Deno.test("a step is climbed from a standstill against it, however gently the stick is pushed", () => {
  for (const riser of [0.1, 0.3, 0.35]) {
    const { hero, play } = drive(worldOf(floor(), stairs(riser, 1, 1)), { at: [0, 0, -0.3] });
    play(3, { move: [0, 0.05] });
    assertAlmostEquals(hero.position[1], riser, 1e-5);
  }
});

Deno.test("the feet ease over the edge of a step, and stay where they stop on one", () => {
  const { hero, play } = drive(worldOf(floor(), stairs(0.35, 0.4, 20)), { at: [0, 0, -1] });
  const heights = heightsOf(play(1, FORWARD));
  assertLess(Math.max(...heights.slice(1).map((height, index) => Math.abs(height - heights[index]))), 0.06);
  play(0.5);
  const stopped = [...hero.position];
  assert(play(1).every(({ grounded }) => grounded));
  assertEquals(hero.position, stopped);
});

Deno.test("a ledge, a thin fence or a stepped wall that is too tall stops him on the floor", () => {
  const obstacles = [
    stairs(0.38, 1, 1),
    stairs(0.6, 1, 1),
    wall([-50, 0], [50, 0], 0.45),
    stairs(0.25, 0.04, 12),
  ];
  for (const [index, obstacle] of obstacles.entries()) {
    for (const { name, degrees, intent } of APPROACHES) {
      const { hero, play } = drive(worldOf(floor(), obstacle), { at: [0, 0, -1], degrees });
      const samples = play(2, intent);
      assert(samples.every(({ grounded }) => grounded), `${index} ${name}`);
      assertLess(Math.max(...heightsOf(samples)), 1e-5, `${index} ${name}`);
      assertAlmostEquals(hero.position[2], -0.3, 0.01, `${index} ${name}`);
    }
  }
});

Deno.test("stairs are climbed while pressing against the wall or the bank beside them", () => {
  const bank = placed(ramp(70, 3), [1, 0, 0], 90);
  for (const side of [wall([1, -9], [1, 30], 9), bank]) {
    const { hero, play } = drive(worldOf(floor(), stairs(0.18, 0.28, 10), side), {
      at: [0.5, 0, -1],
      degrees: 30,
    });
    assert(play(2, FORWARD).every(({ grounded }) => grounded));
    assertAlmostEquals(hero.position[1], 1.8, 1e-5);
  }
});

Deno.test("ramps up to 45 degrees are taken at full speed, over the foot and the crest", () => {
  for (const degrees of [10, 30, 45]) {
    assertClimbs(ramp(degrees, 4), 4, 4 * Math.tan(degrees * RADIANS), `a ${degrees}° ramp`);
  }
});

Deno.test("he stands still on slopes up to 45 degrees, with his feet on the surface", () => {
  for (const slope of [5, 25, 45]) {
    const world = worldOf(floor(), ramp(slope, 20));
    const rise = Math.tan(slope * RADIANS);
    for (const { name, degrees, intent } of APPROACHES) {
      const { hero, play } = drive(world, { at: [0, 5 * rise, 5], degrees });
      assertAlmostEquals(hero.position[2], 5, 1e-5, name);
      play(0.5, intent);
      play(0.5);
      const stopped = [...hero.position];
      assertEquals(statesOf(play(3)), ["idle"]);
      assertEquals(hero.position, stopped, name);
      assertAlmostEquals(stopped[1], stopped[2] * rise, 1e-5, name);
    }
  }
});

Deno.test("he slides off steeper slopes, and can neither run nor jump up them", () => {
  for (const slope of [46, 60, 80]) {
    const run = 6 / Math.tan(slope * RADIANS);
    const world = worldOf(floor(), ramp(slope, run));
    for (const { name, degrees, intent } of APPROACHES) {
      const note = `${name} on ${slope}°`;
      const { hero, play } = drive(world, { at: [0, 4.5, run / 2], degrees });
      play(3, intent);
      assertAlmostEquals(hero.position[1], 0, 1e-5, note);
      assert(play(1, intent).every(({ grounded, position }) => grounded && position[1] < 1e-5), note);
      for (let jump = 0; jump < 5; jump++) {
        const samples = [...play(0.4, { ...intent, jump: true }), ...play(0.1, intent)];
        assertLess(Math.max(...heightsOf(samples)), 1.31, note);
      }
    }
  }
});

Deno.test("a groove between two steep slopes holds him, and he can walk along it and jump out", () => {
  const { hero, play } = drive(worldOf(strip([[-2, 4], [0, 0], [2, 4]])), { at: [0, 4, 1], degrees: 90 });
  play(2);
  assertEquals(hero.locomotion.state, "idle");
  assertEquals(statesOf(play(1, FORWARD)), ["run"]);
  assertGreater(hero.position[0], 4);
  assertGreater(Math.max(...heightsOf(play(0.5, { jump: true }))), 1.3);
});

Deno.test("walking off anything taller than a step is a fall", () => {
  for (const height of [0.45, 0.7, 5]) {
    const world = worldOf(floor(), box([-50, 0, -9], [50, height, 0]));
    for (const { name, degrees, intent } of APPROACHES) {
      const { hero, play } = drive(world, { at: [0, height, -1], degrees });
      assertEquals(statesOf(play(2.5, intent)), ["run", "fall", "land", "run"], `${name} off ${height} m`);
      assertAlmostEquals(hero.position[1], 0, 1e-5);
    }
  }
});

Deno.test("rolling ground is crossed without leaving it", () => {
  const world = worldOf(terrain(40, 60, (x, z) => 0.6 * Math.sin(x) * Math.sin(z)));
  for (const { name, speed, degrees, intent } of APPROACHES) {
    const { play } = drive(world, { degrees: degrees + 10 });
    play(0.3, intent);
    assertKeepsPace(play(2, intent), speed, name);
  }
});
