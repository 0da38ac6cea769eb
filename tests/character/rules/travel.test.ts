import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { RADIANS, wrapAngle } from "../../../src/math/angles.ts";
import { horizontalLength } from "../../../src/math/vector.ts";
import { isInvulnerable, knockBack } from "../../../src/character/rules/locomotion.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import { drive, FORWARD, motion, MOVESET, speeds, statesOf } from "../../support/driver.ts";
import { floor, stairs, wall, worldOf } from "../../support/scenes.ts";

const FLAT = worldOf(floor());
const { dodge: { distance }, lungeDistance } = TUNINGS.default;

Deno.test("a dodge goes the tuning's distance toward the stick, or else forward, and he turns that way", () => {
  for (const [right, bearing] of [[0, 20], [1, -70], [-1, 110]]) {
    const { hero, play } = drive(FLAT, { degrees: 20 });
    const samples = [...play(0.1, { move: [right, 0], dodge: true }), ...play(1)];
    const end = samples.findLast(({ state }) => state === "dodge")!;
    assertAlmostEquals(end.position[0], distance * Math.sin(bearing * RADIANS), 1e-6);
    assertAlmostEquals(end.position[2], distance * Math.cos(bearing * RADIANS), 1e-6);
    assertAlmostEquals(hero.yaw, bearing * RADIANS, 1e-3);
    assertEquals(statesOf(samples), ["dodge", "idle"]);
  }
});

Deno.test("a dodge follows its clip's pace, and a short, wavering, sideways or still clip goes as far", () => {
  const paced = speeds(drive(FLAT).play(0.65, { dodge: true }));
  assertAlmostEquals(paced[0] / paced.at(-1)!, 0.9 / 0.3, 1e-5);
  const clips = [
    [motion(0.4, [0, 0, 0], [0.03, -0.02, 0], [0.02, 0.2, 0], [0, 0.18, 0]), 0],
    [motion(0.4, [0, 0, 0], [1, 0, 0]), -90],
    [motion(0.4, [0, 0, 0], [0, 0, 0]), 0],
    [motion(0.4), 0],
  ] as const;
  for (const [dodge, facing] of clips) {
    const { hero, play } = drive(FLAT, { moveset: { ...MOVESET, dodge } });
    const samples = play(1.5, { dodge: true });
    assertAlmostEquals(hero.position[2], distance, 0.01);
    assertAlmostEquals(hero.yaw, facing * RADIANS, 1e-3);
    assert(samples.every(({ position: [x, , z] }) => Math.abs(x) < 0.04 && z >= 0));
  }
});

Deno.test("a clip's turn turns him", () => {
  const { hero, play } = drive(FLAT, { moveset: { ...MOVESET, dodge: motion(0.6, [0, 0, 0], [0, 2, 1]) } });
  play(1.5, { dodge: true });
  assertAlmostEquals(wrapAngle(hero.yaw), 1, 1e-3);
});

Deno.test("a dodge goes through the motor: up stairs, and not through a wall", () => {
  const { hero, play } = drive(worldOf(floor(), stairs(0.2, 0.3, 2), wall([-9, 1.5], [9, 1.5])), {
    at: [0, 0, -0.5],
  });
  play(1, { dodge: true });
  assertAlmostEquals(hero.position[1], 0.4, 1e-6);
  assertAlmostEquals(hero.position[2], 1.2, 1e-6);
});

Deno.test("he is invulnerable for most of a dodge, and not at its end", () => {
  const { hero, play } = drive(FLAT);
  assert(!isInvulnerable(hero));
  play(0.5, { dodge: true });
  assert(isInvulnerable(hero) && !knockBack(hero, [1, 0, 0]));
  play(0.1);
  assertEquals(hero.locomotion.state, "dodge");
  assert(knockBack(hero, [1, 0, 0]));
  assertEquals(hero.travel, null);
});

Deno.test("a slash from a standstill lunges the tuning's distance, whether or not its clip travels", () => {
  const { hero, play } = drive(FLAT);
  play(1, { draw: true });
  play(1, { attack: true });
  assertAlmostEquals(hero.position[2], lungeDistance, 0.01);
  hero.moveset = { ...MOVESET, slashes: MOVESET.slashes.toReversed() };
  play(0.1);
  play(1, { attack: true });
  assertAlmostEquals(hero.position[2], 2 * lungeDistance, 0.01);
});

Deno.test("the stick ends a lunge but not its slash, and a slash on the run has none", () => {
  const { hero, play } = drive(FLAT);
  play(1, { draw: true });
  play(0.1, { attack: true });
  assertEquals(hero.travel?.kind, "lunge");
  play(0.4, { move: [0, -1] });
  assertEquals([hero.travel, hero.weapon.state], [null, "slashing"]);
  assertLess(hero.position[2], 0);
  play(1, FORWARD);
  assertGreater(Math.min(...speeds(play(0.5, { ...FORWARD, attack: true }))), 4.49);
  play(0.2);
  assertEquals(horizontalLength(hero.velocity), 0);
});
