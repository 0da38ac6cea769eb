// The real level and models, played by the rules.
import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { join } from "node:path";
import { mat4 } from "gl-matrix";
import { createWorld } from "../../../src/collision/world.ts";
import { type Actor, QUEST_ASSETS } from "../../../src/game/quest/actor.ts";
import { BASE, ROBOT_CLIPS, ROBOT_IMPACT, ROBOT_WALK_SPEED } from "../../../src/game/quest/fixtures.ts";
import { levelDistance } from "../../../src/game/quest/geometry.ts";
import { createQuest } from "../../../src/game/quest/quest.ts";
import { isAlive } from "../../../src/game/quest/robot.ts";
import type { Quest } from "../../../src/game/quest/state.ts";
import { stepQuest } from "../../../src/game/quest/step.ts";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { findPart } from "../../../src/protocol/composite.ts";
import { Poser } from "../../../src/worker/kernel/poser.ts";
import { loadComposite } from "../../../src/worker/import/composite/load_composite.ts";
import { loadModel } from "../../../src/worker/import/load_model.ts";
import { loadHero } from "../../../src/worker/import/hero/load_hero.ts";
import { buildLevel } from "../../../src/worker/import/level.ts";
import type { Model } from "../../../src/worker/model/model.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { drive } from "../../support/driver.ts";
import { questBot, type Temper } from "../../support/quest_bot.ts";
import { countOf } from "../../support/quest_scene.ts";
import { PROJECT_ROOT } from "../../support/requirements.ts";
import { CharacterRules } from "../../../src/character/character_rules.ts";

const MOST_SECONDS = 300;

const asset = (path: string): string => join(PROJECT_ROOT, "assets", path);
const level = buildLevel(await loadModel(diskFiles, asset("keep.glb")));
const { info: { moveset } } = await loadHero(diskFiles, { paths: [asset("hero.glb")] });
const composites = new Map<string, Awaited<ReturnType<typeof loadComposite>>>();
for (const path of Object.values(QUEST_ASSETS)) {
  composites.set(path, await loadComposite(diskFiles, asset(path)));
}

function partModel(path: string, name: string): Model {
  const { info: { parts }, models } = composites.get(path)!;
  const part = parts[findPart(parts, name)];
  assert(part, `${path} has no part ${name}`);
  return models[part.model];
}

function pointAt(model: Model, point: string, clip: string | null, seconds = 0): number[] {
  const poser = new Poser(model);
  poser.pose(model.clips.find(({ name }) => name === clip) ?? null, seconds);
  const matrix = mat4.create();
  poser.global(matrix, model.nodes.findIndex(({ name }) => name === point));
  poser.dispose();
  return [matrix[12], matrix[13], matrix[14]];
}

function start(): Quest {
  const world = createWorld(level.bvh);
  const hero = new CharacterRules(moveset, { world, ...level.spawn });
  return createQuest(level.markers, hero, world);
}

/** Plays to the end, and returns each clip that was asked for, as `asset part clip`. */
function playOut(quest: Quest, temper: Temper): Set<string> {
  const bot = questBot(quest, temper);
  const asked = new Set<string>();
  const note = ({ asset, parts }: Actor): void =>
    parts.forEach(({ name, clip }) => asked.add(`${asset} ${name} ${clip}`));
  for (let step = 0; quest.status.outcome === "playing" && step < MOST_SECONDS / STEP_SECONDS; step++) {
    stepQuest(quest, bot.next());
    if (step % 10 === 0 || quest.status.outcome !== "playing") quest.actors.forEach(note);
  }
  return asked;
}

Deno.test("The keep can be won through Intents alone, asking only for parts, clips and points that exist", () => {
  const quest = start();
  const asked = playOut(quest, "careful");
  assertEquals(quest.status.outcome, "won", `${quest.status.objective}, at ${quest.hero.position}`);
  assertEquals([countOf(quest.events, "beacon"), countOf(quest.events, "door")], [3, 1]);
  assertEquals(quest.hero.record.teleports, start().hero.record.teleports, "he never fell out of the world");
  for (const [path, part, clip] of [...asked].map((line) => line.split(" "))) {
    const { clips } = partModel(path, part);
    assert(
      clip === "null" || clips.some(({ name }) => name === clip),
      `${path}: ${part} has no clip ${clip}`,
    );
  }
  for (const { actor, part, point } of quest.events.flatMap(({ source }) => source ?? [])) {
    assert(
      partModel(actor.asset, part).nodes.some(({ name }) => name === point),
      `${part} has no point ${point}`,
    );
  }
});

