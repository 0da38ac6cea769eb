import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertMatch,
  assertThrows,
} from "@std/assert";
import { ENEMY_COLOR, PLAYER_COLOR } from "../../../src/game/quest/actor.ts";
import { BASE } from "../../../src/game/quest/fixtures.ts";
import { createQuest } from "../../../src/game/quest/quest.ts";
import { destroyRobot } from "../../../src/game/quest/robot.ts";
import type { Quest } from "../../../src/game/quest/state.ts";
import { FORWARD, MOVESET } from "../../support/driver.ts";
import { countOf, playFor, questOn } from "../../support/quest_scene.ts";
import { box } from "../../support/scenes.ts";

/** The base faces the hero, with its doors 4.3 m ahead and its lift 9.4 m. */
function atTheBase(beaconIsLit: boolean): Quest {
  return questOn({ base: [0, 0, 10, 180], "beacon.far": [1.5, 0, beaconIsLit ? 0 : -50] });
}

Deno.test("A beacon lights only once its guards are gone, and then heals and turns its own banners", () => {
  const quest = questOn({
    "beacon.hill": [0, 0, 1.5],
    "robot.hill.1": [0, 0, 30],
    "banner.hill.1": [9, 0, 0],
    "banner.far.1": [-9, 0, 0],
  });
  const red = (id: string): number => quest.actors.find((actor) => actor.id === id)!.color[0];
  quest.status.health = 2;
  assertEquals(countOf(playFor(quest, 1), "beacon"), 0);
  destroyRobot(quest.robots[0], []);
  assertEquals(countOf(playFor(quest, 2), "beacon"), 1);
  assertEquals([quest.status.health, quest.status.beaconsLit], [quest.status.maxHealth, 1]);
  assertAlmostEquals(red("banner.hill.1"), PLAYER_COLOR[0]);
  assertAlmostEquals(red("banner.far.1"), ENEMY_COLOR[0]);
});

Deno.test("The base's doors bar the way until every beacon is lit", () => {
  const [shut, open] = [atTheBase(false), atTheBase(true)];
  assertEquals([shut, open].map((quest) => countOf(playFor(quest, 4, FORWARD), "door")), [0, 1]);
  assertLess(shut.hero.position[2], 4);
  assertGreater(open.hero.position[2], 7);
});

Deno.test("The lift carries the hero to the deck, is drawn under his feet, and comes back if he falls", () => {
  const quest = atTheBase(true);
  const { hero, base: { lift } } = quest;
  playFor(quest, 0.1);
  hero.teleport(lift.home.position, lift.home.yaw);
  playFor(
    quest,
    5,
    () => assertAlmostEquals(hero.position[1], BASE.liftAt[1] + lift.part.shift.position[1], 0.03),
  );
  assertAlmostEquals(hero.position[1], BASE.tower.top, 0.01);
  hero.teleport(hero.spawn.position, hero.spawn.yaw);
  playFor(quest, 5);
  assertEquals(lift.part.shift.position[1], 0);
});

Deno.test("Smashing the core wins, and stops the radar", () => {
  const quest = atTheBase(true);
  playFor(quest, 0.1);
  quest.hero.teleport([0, BASE.tower.top, 14.2], 0);
  const events = playFor(quest, 6, () => ({ attack: !quest.hero.record.controls.attack.held }));
  assertEquals([countOf(events, "victory"), quest.status.outcome, quest.base.machinery.radar.rate], [
    1,
    "won",
    0,
  ]);
});

Deno.test("The ferry carries the hero across, and returns", () => {
  const quest = questOn({ "ferry.1": [0, 0, 0], "ferry.2": [0, 0, 9] }, [box([-1, -9, -1], [1, -8, 1])]);
  playFor(quest, 6);
  assertAlmostEquals(quest.hero.position[2], 9, 0.01);
  playFor(quest, 5);
  assertAlmostEquals(quest.hero.position[2], 0, 0.01);
});

Deno.test("The opening says what the quest is, and the lesson and the clock start at the first move", () => {
  const quest = questOn({ dummy: [0, 0, 1.5] });
  playFor(quest, 1);
  assertEquals([quest.status.seconds, quest.status.target?.[2]], [0, 1.5]);
  assertMatch(quest.status.objective, /beacons.*base/);
  playFor(quest, 0.1, { move: [0, 0.1] });
  assertMatch(quest.status.objective, /dummy/);
  playFor(quest, 2, () => ({ attack: !quest.hero.record.controls.attack.held }));
  assertEquals([quest.status.objective, quest.status.target?.[2]], ["Light the far beacon", -70]);
  assertGreater(quest.status.seconds, 1.5);
});

Deno.test("A level that lacks a marker is refused by the marker's name", () => {
  const { hero, world } = questOn({});
  assertThrows(() => createQuest(new Map(), hero, world, { moveset: MOVESET }), Error, "named base");
  assert(world.platforms.length > 0, "the running quest keeps its platforms");
});
