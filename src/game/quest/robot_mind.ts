// What a robot wants to do, as an Intent.
import { RADIANS } from "../../math/angles.ts";
import { isSwinging } from "./enemy.ts";
import { ROBOT_WALK_SPEED } from "./fixtures.ts";
import { turnTo } from "./geometry.ts";
import { type Arena, canReach, face, keepWatch, walkTo } from "./hunting.ts";
import type { Robot } from "./robot.ts";

// Metres, seconds and degrees.
const SWING_RANGE = 1.95;
const SWING_ARC = 25;
const WAITING_RANGE = 3.6;
const REST_SECONDS = 0.9;
/** It aims for this long into a swing. After that the hero can step aside. */
const AIMING_SECONDS = 0.5;

/** Fills in `robot.intent` for this step. */
export function thinkAsRobot(robot: Robot, arena: Arena, hasTurn: boolean): void {
  const { rules, intent } = robot, { position: hero } = arena.hero;
  if (!keepWatch(robot, ROBOT_WALK_SPEED, arena) || !rules.isInControl) return;
  if (!isSwinging(robot) || rules.weapon.seconds < AIMING_SECONDS) face(robot, hero);
  if (isSwinging(robot) || robot.pause > 0) return;
  if (canReach(robot, hasTurn ? SWING_RANGE : WAITING_RANGE, arena)) {
    intent.attack = hasTurn && Math.abs(turnTo(rules, hero)) < SWING_ARC * RADIANS;
  } else walkTo(robot, hero, rules.tuning.runSpeed, arena);
}

/** Its hammer has landed: it will wait before the next swing, and can be staggered again. */
export function finishSwing(robot: Robot, recoverySeconds: number): void {
  robot.rest = recoverySeconds + REST_SECONDS;
  robot.staggers = 0;
}
