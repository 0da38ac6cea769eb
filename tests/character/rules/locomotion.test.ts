import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { RADIANS, wrapAngle } from "../../../src/math/angles.ts";
import { horizontalLength } from "../../../src/math/vector.ts";
import { respawn } from "../../../src/character/rules/record.ts";
import { kill, knockBack, landingClipSeconds } from "../../../src/character/rules/locomotion.ts";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { TUNINGS } from "../../../src/character/tuning.ts";
import { moveAlong } from "../../../src/character/view.ts";
import { APPROACHES, drive, FORWARD, heightsOf, MOVESET, speeds, statesOf } from "../../support/driver.ts";
import { randomIntent, seededRange } from "../../support/random_levels.ts";
import { box, floor, worldOf } from "../../support/scenes.ts";

const FLAT = worldOf(floor());
const CLASSIC = { tuning: TUNINGS.classic };

function ledge(height: number): ReturnType<typeof drive> {
  return drive(worldOf(floor(), box([-50, 0, -9], [50, height, 0])), { at: [0, height, -1] });
}

Deno.test("classic moves at 6 m/s at once, relative to his facing, and no faster on a diagonal", () => {
  const ways: [[number, number], number][] = [[[0, 1], 0], [[1, 0], -90], [[0, -1], 180], [[-1, 1], 45]];
  for (const [move, bearing] of ways) {
    const { hero, play } = drive(FLAT, { ...CLASSIC, degrees: 30 });
    play(1, { move, sprint: true });
    assertAlmostEquals(hero.position[0], 6 * Math.sin((30 + bearing) * RADIANS));
    assertAlmostEquals(hero.position[2], 6 * Math.cos((30 + bearing) * RADIANS));
    assertAlmostEquals(hero.yaw, 30 * RADIANS);
  }
});

Deno.test("in classic the mouse turns the hero at once, and tilts the camera from 5 to 90 degrees above him", () => {
  const { hero, play } = drive(FLAT, CLASSIC);
  play(STEP_SECONDS, { look: [70, 200] });
  assertAlmostEquals(hero.yaw, -70 * RADIANS);
  assertAlmostEquals(hero.view.pitch, -5 * RADIANS);
  play(STEP_SECONDS, { look: [0, -200] });
  assertAlmostEquals(hero.view.pitch, -90 * RADIANS);
});

Deno.test("a classic jump is 4.17 m high and 1.67 s long, cannot be steered, and lands from 2 m", () => {
  const { hero, play } = drive(FLAT, CLASSIC);
  const samples = [
    ...play(STEP_SECONDS, { ...FORWARD, jump: true }),
    ...play(2, { move: [1, 0], dodge: true }),
  ];
  const touchDown = samples.findIndex(({ grounded }) => grounded);
  assertAlmostEquals(Math.max(...heightsOf(samples)), 100 / 24, 1e-6);
  assertAlmostEquals((touchDown + 1) * STEP_SECONDS, 20 / 12);
  assertAlmostEquals(samples[touchDown].position[0], 0);
  assertAlmostEquals(samples[touchDown].position[2], 10, 1e-6);
  assertEquals(statesOf(samples), ["jump", "land", "run"]);
  const landing = samples.findIndex(({ state }) => state === "land");
  assert(samples[landing].position[1] < 2 && samples[landing - 1].position[1] >= 2);
  assertEquals(statesOf([...play(0.5, { jump: true }), ...play(2)]), ["jump", "land", "idle"]);
  assertEquals(hero.locomotion.state, "idle");
});

Deno.test("he walks, runs and sprints at speeds that scale with the stick, with the sword out too", () => {
  for (const draw of [false, true]) {
    for (
      const [push, sprint, speed] of [[1 / 3, 0, 1.5], [0.5, 0, 2.25], [1, 0, 4.5], [0.8, 1, 5.2], [
        3,
        1,
        6.5,
      ]]
    ) {
      const { play } = drive(FLAT);
      const intent = { move: [0, push] as [number, number], sprint: sprint > 0, draw };
      play(1, intent);
      for (const measured of speeds(play(0.5, intent))) assertAlmostEquals(measured, speed);
    }
  }
});

