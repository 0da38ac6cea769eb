// How any enemy keeps watch, gets about and waits its turn.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { RADIANS, wrapAngle } from "../../math/angles.ts";
import {
  type CharacterRules,
  type CollisionWorld,
  createHit,
  type Platform,
  probeGround,
  STEP_SECONDS,
} from "../../mod.ts";
import type { Vec3 } from "../../math/vector.ts";
import { above, type QuestEvent } from "./actor.ts";
import { isInSight } from "./combat.ts";
import { nextCorner, wayToward } from "./detour.ts";
import { type Enemy, isAlive, isSwinging } from "./enemy.ts";
import { bearing, heightApart, levelDistance, turnTo } from "./geometry.ts";
import type { Ways } from "./ways.ts";

/** What enemies know of their surroundings. */
export interface Arena {
  readonly world: CollisionWorld;
  readonly hero: CharacterRules;
  readonly enemies: readonly Enemy[];
  /** `null` until they have been fetched. */
  ways: Ways | null;
  /** A platform that would carry them off. */
  readonly offLimits: Platform | null;
  readonly events: QuestEvent[];
}

// Metres, seconds and degrees.
export const SIGHT = { range: 9, arc: 100, hearing: 4.5, height: 1.3 };
/** It gives up on a hero who is this far from its post, or this far above or below it. */
const FORGET = { range: 15, height: 2.6 };
const LEASH = 8.5;
const STARTLE_SECONDS = 0.45;
const PATROL = { pause: 1.6, arrived: 0.4, mostSeconds: 8 };
const WALKING_ARC = 50;
/** It looks for the floor this far ahead, and keeps to floors within a step or two of its post's. */
const EDGE_MARGIN = 0.95;
const FLOOR_RANGE = 0.45;

const floor = createHit();
const ahead: Vec3 = [0, 0, 0];

export function isHunting(enemy: Enemy): boolean {
  return isAlive(enemy) && enemy.mood === "chase";
}

export function nearestHunter(
  { enemies, hero }: Pick<Arena, "enemies" | "hero">,
  counts: (enemy: Enemy) => boolean = () => true,
): Enemy | null {
  let nearest: Enemy | null = null, least = Infinity;
  for (const enemy of enemies) {
    const distance = levelDistance(enemy.position, hero.position);
    if (distance >= least || !isHunting(enemy) || !counts(enemy)) continue;
    nearest = enemy;
    least = distance;
  }
  return nearest;
}

const isRested = (enemy: Enemy): boolean => enemy.rest <= 0;

/** The one enemy that may close in and swing. Nobody may while another's swing lasts. */
export function whoseTurn(arena: Arena): Enemy | null {
  return arena.enemies.some(isSwinging) ? null : nearestHunter(arena, isRested);
}

/** Sets every enemy of a site on the hero. */
export function raiseAlarm({ enemies, events, ways }: Arena, site: string): void {
  for (const enemy of enemies) {
    if (enemy.site !== site || enemy.mood !== "patrol" || !isAlive(enemy)) continue;
    enemy.mood = "chase";
    enemy.guide ??= ways?.createGuide() ?? null;
    enemy.pause = STARTLE_SECONDS;
    events.push({ kind: "notice", position: above(enemy.position, enemy.rules.motor.shape.height) });
  }
}

function isWorthChasing({ beat: [post] }: Enemy, hero: CharacterRules): boolean {
  return hero.locomotion.state !== "dead" && levelDistance(post, hero.position) < FORGET.range &&
    heightApart(post, hero.position) < FORGET.height;
}

function notices(enemy: Enemy, { hero, world }: Arena): boolean {
  const distance = levelDistance(enemy.position, hero.position);
  return distance < SIGHT.range && heightApart(enemy.position, hero.position) < SIGHT.height &&
    (distance < SIGHT.hearing || Math.abs(turnTo(enemy.rules, hero.position)) < SIGHT.arc * RADIANS) &&
    isInSight(world, enemy.position, hero.position);
}

export function canWalkOn({ position, beat: [post] }: Enemy, yaw: number, arena: Arena): boolean {
  const x = position[0] + Math.sin(yaw) * EDGE_MARGIN, z = position[2] + Math.cos(yaw) * EDGE_MARGIN;
  vec3.set(ahead, x, post[1] + FLOOR_RANGE, z);
  if (levelDistance(post, ahead) > Math.max(LEASH, levelDistance(post, position))) return false;
  return probeGround(floor, arena.world, ahead, 2 * FLOOR_RANGE) &&
    (floor.platform === null || floor.platform !== arena.offLimits);
}

function lookAlong({ rules, intent }: Enemy, yaw: number): void {
  intent.look[0] = wrapAngle(rules.view.yaw - yaw) / RADIANS;
}

export function face(enemy: Enemy, point: ReadonlyVec3): void {
  lookAlong(enemy, bearing(enemy.position, point));
}

export function walkTo(enemy: Enemy, point: ReadonlyVec3, speed: number, arena: Arena): void {
  const { rules, intent } = enemy;
  const way = wayToward(enemy, arena.world, nextCorner(enemy, point));
  lookAlong(enemy, way);
  const lag = wrapAngle(rules.yaw - way);
  if (Math.abs(lag) > WALKING_ARC * RADIANS || !canWalkOn(enemy, rules.yaw, arena)) return;
  // It walks the way that its body faces, which is where it has looked for the floor.
  intent.move[0] = -Math.sin(lag) * speed / rules.tuning.runSpeed;
  intent.move[1] = Math.cos(lag) * speed / rules.tuning.runSpeed;
}

function patrol(enemy: Enemy, speed: number, arena: Arena): void {
  if (isWorthChasing(enemy, arena.hero) && notices(enemy, arena)) return raiseAlarm(arena, enemy.site);
  if (enemy.pause > 0) return;
  const goal = enemy.beat[enemy.leg];
  enemy.legSeconds += STEP_SECONDS;
  if (levelDistance(enemy.position, goal) > PATROL.arrived && enemy.legSeconds < PATROL.mostSeconds) {
    return walkTo(enemy, goal, speed, arena);
  }
  enemy.leg = enemy.leg ? 0 : 1;
  enemy.legSeconds = 0;
  enemy.pause = PATROL.pause;
}

/** Clears an enemy's Intent for a step, and walks its beat if it has nobody to fight. Returns whether it has. */
export function keepWatch(enemy: Enemy, walkingSpeed: number, arena: Arena): boolean {
  const { intent, rules } = enemy;
  intent.move[0] = intent.move[1] = intent.look[0] = 0;
  intent.attack =
    intent.heavy =
    intent.guard =
    intent.dodge =
      false;
  enemy.pause -= STEP_SECONDS;
  enemy.rest -= STEP_SECONDS;
  if (!rules.isInControl || isSwinging(enemy)) return isHunting(enemy);
  if (enemy.mood === "chase" && !isWorthChasing(enemy, arena.hero)) enemy.mood = "patrol";
  if (enemy.mood !== "patrol") return isHunting(enemy);
  patrol(enemy, walkingSpeed, arena);
  return false;
}

/** Whether the hero is within `range`, on its floor, with nothing between them. */
export function canReach({ position }: Enemy, range: number, { hero, world }: Arena): boolean {
  return levelDistance(position, hero.position) <= range &&
    heightApart(position, hero.position) < SIGHT.height &&
    isInSight(world, position, hero.position);
}
