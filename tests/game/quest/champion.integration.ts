// The champion and the swordsmen, on the real level and with real heroes' clips, against bots.
import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { join } from "node:path";
import { CharacterRules, createWorld, type Moveset, STEP_SECONDS } from "../../../src/mod.ts";
import { isAlive } from "../../../src/game/quest/enemy.ts";
import { levelDistance } from "../../../src/game/quest/geometry.ts";
import { KEEP_WAYS } from "../../../src/game/quest/keep_ways.ts";
import { createQuest } from "../../../src/game/quest/quest.ts";
import { RING_RADIUS } from "../../../src/game/quest/ring.ts";
import { stepQuest } from "../../../src/game/quest/step.ts";
import { range } from "../../../src/math/expressions.ts";
import { seededRandom } from "../../../src/math/random.ts";
import { loadHero } from "../../../src/worker/import/hero/load_hero.ts";
import { buildLevel } from "../../../src/worker/import/level.ts";
import { loadModel } from "../../../src/worker/import/load_model.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { asset } from "../../character/support.ts";
import { questBot, type Temper } from "../../support/quest_bot.ts";
import { countOf } from "../../support/quest_scene.ts";
import { MODELS, testWith } from "../../support/requirements.ts";

const HEROES = [
  "mixamo-hero/mixamo.gltf",
  "kaykit-knight/Knight.glb",
  "quaternius-ual/AnimationLibrary_Godot_Standard.gltf",
];

const level = buildLevel(await loadModel(diskFiles, asset("keep.glb")));
const movesetOf = async (...paths: string[]) =>
  (await loadHero(diskFiles, { paths, library: asset("hero.glb"), defaultSword: asset("sword.glb") })).info
    .moveset;
const knight = await movesetOf(asset("hero.glb"));

/** The seed is the champion's choices, the bot's timing and where it starts. */
function duel(temper: Temper, seed: number, { hero: moveset = knight, enemy = knight, isEasy = false } = {}) {
  const world = createWorld(level.bvh), random = seededRandom(seed * 7919);
  const hero = new CharacterRules(moveset, { world, armed: true });
  const quest = createQuest(level.markers, hero, world, { moveset: enemy, isEasy });
  const champion = Object.assign(quest.champion!, { random }), { position: core } = quest.base.core;
  Object.assign(quest, { ways: KEEP_WAYS, enemies: [champion], swordsmen: [champion], robots: [] });
  hero.teleport([core[0] + 4 * random() - 2, core[1], core[2] - 3.8], 0);
  const bot = questBot(quest, temper, seed * 104729);
  let steps = 0;
  for (; isAlive(champion) && quest.status.health > 0; steps++) {
    assertLess(steps * STEP_SECONDS, 180, `seed ${seed} never ended`);
    stepQuest(quest, bot.next());
    if (quest.isRingClosed) assertLess(levelDistance(hero.position, core), RING_RADIUS);
  }
  const { events, status: { health } } = quest;
  return { won: health > 0, health, left: champion.health, seconds: steps * STEP_SECONDS, events };
}

const duels = (temper: Temper) => range(20).map((seed) => duel(temper, seed + 1));
const wins = (results: { won: boolean }[]) => results.filter(({ won }) => won).length;

Deno.test("Mashing either button loses to the champion at least 18 times in 20", () => {
  for (const temper of ["reckless", "brutal"] as const) {
    const results = duels(temper);
    assertLess(wins(results), 3, temper);
  }
});

Deno.test("Guarding and dodging, with a reaction time of 250 ms, beats him at least 16 times in 20", () => {
  const results = duels("careful");
  assertGreater(wins(results), 15);
  for (const { events } of results.filter(({ won }) => won)) assertEquals(countOf(events, "rage"), 1);
  assert(results.some(({ events }) => countOf(events, "parry") > 0 && countOf(events, "heavyTell") > 0));
});

Deno.test("On the easier setting a masher lasts longer", () => {
  assertGreater(duel("reckless", 1, { isEasy: true }).seconds, 1.5 * duel("reckless", 1).seconds);
});

/** Whether each blow of a chain, and the heavy one, meets a man who stands three metres off and to one side. */
function blowsThatLand(moveset: Moveset): string[] {
  const rules = new CharacterRules(moveset, { armed: true }), landed: string[] = [];
  const man = { position: [1, 0, 2.8] };
  rules.opponents = [man];
  for (let step = 0; step < 12 / STEP_SECONDS && landed.length < 4; step++) {
    const presses = step % 2 === 0 && (!rules.blow || rules.secondsToCut < 0);
    rules.step({
      [landed.length < 3 ? "attack" : "heavy"]: presses && rules.record.weapon.queuedSlashes === 0 &&
        (landed.length !== 2 || rules.blow === "slash"),
    });
    if (rules.cuts(man)) landed.push(rules.blow!);
  }
  return landed;
}

testWith(
  ["corpus"],
  "Other heroes land every blow with their own arms, and can be the champion",
  async () => {
    assertEquals(blowsThatLand(knight), ["slash", "slash", "finisher", "heavy"]);
    for (const path of HEROES) {
      const moveset = await movesetOf(join(MODELS, path));
      assertEquals(blowsThatLand(moveset), ["slash", "slash", "finisher", "heavy"], path);
      assertEquals(duel("meek", 1, { enemy: moveset }).won, false, path);
    }
  },
);
