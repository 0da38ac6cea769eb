// The real level and models, played by the rules.
import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { join } from "node:path";
import { mat4 } from "gl-matrix";
import { createWorld } from "../../../src/collision/world.ts";
import { type Actor, QUEST_ASSETS } from "../../../src/game/quest/actor.ts";
import { BASE, ROBOT_CLIPS, ROBOT_IMPACT, ROBOT_WALK_SPEED } from "../../../src/game/quest/fixtures.ts";
import { bearing, levelDistance } from "../../../src/game/quest/geometry.ts";
import { createQuest } from "../../../src/game/quest/quest.ts";
import { isAlive } from "../../../src/game/quest/enemy.ts";
import type { Quest } from "../../../src/game/quest/state.ts";
import { stepQuest } from "../../../src/game/quest/step.ts";
import { idleIntent, STEP_SECONDS } from "../../../src/character/intent.ts";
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
import { KEEP_WAYS } from "../../../src/game/quest/keep_ways.ts";
import { isTaken } from "../../../src/game/quest/territory.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import { seededRandom } from "../../../src/math/random.ts";
import { requireMarker } from "../../../src/game/quest/markers.ts";

const MOST_SECONDS = 300;

const asset = (path: string): string => join(PROJECT_ROOT, "assets", path);
const level = buildLevel(await loadModel(diskFiles, asset("keep.glb")));
const { info: { moveset } } = await loadHero(diskFiles, {
  paths: [asset("hero.glb")],
  defaultSword: asset("sword.glb"),
});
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
  return Object.assign(createQuest(level.markers, hero, world, { moveset }), { ways: KEEP_WAYS });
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

  const again = Object.assign(createQuest(level.markers, lost.hero, lost.world, { moveset }), {
    ways: KEEP_WAYS,
  });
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

Deno.test("A bot that sees only the HUD wins the keep, in each order of the beacons", () => {
  for (const order of ["012", "021", "102", "120", "201", "210"]) {
    const quest = start(), bot = questBot(quest), lit: number[] = [];
    for (let step = 0; quest.status.outcome === "playing" && step < MOST_SECONDS / STEP_SECONDS; step++) {
      // This stands for the player's choice, which is made once for each beacon.
      const chosen = quest.beacons[Number(order[quest.status.beaconsLit])];
      if (chosen && lit.length === quest.status.beaconsLit) {
        lit.push(quest.beacons.indexOf(quest.heading.beacon = chosen));
      }
      stepQuest(quest, bot.next());
      if (quest.events.splice(0).some(({ kind }) => kind === "beacon")) {
        assert(isTaken(chosen.territory), order);
      }
    }
    assertEquals(
      quest.status.outcome,
      "won",
      `${order}: ${quest.status.objective}, at ${quest.hero.position}`,
    );
  }
});

/** The keep with nobody in it, so that only the way is tried. */
function deserted(): Quest {
  const quest = start();
  Object.assign(quest, { enemies: [], robots: [], swordsmen: [], champion: null });
  return quest;
}

/** Places that random running and jumping gets to, from all along the ways to the beacons. */
function reachablePlaces(count: number): Vec3[] {
  const random = seededRandom(18), guide = KEEP_WAYS.createGuide();
  const quest = deserted(), { hero } = quest;
  const starts = quest.beacons.flatMap(({ position }) => guide.lead(level.spawn.position, position));
  return Array.from({ length: count }, () => {
    hero.teleport(starts[Math.floor(random() * starts.length)].position, 7 * random());
    const legs = 1 + 6 * random() ** 2 | 0;
    for (let leg = 0; leg < legs || !hero.motor.grounded; leg++) {
      const angle = 7 * random(), jump = leg < legs && random() < 0.5;
      for (let step = 0; step < 90; step++) {
        hero.step({ move: [Math.sin(angle), 1], sprint: true, jump: jump && step < 60 });
      }
    }
    return [...hero.position];
  });
}

Deno.test("From 200 places that a player can reach, following the pointer arrives, and it does not dither", () => {
  // The first two are behind the chapel's wall, and beside the tower's ramp.
  const places: Vec3[] = [[-27.5, 0, 20.9], [-15.6, 0, -16], ...reachablePlaces(200)];
  assertGreater(places.filter(([, y]) => y > 2).length, 20);
  const faults = places.flatMap((place, index) => {
    const quest = deserted(), { hero, status } = quest, bot = questBot(quest);
    hero.teleport(place);
    quest.dummy.blowsLeft = 0;
    status.seconds = 1;
    quest.heading.beacon = quest.beacons[index % 3];
    let reversals = 0, last = NaN;
    for (let step = 0; status.beaconsLit === 0 && step < 70 / STEP_SECONDS; step++) {
      stepQuest(quest, bot.next());
      const way = status.target ? bearing(hero.position, status.target) : last;
      if (Math.cos(way - last) < -0.5) reversals++;
      last = way;
    }
    return status.beaconsLit === 1 && reversals <= 4
      ? []
      : `from ${place.map((each) => each.toFixed(1))} to ${index % 3}: at ${
        hero.position.map((each) => each.toFixed(1))
      }, "${status.objective}" ${status.target}, ${reversals} reversals`;
  });
  assertEquals(faults, []);
});

Deno.test("The pointer keeps to its beacon past another's turning, and changes once he has clearly gone for that", () => {
  const quest = deserted(), [rampart, tower] = quest.beacons;
  const headingFrom = (place: Vec3) => {
    quest.hero.teleport(place);
    for (let step = 0; step < 1.1 / STEP_SECONDS; step++) stepQuest(quest, idleIntent());
    return quest.heading.beacon;
  };
  const places: Vec3[] = [[0, 0, -40], [0, 0, -18], [-6, 0, -19], [0, 0, -10]];
  assert(places.every((place) => headingFrom(place) === rampart));
  assert(headingFrom([...requireMarker(level.markers, "dock.1").position]) === tower);
});
