import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { isSwinging } from "../../../src/game/quest/enemy.ts";
import { bearing, levelDistance } from "../../../src/game/quest/geometry.ts";
import { raiseAlarm } from "../../../src/game/quest/hunting.ts";
import type { Corner } from "../../../src/game/quest/ways.ts";
import { countOf, playFor, questOn } from "../../support/quest_scene.ts";
import { floor, wall } from "../../support/scenes.ts";

/** He has seen the hero, and is behind his guard. */
function facingOne() {
  const quest = questOn({ "swordsman.yard.1": [0, 0, 1.6, 180] }), [swordsman] = quest.swordsmen;
  Object.assign(swordsman, { rest: 9, circlingSeconds: 9 });
  playFor(quest, 0.05);
  return { quest, swordsman };
}

Deno.test("A swordsman guards, and then parries and punishes a masher", () => {
  const { quest, swordsman } = facingOne();
  let step = 0;
  const events = playFor(quest, 4, () => ({ attack: step++ % 2 === 0, move: [0, 1] }));
  const kinds = events.map(({ kind }) => kind).filter((kind) => kind !== "notice");
  assertEquals(kinds.slice(0, 6), ["clash", "clash", "clash", "parry", "tell", "hurt"]);
  assertEquals(swordsman.health, swordsman.maxHealth);
});

Deno.test("A heavy blow breaks his guard, and is taught once he has guarded a slash", () => {
  const { quest, swordsman } = facingOne();
  quest.lessons.learn("guard");
  assertEquals(quest.status.lesson?.button, "lock");
  playFor(quest, 0.8, { lock: true, attack: true, move: [0, 1] });
  assertEquals(quest.status.lesson?.button, "heavy");
  assertEquals(countOf(playFor(quest, 0.9, { heavy: true, move: [0, 1] }), "guardBroken"), 1);
  assertEquals([swordsman.rules.locomotion.state, quest.status.lock?.health], ["hit", 0.8]);
  assertEquals(quest.status.lesson?.button, "guard");
});

Deno.test("Swordsmen circle, and take turns", () => {
  const quest = questOn({ "swordsman.yard.1": [1, 0, 4, 180], "swordsman.yard.2": [-1, 0, 4, 180] });
  quest.status.health = Infinity;
  const swung = new Set<unknown>(), bearings: number[] = [];
  playFor(quest, 5, () => {
    const swinging = quest.swordsmen.filter(isSwinging);
    assertLess(swinging.length, 2);
    swinging.forEach((each) => swung.add(each));
    bearings.push(bearing(quest.hero.position, quest.swordsmen[1].position));
  });
  assertEquals(swung.size, 2);
  assertGreater(Math.max(...bearings) - Math.min(...bearings), 0.3);
});

Deno.test("An enemy goes by the corners that the ways give it", () => {
  const quest = questOn({ "swordsman.yard.1": [0, 0, 6, 180] }, [floor(), wall([-20, 3], [3, 3])]);
  const [{ position }] = quest.swordsmen;
  const lead = (): Corner[] =>
    [[0, 6], ...position[2] > 3 ? [[4.2, 2.2]] : [], [0, 0]].map(([x, z]) => ({
      position: [x, 0, z],
      crossing: null,
    }));
  quest.ways = { createGuide: () => ({ lead }) };
  raiseAlarm(quest, "yard");
  playFor(quest, 1.2);
  assertGreater(position[0], 1);
  playFor(quest, 2.5);
  assertLess(position[2], 3);
});

Deno.test("A hero who falls after lighting a beacon returns to it, and his foe is whole again", () => {
  const quest = questOn({ "beacon.near": [1.5, 0, 0], "swordsman.yard.1": [0, 0, 30, 180] });
  const { hero, status, swordsmen: [swordsman] } = quest;
  assertEquals(countOf(playFor(quest, 0.1), "beacon"), 1);
  hero.teleport([0, 0, 28]);
  status.health = swordsman.health = 1;
  assertEquals(countOf(playFor(quest, 2.5), "death"), 1);
  assertEquals([status.outcome, hero.locomotion.state], ["playing", "dead"]);
  playFor(quest, 2.5);
  assertEquals([status.health, swordsman.health, status.beaconsLit], [
    status.maxHealth,
    swordsman.maxHealth,
    1,
  ]);
  assertAlmostEquals(levelDistance(hero.position, [0, 0, 0]), 0, 0.01);
  assert(hero.isInControl);
});
