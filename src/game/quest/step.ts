import type { ReadonlyVec3 } from "gl-matrix";
import { copyPlacement } from "../../math/placement.ts";
import { RADIANS } from "../../math/angles.ts";
import { type Intent, STEP_SECONDS } from "../../mod.ts";
import { above, ageActor, type Moving } from "./actor.ts";
import { BASE_SITE, stepBase } from "./base.ts";
import { isInRing, lightBeacon, stepBeacon } from "./beacon.ts";
import { swingHammer, swingSword } from "./blows.ts";
import { CHEST_HEIGHT } from "./combat.ts";
import { keepOut } from "./crowding.ts";
import { stepFerry } from "./ferry.ts";
import { levelDistance, turnTo } from "./geometry.ts";
import { updateObjective } from "./objective.ts";
import { guardsLeft, type Quest } from "./state.ts";
import { destroyRobot, isAlive } from "./robot.ts";
import { nearestHunter, think, whoseTurn } from "./robot_mind.ts";
import { showRobot } from "./robot_show.ts";
import { isTaken } from "./territory.ts";

const BUTTONS = ["jump", "draw", "attack", "dodge"] as const;
/** A robot that is knocked this many metres below its post breaks when it lands. */
const FATAL_FALL = 1.5;
/** With the beacons lit, the doors open once the hero looks their way from within `range`, or is `near`. */
const DOOR = { range: 17, arc: 40, near: 6 };

/** A robot further off than this is too small to watch, so it stands still and costs nothing. */
const WAKING_RANGE = 40;

function halt(moving: Moving): void {
  copyPlacement(moving.previous, moving);
}

/** Only the view moves during a hit stop. */
function holdStill(quest: Quest, intent: Intent): void {
  quest.hitStop = Math.max(quest.hitStop - STEP_SECONDS, 0);
  quest.hero.hold(intent);
  for (const { place, parts } of quest.actors) {
    halt(place);
    for (const { shift } of parts) halt(shift);
  }
}

function stepHero({ hero, status }: Quest, intent: Intent): void {
  hero.step(intent);
  const hasBegun = status.seconds > 0 || intent.move.some(Boolean) ||
    BUTTONS.some((button) => intent[button]);
  if (hasBegun && status.outcome === "playing") status.seconds += STEP_SECONDS;
}

function stepRobots(quest: Quest): void {
  const attacker = whoseTurn(quest);
  for (const robot of quest.robots) {
    const isFarOff = robot.mood !== "chase" && isAlive(robot) &&
      levelDistance(robot.position, quest.hero.position) > WAKING_RANGE;
    if (isFarOff || !robot.actor.visible) {
      halt(robot.rules);
      continue;
    }
    think(robot, quest, robot === attacker);
    robot.rules.step(robot.intent);
    const fell = robot.rules.motor.grounded && robot.position[1] < robot.beat[0][1] - FATAL_FALL;
    if (fell && isAlive(robot)) destroyRobot(robot, quest.events);
  }
}

/** Robots are heavy: the hero gives way to them, and they to him only if he is against a wall. */
function makeRoom({ hero, heroPost, robots, posts }: Quest): void {
  for (const post of posts) keepOut(hero, post);
  for (const robot of robots) {
    if (!isAlive(robot)) continue;
    keepOut(hero, robot);
    keepOut(robot.rules, heroPost);
    for (const post of posts) keepOut(robot.rules, post);
    for (const other of robots) {
      if (other !== robot && isAlive(other)) keepOut(robot.rules, other, 0.5);
    }
  }
}

function wouldSee({ hero: { position, view } }: Quest, point: ReadonlyVec3): boolean {
  const isAhead = Math.abs(turnTo({ position, yaw: view.yaw }, point)) < DOOR.arc * RADIANS;
  return levelDistance(position, point) < (isAhead ? DOOR.range : DOOR.near);
}

function advanceGoal(quest: Quest): void {
  const { hero, status, base, events } = quest;
  for (const beacon of quest.beacons) {
    if (isTaken(beacon.territory) || !isInRing(beacon, hero.position) || guardsLeft(quest, beacon.site) > 0) {
      continue;
    }
    lightBeacon(beacon);
    status.beaconsLit++;
    status.health = status.maxHealth;
    events.push({ kind: "beacon", position: above(beacon.position, CHEST_HEIGHT) });
  }
  const doorway = base.doors[0].home.position;
  if (base.open || status.beaconsLit < status.beaconCount || !wouldSee(quest, doorway)) return;
  base.open = true;
  for (const robot of quest.robots) if (robot.mood === "dormant") robot.mood = "patrol";
  events.push({ kind: "door", position: doorway });
}

/** Runs the whole game for `STEP_SECONDS`, the hero included. */
export function stepQuest(quest: Quest, intent: Intent): void {
  if (quest.hitStop > 0) return holdStill(quest, intent);
  const { base, ferry, robots } = quest;
  if (ferry) stepFerry(ferry);
  stepBase(base, quest.hero.position, base.open && guardsLeft(quest, BASE_SITE) === 0);
  stepHero(quest, intent);
  stepRobots(quest);
  makeRoom(quest);

  swingSword(quest);
  for (const robot of robots) swingHammer(quest, robot);
  if (quest.status.outcome === "playing") advanceGoal(quest);

  for (const robot of robots) showRobot(robot, quest);
  for (const beacon of quest.beacons) stepBeacon(beacon);
  for (const actor of quest.actors) ageActor(actor);
  const hunter = nearestHunter(quest);
  quest.gaze = hunter && above(hunter.position, CHEST_HEIGHT);
  updateObjective(quest);
}
