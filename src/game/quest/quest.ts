import type { CharacterRules, CollisionWorld, Moveset } from "../../mod.ts";
import { createActor, createPart, standing } from "./actor.ts";
import { BASE_SITE, createBase } from "./base.ts";
import { createBeacon } from "./beacon.ts";
import { Lessons } from "./lessons.ts";
import { createSwordsman, type Swordsman } from "./swordsman.ts";
import { createFerry } from "./ferry.ts";
import { RADII } from "./fixtures.ts";
import { type Markers, markersUnder, requireMarker } from "./markers.ts";
import { updateObjective } from "./objective.ts";
import { createRobot, type Robot } from "./robot.ts";
import type { Dummy, Quest } from "./state.ts";
import { bannerPoles } from "./territory.ts";
import { Heading } from "./heading.ts";
import { best } from "../../math/expressions.ts";
import { levelDistance } from "./geometry.ts";

/** The hero's health, and what multiplies the swordsmen's wind-ups. */
export const NORMAL = { health: 8, slowness: 1 }, EASY = { health: 16, slowness: 1.35 };
const LESSON_BLOWS = 2;

export interface QuestOptions {
  /** The swordsmen's. A `Character` that is made of their rules replaces it with its own. */
  moveset: Moveset;
  isEasy?: boolean;
}

function createRobots(markers: Markers, world: CollisionWorld): Robot[] {
  return markersUnder(markers, "robot").map((post) => {
    const patrolTo = markers.get(["patrol", ...post.words].join(".")) ?? post;
    const robot = createRobot(world, post.name, post.words[0], post, patrolTo.position);
    if (robot.site === BASE_SITE) robot.mood = "dormant";
    return robot;
  });
}

function createSwordsmen(
  markers: Markers,
  world: CollisionWorld,
  moveset: Moveset,
  slowness: number,
): Swordsman[] {
  return [...markersUnder(markers, "swordsman"), ...markersUnder(markers, "champion")].map((post, index) => {
    const rank = post.name.startsWith("champion") ? "champion" : "soldier";
    const patrolTo = (markers.get(["patrol", ...post.words].join(".")) ?? post).position;
    return createSwordsman(world, moveset, {
      ...post,
      rank,
      site: post.words[0],
      patrolTo,
      slowness,
      seed: index + 1,
    });
  });
}

function createDummy(markers: Markers): Dummy {
  const actor = createActor("dummy", "dummy", standing(requireMarker(markers, "dummy")), [
    createPart("Dummy", "idle"),
  ]);
  return { actor, position: actor.place.position, radius: RADII.dummy, blowsLeft: LESSON_BLOWS };
}

/**
 * Starts a quest, or starts it again: the world's platforms are replaced by its own, and the hero is respawned.
 *
 * @example
 * ```ts ignore
 * const quest = createQuest(level.markers, hero, world, { moveset });
 * stepQuest(quest, devices.next());
 * for (const event of quest.events.splice(0)) show(event);
 * ```
 */
export function createQuest(
  markers: Markers,
  hero: CharacterRules,
  world: CollisionWorld,
  { moveset, isEasy = false }: QuestOptions,
): Quest {
  const { health, slowness } = isEasy ? EASY : NORMAL;
  const base = createBase(markers);
  const ferryStart = markers.get("ferry.1");
  const ferry = ferryStart ? createFerry(ferryStart, requireMarker(markers, "ferry.2")) : null;
  world.platforms.splice(0, Infinity, ...base.platforms, ...ferry ? [ferry.platform] : []);
  hero.respawn();

  const dummy = createDummy(markers);
  const robots = createRobots(markers, world);
  const swordsmen = createSwordsmen(markers, world, moveset, slowness);
  const { radius, height } = hero.motor.shape, heroPost = { position: hero.position, radius, height };
  for (const { rules } of swordsmen) rules.opponents = [heroPost];
  const beacons = markersUnder(markers, "beacon").map((marker) => createBeacon(markers, marker));
  const territories = [...beacons, base].map(({ territory }) => territory);
  if (ferry) {
    const nearest = best(beacons, ({ position }) => -levelDistance(position, ferry.ends[1])) ?? base;
    nearest.territory.actors.push(ferry.actor);
  }
  const quest: Quest = {
    world,
    hero,
    enemies: [...robots, ...swordsmen],
    robots,
    swordsmen,
    champion: swordsmen.find(({ style }) => style.isMaster) ?? null,
    isRingClosed: false,
    opponents: [dummy],
    refuge: null,
    lessons: new Lessons(),
    offLimits: ferry?.platform ?? null,
    events: [],
    status: {
      health,
      maxHealth: health,
      objective: "",
      target: null,
      distance: 0,
      beaconsLit: 0,
      beaconCount: beacons.length,
      seconds: 0,
      outcome: "playing",
      isEasy,
      lesson: null,
      lock: null,
      champion: null,
    },
    actors: [
      dummy.actor,
      ...robots.map(({ actor }) => actor),
      ...territories.flatMap(({ actors }) => actors),
    ],
    gaze: null,
    hitStop: 0,
    heroPost,
    dummy,
    beacons,
    heading: new Heading(beacons),
    ways: null,
    pointer: null,
    base,
    ferry,
    posts: [dummy, ...beacons, base.core, ...territories.flatMap(bannerPoles)],
  };
  hero.opponents = quest.opponents;
  updateObjective(quest);
  return quest;
}