Deno.test("he speeds up and stops over the tuning's times", () => {
  const { play } = drive(FLAT, { tuning: { ...TUNINGS.default, startSeconds: 0.5, stopSeconds: 0.25 } });
  assertAlmostEquals(speeds(play(0.25, FORWARD)).at(-1)!, 2.25);
  assertAlmostEquals(speeds(play(0.25, FORWARD)).at(-1)!, 4.5);
  assertAlmostEquals(speeds(play(0.125)).at(-1)!, 2.25);
  assertAlmostEquals(speeds(play(0.125)).at(-1)!, 0);
});

Deno.test("the view orbits freely, and he turns to where he goes without overshooting", () => {
  const { hero, play } = drive(FLAT);
  play(0.5, { look: [-1.5, 0] });
  assertEquals(hero.yaw, 0);
  const yaws = play(0.8, { move: [-1, 1] }).map(({ yaw }) => yaw);
  assertAlmostEquals(hero.yaw, 135 * RADIANS, 1e-3);
  assertLess(Math.max(...yaws), 135 * RADIANS + 1e-9);
  play(0.8, { move: moveAlong([0, 0], hero.view, -0.6, 0.8) });
  assertAlmostEquals(hero.velocity[0], -0.6 * 4.5);
  assertAlmostEquals(wrapAngle(hero.yaw), Math.atan2(-0.6, 0.8), 1e-3);
});

Deno.test("under random input only listed transitions happen, and his yaw never snaps", () => {
  for (const tuning of [TUNINGS.default, TUNINGS.classic]) {
    const random = seededRange(7);
    const { hero, play } = drive(worldOf(floor(500), box([-3, 0, -3], [3, 0.8, 3])), {
      at: [0, 0.8, 0],
      tuning,
    });
    const seen = new Set<string>();
    let { state, serial } = hero.locomotion, yaw = hero.yaw, rate = 0;
    const check = (): void => {
      const next = hero.locomotion, allowed = tuning.transitions[state];
      const changes = next.serial - serial;
      if (changes === 0) assertEquals(next.state, state);
      else if (changes === 1) assert(allowed.includes(next.state), `${state} to ${next.state}`);
      else assert(allowed.some((between) => tuning.transitions[between].includes(next.state)));
      ({ state, serial } = next);
      seen.add(state);
      const nextRate = (hero.yaw - yaw) / STEP_SECONDS / RADIANS;
      assertLess(Math.abs(nextRate), tuning.turn.speed + 1e-6);
      assertLess(Math.abs(nextRate - rate) / STEP_SECONDS, tuning.turn.acceleration + 1e-3);
      [yaw, rate] = [hero.yaw, nextRate];
    };
    for (let change = 0; change < 400; change++) play(random(0.05, 0.35), randomIntent(random), check);
    assertEquals(seen.has("dodge"), tuning === TUNINGS.default);
    assert(["run", "jump", "land"].every((each) => seen.has(each)));
  }
});

Deno.test("a jump is 1.3 m high when held, lower on a tap, and can be steered a little", () => {
  for (const { name, degrees, intent } of APPROACHES) {
    const { play } = drive(FLAT, { degrees });
    const held = play(1.2, { ...intent, jump: true });
    assertAlmostEquals(Math.max(...heightsOf(held)), 1.3, 0.01, name);
    assertEquals(statesOf(held), ["jump", "fall", "land", "run"], name);
    play(0.1, intent);
    assertAlmostEquals(
      Math.max(...heightsOf([...play(0.05, { ...intent, jump: true }), ...play(1, intent)])),
      0.7,
      0.1,
    );
  }
  const { hero, play } = drive(FLAT);
  play(0.1, { jump: true });
  play(0.2, { move: [1, 0], jump: true });
  assertAlmostEquals(hero.velocity[0], -2.4);
});

Deno.test("there is no second jump in the air", () => {
  const { play } = drive(FLAT);
  const samples = [true, false, true, false, true, false].flatMap((jump) => play(0.03, { jump }));
  assertEquals(statesOf([...samples, ...play(1.5)]), ["jump", "fall", "land", "idle"]);
});

Deno.test("a jump still works just after an edge, but not later", () => {
  for (const [delay, jumps] of [[0.08, true], [0.16, false]] as const) {
    const { hero, play } = ledge(5);
    while (hero.motor.grounded) play(STEP_SECONDS, FORWARD);
    play(delay, FORWARD);
    assertEquals(statesOf(play(0.1, { ...FORWARD, jump: true })), [jumps ? "jump" : "fall"]);
  }
});

