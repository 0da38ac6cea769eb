import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { HIT_FLASH } from "../../../src/game/quest/actor.ts";
import { levelDistance } from "../../../src/game/quest/geometry.ts";
import { isSwinging } from "../../../src/game/quest/enemy.ts";
import { IMPACT_SECONDS, ROBOT_HEALTH } from "../../../src/game/quest/robot.ts";
import type { Quest } from "../../../src/game/quest/state.ts";
import { MOVESET } from "../../support/driver.ts";
import { countOf, playFor, questOn, type Spot } from "../../support/quest_scene.ts";
import { box, floor, wall } from "../../support/scenes.ts";

const ATTACK = { attack: true };
const MID_SWING = (MOVESET.slashes[0].active[0] + MOVESET.slashes[0].active[1]) / 2;

function duel(): Quest {
  return questOn({ "robot.yard.1": [0, 0, 1.8, 180] });
}

function playUntilSwingIs(quest: Quest, seconds: number): void {
  const [robot] = quest.robots;
  for (let step = 0; !isSwinging(robot) || robot.rules.weapon.seconds < seconds; step++) {
    assertLess(step, 1000, "the robot never swung");
    playFor(quest, STEP_SECONDS);
  }
}

Deno.test("A slash hits once, as the blade gets to what it hits", () => {
  const quest = questOn({ dummy: [0, 0, 1.5] });
  assertEquals(countOf(playFor(quest, MID_SWING - 0.03, ATTACK), "hit"), 0);
  assertEquals(countOf(playFor(quest, 0.05, ATTACK), "hit"), 1);
  assertEquals(countOf(playFor(quest, 2, ATTACK), "hit"), 0);
});

Deno.test("A slash misses what is out of reach, behind, above or through a wall", () => {
  const hits = (dummy: Spot, ...shapes: number[][]): number =>
    countOf(playFor(questOn({ dummy }, [floor(), ...shapes]), 1, ATTACK), "hit");
  assertEquals(hits([1, 0, 1.4]), 1);
  assertEquals(hits([0, 0, 2.3]), 0);
  assertEquals(hits([0, 0, -1.2]), 0);
  assertEquals(hits([1.4, 0, 0]), 0);
  assertEquals(hits([0, 2.2, 1.2]), 0);
  assertEquals(hits([0, 0, 1.5], wall([-3, 0.8], [3, 0.8])), 0);
});

Deno.test("One slash hits each of two robots in front", () => {
  const quest = questOn({ "robot.yard.1": [0.8, 0, 1.4], "robot.yard.2": [-0.8, 0, 1.4] });
  playFor(quest, 0.6, ATTACK);
  assertEquals(quest.robots.map(({ health }) => health), [ROBOT_HEALTH - 1, ROBOT_HEALTH - 1]);
});

Deno.test("A hit stops the world briefly, flashes the robot and throws it back", () => {
  const quest = duel();
  const [robot] = quest.robots;
  while (quest.hitStop === 0) playFor(quest, STEP_SECONDS, ATTACK);
  assertGreater(robot.actor.flash, 0.9 * HIT_FLASH);
  const [before, swung] = [robot.position[2], quest.hero.weapon.seconds];
  playFor(quest, 0.04, { look: [1, 0] });
  assertEquals([robot.position[2], quest.hero.weapon.seconds], [before, swung]);
  assertLess(quest.hero.view.yaw, 0, "the view still turns");
  playFor(quest, 0.4);
  assertGreater(robot.position[2], before + 0.3);
  assertEquals([robot.actor.flash, robot.actor.parts[0].clip], [0, "hit"]);
});

Deno.test("A click that begins and ends within a hit stop still chains the second slash", () => {
  const quest = questOn({ dummy: [0, 0, 1.5] });
  playFor(quest, MID_SWING + 2 * STEP_SECONDS, ATTACK);
  playFor(quest, STEP_SECONDS);
  playFor(quest, STEP_SECONDS, ATTACK);
  playFor(quest, STEP_SECONDS);
  assertGreater(quest.hitStop, 0);
  assertEquals([countOf(playFor(quest, 1.5), "hit"), quest.hero.record.weapon.slash], [1, 1]);
});

Deno.test("A hammer hurts once, after a wind-up that can be seen", () => {
  const quest = duel();
  playUntilSwingIs(quest, IMPACT_SECONDS - 0.2);
  assertEquals([quest.robots[0].actor.parts[1].clip, quest.status.health], [
    "windUp",
    quest.status.maxHealth,
  ]);
  const events = playFor(quest, 0.7);
  assertEquals([countOf(events, "hurt"), countOf(events, "slam")], [1, 1]);
  assertEquals(quest.status.health, quest.status.maxHealth - 2);
  assertLess(quest.hero.position[2], -0.5);
});

Deno.test("A dodge avoids a hammer even when it stays within reach", () => {
  const quest = duel();
  playUntilSwingIs(quest, IMPACT_SECONDS - 0.15);
  const events = playFor(quest, 0.2, { dodge: true, move: [0, 1] });
  assertLess(levelDistance(quest.hero.position, quest.robots[0].position), 1.5);
  assertEquals([countOf(events, "slam"), countOf(events, "hurt")], [1, 0]);
});

Deno.test("A blow stops a swing that has just begun, but not one that is committed", () => {
  const slams = (secondsIn: number): number => {
    const quest = duel();
    playUntilSwingIs(quest, secondsIn);
    const events = playFor(quest, IMPACT_SECONDS + 0.3 - secondsIn, ATTACK);
    assertEquals(countOf(events, "hit"), 1);
    return countOf(events, "slam");
  };
  assertEquals([slams(0.05), slams(0.4)], [0, 1]);
});

Deno.test("A destroyed robot collapses, stops blocking the way, and is cleared away", () => {
  const quest = duel();
  const [robot] = quest.robots;
  robot.health = 1;
  assertEquals(countOf(playFor(quest, 1, ATTACK), "destroyed"), 1);
  assertEquals(robot.actor.parts[0].clip, "collapse");
  playFor(quest, 1.5, { move: [0, 1] });
  assertAlmostEquals(quest.hero.position[0], 0, 1e-6);
  assertGreater(quest.hero.position[2], robot.position[2] + 1);
  playFor(quest, 5);
  assert(!robot.actor.visible);
});

Deno.test("A robot that is knocked off a ledge breaks", () => {
  const quest = questOn({ "robot.yard.1": [0, 0, 1.6, 180] }, [
    floor(100, -4),
    box([-5, -4, -5], [5, 0, 1.65]),
  ]);
  assertEquals(countOf(playFor(quest, 2.5, ATTACK), "destroyed"), 1);
  assertAlmostEquals(quest.robots[0].position[1], -4, 0.05);
});

Deno.test("The hero dies when his health is gone, and the clock and the robots stop", () => {
  const quest = duel();
  quest.status.health = 1;
  assertEquals(countOf(playFor(quest, 3, { move: [0, 0.01] }), "death"), 1);
  assertEquals([quest.status.outcome, quest.hero.locomotion.state], ["dead", "dead"]);
  const { seconds } = quest.status;
  assertGreater(seconds, 1);
  assertEquals(countOf(playFor(quest, 4), "windUp"), 0);
  assertEquals(quest.status.seconds, seconds);
});
