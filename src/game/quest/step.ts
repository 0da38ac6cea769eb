import type { ReadonlyVec3 } from "gl-matrix";
import { copyPlacement, createPlacement } from "../../math/placement.ts";
import { RADIANS } from "../../math/angles.ts";
import { type Intent, STEP_SECONDS } from "../../mod.ts";
import { above, ageActor, FLASH_SECONDS, type Moving } from "./actor.ts";
import { BASE_SITE, stepBase } from "./base.ts";
import { isInRing, lightBeacon, stepBeacon } from "./beacon.ts";
import { swingHammer, swingSword } from "./blows.ts";
import { CHEST_HEIGHT } from "./combat.ts";
import { keepOut } from "./crowding.ts";
import { stepFerry } from "./ferry.ts";
import { levelDistance, turnTo } from "./geometry.ts";
import { updateObjective } from "./objective.ts";
import { guardsLeft, isCoreOpen, type Quest } from "./state.ts";
import { type Enemy, isAlive } from "./enemy.ts";
import { isHunting, nearestHunter, whoseTurn } from "./hunting.ts";
import { stepRing } from "./ring.ts";
import { destroyRobot } from "./robot.ts";
import { thinkAsRobot } from "./robot_mind.ts";
import { slay, swingAtHero } from "./swordplay.ts";
import { thinkAsSwordsman } from "./swordsman_mind.ts";
import { stepFallen } from "./wounds.ts";
import { showRobot } from "./robot_show.ts";
import { isTaken } from "./territory.ts";

const BUTTONS = ["jump", "draw", "attack", "dodge", "guard", "heavy", "lock"] as const;
/** An enemy that is knocked this many metres below its post dies when it lands. */
const FATAL_FALL = 1.5;
/** With the beacons lit, the doors open once the hero looks their way from within `range`, or is `near`. */
const DOOR = { range: 17, arc: 40, near: 6 };

/** An enemy further off than this is too small to watch, so it stands still and costs nothing. */
const WAKING_RANGE = 40;
/** By these seconds the dead have come to rest, and a wreck has sunk. */
const SETTLED_SECONDS = 6;
/** The lock's mark is over his head, where it hides no tell. */
export const LOCK_HEIGHT = 2.5;

function halt(moving: Moving): void {
  copyPlacement(moving.previous, moving);
}

/** Only the view moves during a hit stop. */
function holdStill(quest: Quest, intent: Intent): void {
  quest.hitStop = Math.max(quest.hitStop - STEP_SECONDS, 0);
  quest.hero.hold(intent);
  for (const { rules, intent } of quest.swordsmen) rules.hold(intent);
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

/** Whether an enemy needs stepping. One who does not is held, so that he is drawn still. */
function isAwake(enemy: Enemy, { hero }: Quest): boolean {
  const awake = isAlive(enemy)
    ? enemy.mood === "chase" || levelDistance(enemy.position, hero.position) <= WAKING_RANGE
    : enemy.rules.locomotion.seconds < SETTLED_SECONDS;
  if (!awake) enemy.rules.hold();
  return awake;
}

/** Steps its rules, and says whether it has just landed from a fall that kills it. */
function stepAndFall(enemy: Enemy): boolean {
  enemy.rules.step(enemy.intent);
  return isAlive(enemy) && enemy.rules.motor.grounded && enemy.position[1] < enemy.beat[0][1] - FATAL_FALL;
}

function stepEnemies(quest: Quest): void {
  const attacker = whoseTurn(quest), nearest = nearestHunter(quest);
  for (const robot of quest.robots) {
    if (!isAwake(robot, quest)) continue;
    thinkAsRobot(robot, quest, robot === attacker);
    if (stepAndFall(robot)) destroyRobot(robot, quest.events);
  }
  for (const swordsman of quest.swordsmen) {
    if (!isAwake(swordsman, quest)) continue;
    const { serial } = swordsman.rules.weapon;
    thinkAsSwordsman(swordsman, quest, swordsman === attacker, swordsman === nearest);
    if (stepAndFall(swordsman)) slay(quest, swordsman);
    swordsman.flash = Math.max(swordsman.flash - STEP_SECONDS / FLASH_SECONDS, 0);
    swingAtHero(quest, swordsman, serial);
  }
}

/** The hero gives way to enemies, and they to him only if he is against a wall. */
function makeRoom({ hero, heroPost, enemies, posts }: Quest): void {
  for (const post of posts) keepOut(hero, post);
  for (const enemy of enemies) {
    if (!isAlive(enemy)) continue;
    keepOut(hero, enemy);
    keepOut(enemy.rules, heroPost);
    for (const post of posts) keepOut(enemy.rules, post);
    for (const other of enemies) {
      if (other !== enemy && isAlive(other)) keepOut(enemy.rules, other, 0.5);
    }
  }
}

/** Keeps the hero's opponents, and what the HUD shows of the fight, up to date. */
function followFight(quest: Quest): void {
  const { opponents, enemies, hero: { target }, status, champion } = quest;
  opponents.splice(
    0,
    Infinity,
    quest.dummy,
    ...enemies.filter(isAlive),
    ...isCoreOpen(quest) ? [quest.base.core] : [],
  );
  const shareOf = (enemy?: Enemy | null): number | null =>
    enemy ? Math.max(enemy.health, 0) / enemy.maxHealth : null;
  const locked = enemies.find((enemy) => enemy === target && enemy !== champion);
  status.lock = target && { position: above(target.position, LOCK_HEIGHT), health: shareOf(locked) };
  status.champion = champion && isHunting(champion) ? shareOf(champion) : null;
  status.lesson = quest.lessons.step(quest);
  const hunter = target ?? nearestHunter(quest);
  quest.gaze = hunter && above(hunter.position, CHEST_HEIGHT);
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
    quest.refuge = createPlacement(hero.position, hero.view.yaw + Math.PI);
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
  stepFallen(quest);
  stepEnemies(quest);
  makeRoom(quest);
  stepRing(quest);

  swingSword(quest);
  for (const robot of robots) swingHammer(quest, robot);
  if (quest.status.outcome === "playing" && quest.status.health > 0) advanceGoal(quest);

  for (const robot of robots) showRobot(robot, quest);
  for (const beacon of quest.beacons) stepBeacon(beacon);
  for (const actor of quest.actors) ageActor(actor);
  followFight(quest);
  updateObjective(quest);
}
