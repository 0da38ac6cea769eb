import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { RADIANS } from "../../../src/math/angles.ts";
import { knockBack } from "../../../src/character/rules/locomotion.ts";
import {
  drawSeconds,
  isBladeActive,
  isSwordInHand,
  secondsFromHandover,
  weaponClipSeconds,
} from "../../../src/character/rules/weapon.ts";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { changes, drive, FORWARD, MOVESET, type Sample } from "../../support/driver.ts";
import { floor, worldOf } from "../../support/scenes.ts";

const FLAT = worldOf(floor());

function weaponStates(samples: Sample[]): string[] {
  return changes(samples.map(({ weapon }) => weapon));
}

Deno.test("the draw key draws and sheathes, once for each press", () => {
  const { play } = drive(FLAT);
  assertEquals(weaponStates([...play(2, { draw: true }), ...play(0.1)]), ["drawing", "drawn"]);
  assertEquals(weaponStates(play(2, { draw: true })), ["sheathing", "sheathed"]);
});

Deno.test("the sword changes place at the handover, and sheathing is the draw backwards", () => {
  const { hero, play } = drive(FLAT);
  const expect = (clipSeconds: number, inHand: boolean): void => {
    assertAlmostEquals(weaponClipSeconds(hero), clipSeconds);
    assertAlmostEquals(secondsFromHandover(hero), clipSeconds - 0.35);
    assertEquals(isSwordInHand(hero), inHand);
  };
  expect(0, false);
  play(0.3, { draw: true });
  expect(0.3, false);
  assert(!isSwordInHand(hero, 0.049) && isSwordInHand(hero, 0.051));
  play(0.1);
  expect(0.4, true);
  play(1);
  expect(0.8, true);
  play(0.4, { draw: true });
  expect(0.4, true);
  play(0.1);
  expect(0.3, false);
});

Deno.test("a draw with no reach holds its first frame while the hand gets there, both ways", () => {
  const { hero, play } = drive(FLAT, { moveset: { ...MOVESET, draw: { duration: 0.5, handover: 0 } } });
  assertAlmostEquals(drawSeconds(hero.moveset), 0.8);
  play(0.2, { draw: true });
  assertEquals([weaponClipSeconds(hero), isSwordInHand(hero)], [0, false]);
  assertAlmostEquals(secondsFromHandover(hero), -0.1);
  play(0.2);
  assertAlmostEquals(weaponClipSeconds(hero), 0.1);
  play(1);
  play(0.7, { draw: true });
  assertEquals([hero.weapon.state, weaponClipSeconds(hero), isSwordInHand(hero)], ["sheathing", 0, false]);
});

Deno.test("a click draws first if it has to, even while he is sheathing", () => {
  const { play } = drive(FLAT);
  assertEquals(weaponStates(play(2, { attack: true })), ["drawing", "slashing", "drawn"]);
  play(0.2, { draw: true });
  assertEquals(weaponStates(play(3, { attack: true })), [
    "sheathing",
    "sheathed",
    "drawing",
    "slashing",
    "drawn",
  ]);
});

Deno.test("a second click chains the second slash after the first has cut, and each cuts in its own window", () => {
  const { hero, play } = drive(FLAT);
  play(1, { draw: true });
  const cuts: number[][] = [[], []];
  const watch = (): void =>
    void (isBladeActive(hero) && cuts[hero.weapon.slash].push(weaponClipSeconds(hero)));
  for (const attack of [true, false, true]) play(0.05, { attack }, watch);
  play(0.4, {}, watch);
  assertEquals([hero.weapon.state, hero.weapon.slash], ["slashing", 1]);
  assertEquals(weaponStates(play(2, {}, watch)), ["slashing", "drawn"]);
  MOVESET.slashes.forEach(({ active }, slash) => {
    assertAlmostEquals(cuts[slash][0], active[0], 1.01 * STEP_SECONDS);
    assertAlmostEquals(cuts[slash].at(-1)!, active[1], 1.01 * STEP_SECONDS);
  });
  play(0.1, { attack: true });
  assertEquals(hero.weapon.slash, 0);
});

Deno.test("starting, stopping and jumping do not restart a draw or a slash", () => {
  const { hero, play } = drive(FLAT);
  for (const button of [{ draw: true }, { attack: true }]) {
    play(0.1, button);
    const { serial } = hero.weapon;
    for (const intent of [FORWARD, {}, {}, { jump: true }, FORWARD]) play(0.1, intent);
    assertEquals(hero.weapon.serial, serial);
    assertAlmostEquals(weaponClipSeconds(hero), 0.6);
    play(1.5);
  }
});

Deno.test("a dodge or a blow ends a slash", () => {
  const { hero, play } = drive(FLAT);
  play(1, { attack: true });
  assertEquals(weaponStates(play(1, { dodge: true })), ["drawn"]);
  play(0.1, { attack: true });
  knockBack(hero, [0, 0, -1]);
  assertEquals(weaponStates(play(1)), ["drawn"]);
});

Deno.test("with the sword out he faces the way the camera does, and strafes", () => {
  const { hero, play } = drive(FLAT);
  play(1, { draw: true, look: [-0.75, 0] });
  play(1, { move: [1, 0] });
  assertAlmostEquals(hero.yaw, 90 * RADIANS, 1e-4);
  assertAlmostEquals(hero.velocity[2], 4.5);
  play(2, { move: [1, 0], draw: true });
  assertAlmostEquals(hero.yaw, 0, 1e-4);
});