Deno.test("A hero who does not fight back loses, and a restart plays out exactly as the first game did", () => {
  const lost = start();
  playOut(lost, "meek");
  assertEquals([lost.status.outcome, lost.status.health], ["dead", 0]);
  const [grave, platforms] = [[...lost.hero.position], lost.world.platforms.length];

  const again = createQuest(level.markers, lost.hero, lost.world);
  assertEquals(again.status, start().status);
  assertEquals([again.hero.locomotion.state, again.world.platforms.length], ["idle", platforms]);
  assertLess(levelDistance(again.hero.position, level.spawn.position), 0.01);
  assert(again.robots.every(isAlive));
  playOut(again, "meek");
  assertEquals([again.status, [...again.hero.position]], [lost.status, grave]);
});

Deno.test("The crag around the valley cannot be climbed", () => {
  for (let degrees = 0; degrees < 360; degrees += 15) {
    const [x, z] = [Math.sin(degrees * Math.PI / 180), Math.cos(degrees * Math.PI / 180)];
    const { hero, play } = drive(createWorld(level.bvh), { at: [56 * x, 3, 56 * z], degrees });
    const { teleports } = hero;
    for (let leap = 0; leap < 6; leap++) {
      play(0.6, { move: [0, 1], sprint: true, jump: true });
      play(0.2, { move: [0, 1], sprint: true });
    }
    play(1.5);
    assertEquals([hero.teleports, hero.motor.grounded], [teleports, true], `at ${degrees}°`);
    assertLess(hero.position[1], 3, `at ${degrees}°`);
  }
});

Deno.test("The robot's walk keeps a foot planted at its stated speed, and its strike brings its arm down", () => {
  const chassis = partModel(QUEST_ASSETS.robot, "Chassis");
  for (const [foot, lands] of [["leftFoot", 0], ["rightFoot", ROBOT_CLIPS.walk / 2]] as const) {
    const [x, , z] = pointAt(chassis, foot, "walk", lands);
    for (let seconds = 0; seconds < ROBOT_CLIPS.walk / 2; seconds += 0.03) {
      const planted = [x, 0, z - ROBOT_WALK_SPEED * seconds];
      pointAt(chassis, foot, "walk", lands + seconds).forEach((value, axis) =>
        assertAlmostEquals(value, planted[axis], 0.003)
      );
    }
  }
  const hull = partModel(QUEST_ASSETS.robot, "Hull");
  const [raised, landed] = [0, ROBOT_IMPACT].map((seconds) => pointAt(hull, "rightMount", "strike", seconds));
  assertGreater(raised[1], landed[1] + 0.5);
});

Deno.test("The base's doors and lift are drawn where they collide", () => {
  const hull = partModel(QUEST_ASSETS.base, "Hull");
  const parts = [["LeftDoor", "leftDoor", BASE.door, BASE.doorAt], [
    "Lift",
    "lift",
    BASE.lift,
    BASE.liftAt,
  ]] as const;
  for (const [name, link, { outline, bottom, top }, at] of parts) {
    pointAt(hull, link, null).forEach((value, axis) => assertAlmostEquals(value, at[axis], 0.002));
    const [xs, zs] = [0, 1].map((axis) => outline.map((corner) => corner[axis]));
    const solid = [Math.min(...xs), bottom, Math.min(...zs), Math.max(...xs), top, Math.max(...zs)];
    const drawn = buildLevel(partModel(QUEST_ASSETS.base, name)).bvh.bounds;
    // Bosses and trim stand a little proud of the solid.
    solid.forEach((value, index) => assertAlmostEquals(drawn[index], value, 0.1, name));
  }
});
