// What a robot wants to do, as an Intent.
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
import { wayToward } from "./detour.ts";
import { ROBOT_WALK_SPEED } from "./fixtures.ts";
import { bearing, heightApart, levelDistance, turnTo } from "./geometry.ts";
import { isAlive, isSwinging, type Robot } from "./robot.ts";

/** What robots know of their surroundings. */
export interface Arena {
  readonly world: CollisionWorld;
  readonly hero: CharacterRules;
  readonly robots: readonly Robot[];
  /** A platform that would carry them off. */
  readonly offLimits: Platform | null;
  readonly events: QuestEvent[];
}

// Metres, seconds and degrees.
const SIGHT = { range: 9, arc: 100, hearing: 4.5, height: 1.3 };
/** It gives up on a hero who is this far from its post, or this far above or below it. */
const FORGET = { range: 15, height: 2.6 };
const LEASH = 8.5;
const STARTLE_SECONDS = 0.45;
const PATROL = { pause: 1.6, arrived: 0.4, mostSeconds: 8 };
const SWING_RANGE = 1.95;
const SWING_ARC = 25;
const WAITING_RANGE = 3.6;
const REST_SECONDS = 0.9;
/** It aims for this long into a swing. After that the hero can step aside. */
const AIMING_SECONDS = 0.5;
const WALKING_ARC = 50;
/** It looks for the floor this far ahead, and keeps to floors within a step or two of its post's. */
const EDGE_MARGIN = 0.95;
const FLOOR_RANGE = 0.45;

const floor = createHit();
const ahead: Vec3 = [0, 0, 0];

function isHunting(robot: Robot): boolean {
  return isAlive(robot) && robot.mood === "chase";
}

export function nearestHunter(
  { robots, hero }: Pick<Arena, "robots" | "hero">,
  counts: (robot: Robot) => boolean = () => true,
): Robot | null {
  let nearest: Robot | null = null, least = Infinity;
  for (const robot of robots) {
    const distance = levelDistance(robot.position, hero.position);
    if (distance >= least || !isHunting(robot) || !counts(robot)) continue;
    nearest = robot;
    least = distance;
  }
  return nearest;
}

const isRested = (robot: Robot): boolean => robot.rest <= 0;

/** The one robot that may close in and swing. Nobody may while another's swing lasts. */
export function whoseTurn(arena: Arena): Robot | null {
  return arena.robots.some(isSwinging) ? null : nearestHunter(arena, isRested);
}

/** Sets every robot of a site on the hero. */
export function raiseAlarm({ robots, events }: Arena, site: string): void {
  for (const robot of robots) {
    if (robot.site !== site || robot.mood !== "patrol" || !isAlive(robot)) continue;
    robot.mood = "chase";
    robot.pause = STARTLE_SECONDS;
    events.push({ kind: "notice", position: above(robot.position, robot.rules.motor.shape.height) });
  }
}

function isWorthChasing({ beat: [post] }: Robot, hero: CharacterRules): boolean {
  return hero.locomotion.state !== "dead" && levelDistance(post, hero.position) < FORGET.range &&
    heightApart(post, hero.position) < FORGET.height;
}

function notices(robot: Robot, { hero, world }: Arena): boolean {
  const distance = levelDistance(robot.position, hero.position);
  return distance < SIGHT.range && heightApart(robot.position, hero.position) < SIGHT.height &&
    (distance < SIGHT.hearing || Math.abs(turnTo(robot.rules, hero.position)) < SIGHT.arc * RADIANS) &&
    isInSight(world, robot.position, hero.position);
}

function canWalkOn({ rules: { position, yaw }, beat: [post] }: Robot, arena: Arena): boolean {
  const x = position[0] + Math.sin(yaw) * EDGE_MARGIN, z = position[2] + Math.cos(yaw) * EDGE_MARGIN;
  vec3.set(ahead, x, post[1] + FLOOR_RANGE, z);
  if (levelDistance(post, ahead) > Math.max(LEASH, levelDistance(post, position))) return false;
  return probeGround(floor, arena.world, ahead, 2 * FLOOR_RANGE) &&
    (floor.platform === null || floor.platform !== arena.offLimits);
}

function lookAlong({ rules, intent }: Robot, yaw: number): void {
  intent.look[0] = wrapAngle(rules.view.yaw - yaw) / RADIANS;
}

function face(robot: Robot, point: ReadonlyVec3): void {
  lookAlong(robot, bearing(robot.position, point));
}

function walkTo(robot: Robot, point: ReadonlyVec3, speed: number, arena: Arena): void {
  const { rules, intent } = robot;
  const way = wayToward(robot, arena.world, point);
  lookAlong(robot, way);
  const lag = wrapAngle(rules.yaw - way);
  if (Math.abs(lag) > WALKING_ARC * RADIANS || !canWalkOn(robot, arena)) return;
  // It walks the way that its body faces, which is where it has looked for the floor.
  intent.move[0] = -Math.sin(lag) * speed / rules.tuning.runSpeed;
  intent.move[1] = Math.cos(lag) * speed / rules.tuning.runSpeed;
}

function patrol(robot: Robot, arena: Arena): void {
  if (isWorthChasing(robot, arena.hero) && notices(robot, arena)) return raiseAlarm(arena, robot.site);
  if (robot.pause > 0) return;
  const goal = robot.beat[robot.leg];
  robot.legSeconds += STEP_SECONDS;
  if (levelDistance(robot.position, goal) > PATROL.arrived && robot.legSeconds < PATROL.mostSeconds) {
    return walkTo(robot, goal, ROBOT_WALK_SPEED, arena);
  }
  robot.leg = robot.leg ? 0 : 1;
  robot.legSeconds = 0;
  robot.pause = PATROL.pause;
}

function chase(robot: Robot, arena: Arena, hasTurn: boolean): void {
  const { rules, intent, position } = robot;
  const { hero, world } = arena;
  if (!isWorthChasing(robot, hero)) {
    robot.mood = "patrol";
    return;
  }
  face(robot, hero.position);
  if (robot.pause > 0) return;
  const isNear = levelDistance(position, hero.position) <= (hasTurn ? SWING_RANGE : WAITING_RANGE);
  const isLevel = heightApart(position, hero.position) < SIGHT.height;
  if (!isNear || (isLevel && !isInSight(world, position, hero.position))) {
    return walkTo(robot, hero.position, rules.tuning.runSpeed, arena);
  }
  intent.attack = hasTurn && isLevel && Math.abs(turnTo(rules, hero.position)) < SWING_ARC * RADIANS;
}

/** Fills in `robot.intent` for this step. */
export function think(robot: Robot, arena: Arena, hasTurn: boolean): void {
  const { rules, intent } = robot;
  intent.move[0] = intent.move[1] = intent.look[0] = 0;
  intent.attack = false;
  robot.pause -= STEP_SECONDS;
  robot.rest -= STEP_SECONDS;
  if (!rules.isInControl) return;
  if (isSwinging(robot)) {
    if (rules.weapon.seconds < AIMING_SECONDS) face(robot, arena.hero.position);
  } else if (robot.mood === "patrol") patrol(robot, arena);
  else if (robot.mood === "chase") chase(robot, arena, hasTurn);
}

/** Its hammer has landed: it will wait before the next swing, and can be staggered again. */
export function finishSwing(robot: Robot, recoverySeconds: number): void {
  robot.rest = recoverySeconds + REST_SECONDS;
  robot.staggers = 0;
}
