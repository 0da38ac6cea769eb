import type { CharacterRules, CollisionWorld } from "../../mod.ts";
import { createActor, createPart, standing } from "./actor.ts";
import { BASE_SITE, createBase } from "./base.ts";
import { createBeacon } from "./beacon.ts";
import { createBlade, type Swing } from "./combat.ts";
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

const HERO_HEALTH = 8;
const LESSON_BLOWS = 2;
/** Generous, since the camera does the aiming. */
const SWORD: Swing = { reach: 1.65, arc: 75, arrives: 0.5 };

function createRobots(markers: Markers, world: CollisionWorld): Robot[] {
  return markersUnder(markers, "robot").map((post) => {
    const patrolTo = markers.get(["patrol", ...post.words].join(".")) ?? post;
    const robot = createRobot(world, post.name, post.words[0], post, patrolTo.position);
    if (robot.site === BASE_SITE) robot.mood = "dormant";
    return robot;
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
 * const quest = createQuest(level.markers, hero, world);
 * stepQuest(quest, devices.next());
 * for (const event of quest.events.splice(0)) show(event);
 * ```
 */
export function createQuest(markers: Markers, hero: CharacterRules, world: CollisionWorld): Quest {
  const base = createBase(markers);
  const ferryStart = markers.get("ferry.1");
  const ferry = ferryStart ? createFerry(ferryStart, requireMarker(markers, "ferry.2")) : null;
  world.platforms.splice(0, Infinity, ...base.platforms, ...ferry ? [ferry.platform] : []);
  hero.respawn();

  const dummy = createDummy(markers);
  const robots = createRobots(markers, world);
  const beacons = markersUnder(markers, "beacon").map((marker) => createBeacon(markers, marker));
  const territories = [...beacons, base].map(({ territory }) => territory);
  if (ferry) {
    const nearest = best(beacons, ({ position }) => -levelDistance(position, ferry.ends[1])) ?? base;
    nearest.territory.actors.push(ferry.actor);
  }
  const quest: Quest = {
    world,
    hero,
    robots,
    offLimits: ferry?.platform ?? null,
    events: [],
    status: {
      health: HERO_HEALTH,
      maxHealth: HERO_HEALTH,
      objective: "",
      target: null,
      distance: 0,
      beaconsLit: 0,
      beaconCount: beacons.length,
      seconds: 0,
      outcome: "playing",
    },
    actors: [
      dummy.actor,
      ...robots.map(({ actor }) => actor),
      ...territories.flatMap(({ actors }) => actors),
    ],
    gaze: null,
    hitStop: 0,
    sword: createBlade(hero, SWORD),
    heroPost: { position: hero.position, radius: hero.motor.shape.radius },
    dummy,
    beacons,
    heading: new Heading(beacons),
    ways: null,
    pointer: null,
    base,
    ferry,
    posts: [dummy, ...beacons, base.core, ...territories.flatMap(bannerPoles)],
  };
  updateObjective(quest);
  return quest;
}