Deno.test("a jump pressed just before landing happens on landing, but not one pressed earlier", () => {
  for (const [early, jumps] of [[0.1, true], [0.25, false]] as const) {
    const { hero, play } = drive(FLAT, { at: [0, 5, 0] });
    while (hero.timeToGround > early) play(STEP_SECONDS);
    play(STEP_SECONDS, { jump: true });
    assertEquals(statesOf(play(0.4)).includes("jump"), jumps);
  }
});

Deno.test("he jumps from stairs and onto a ledge that he is pressed against", () => {
  const { hero, play } = drive(
    worldOf(floor(), box([-9, 0, 0], [9, 0.3, 9]), box([-9, 0, 3], [9, 1.4, 20])),
    {
      at: [0, 0, -0.3],
    },
  );
  assertAlmostEquals(Math.max(...heightsOf(play(0.5, { ...FORWARD, jump: true }))), 1.3, 0.02);
  play(1, FORWARD);
  play(1, { ...FORWARD, jump: true });
  assertAlmostEquals(hero.position[1], 1.4, 1e-5);
});

Deno.test("the landing begins so that its clip touches down when he does, from any height", () => {
  for (const height of [1, 4, 30]) {
    const { hero, play } = ledge(height);
    while (hero.locomotion.state !== "land") play(STEP_SECONDS, FORWARD);
    assertLess(landingClipSeconds(hero), 2 * STEP_SECONDS);
    let seconds = 0;
    for (; !hero.motor.grounded; seconds += STEP_SECONDS) play(STEP_SECONDS, FORWARD);
    assertAlmostEquals(seconds, MOVESET.jumpEnd.touchDown, 2 * STEP_SECONDS, `from ${height} m`);
    assertEquals(landingClipSeconds(hero), MOVESET.jumpEnd.touchDown);
  }
});

Deno.test("a brief gap in input does not pass through idle", () => {
  for (const tuning of [TUNINGS.default, TUNINGS.classic]) {
    const { play } = drive(FLAT, { tuning });
    assertEquals(statesOf([...play(0.5, FORWARD), ...play(0.08), ...play(0.5, { move: [1, 0] })]), ["run"]);
    assertEquals(statesOf(play(0.3)), ["run", "idle"]);
  }
});

Deno.test("a blow throws him back and takes control from him until its clip ends", () => {
  const { hero, play } = drive(FLAT);
  assert(knockBack(hero, [0, 0, -5]));
  assertEquals(statesOf(play(0.39, { ...FORWARD, jump: true })), ["hit"]);
  assertLess(hero.position[2], -0.8);
  assertEquals(statesOf(play(0.2, FORWARD)), ["hit", "run"]);
  knockBack(hero, [0, 8, 0]);
  assertEquals(statesOf(play(1.5)), ["hit", "fall", "land", "idle"]);
});

Deno.test("the dead come to rest and obey nothing until they respawn", () => {
  const { hero, play } = drive(FLAT, { at: [1, 0, 2], degrees: 90 });
  play(1, { ...FORWARD, draw: true });
  kill(hero);
  assert(!knockBack(hero, [1, 0, 0]));
  const samples = play(1, { ...FORWARD, jump: true, attack: true, dodge: true });
  assert(samples.every(({ state, weapon }) => state === "dead" && weapon === "drawn"));
  assertEquals(horizontalLength(hero.velocity), 0);
  const teleports = hero.teleports;
  respawn(hero);
  assertEquals([hero.locomotion.state, hero.weapon.state], ["idle", "sheathed"]);
  assertEquals(hero.previous, { position: [1, 0, 2], yaw: Math.PI / 2 });
  assertGreater(hero.teleports, teleports);
});

Deno.test("an intent that is not a number moves nothing", () => {
  const { hero, play } = drive(FLAT);
  play(0.1, { move: [NaN, 1], look: [NaN, Infinity] });
  play(0.1, { look: [Infinity, 0] });
  assertEquals([hero.position, hero.yaw, hero.view.yaw], [[0, 0, 0], 0, 0]);
});
