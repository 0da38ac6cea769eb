// A robot: a character's rules with a heavy tuning, and one slow swing.
import type { ReadonlyVec3 } from "gl-matrix";
import { type CharacterOptions, CharacterRules, type CollisionWorld } from "../../mod.ts";
import type { Placement } from "../../math/placement.ts";
import type { Moveset, RootMotion } from "../../protocol/hero.ts";
import { above, type Actor, createActor, createPart, HIT_FLASH, type QuestEvent } from "./actor.ts";
import { away, type Blade, CHEST_HEIGHT, createBlade, type Swing } from "./combat.ts";
import { createEnemy, type Enemy, isAlive, isSwinging } from "./enemy.ts";
import { RADII, ROBOT_CLIPS, ROBOT_IMPACT } from "./fixtures.ts";

export interface Robot extends Enemy {
  readonly actor: Actor;
  readonly hammer: Blade;
}

export const ROBOT_HEALTH = 5;
/** Seconds from the start of a swing to the hammer's landing. */
export const IMPACT_SECONDS = ROBOT_CLIPS.windUp + ROBOT_IMPACT;
/** Once its hammer has been rising this long, a blow no longer stops it. */
const COMMITTED_SECONDS = 0.4;
/** After this many staggers in a row it stands firm until it has swung, so slashing blindly does not pay. */
const MOST_STAGGERS = 2;
/** Speeds at which it is thrown back, in m/s. */
const STAGGER_SPEED = 3.8;
const WRECK_SPEED = 5;
const HAMMER: Swing = { reach: 1.8, arc: 42 };

const TUNING: CharacterOptions["tuning"] = {
  runSpeed: 2.8,
  startSeconds: 0.25,
  faces: "view",
  turn: { speed: 260, acceleration: 2000, seconds: 0.06 },
  lungeDistance: 0,
};

function inPlace(duration: number): RootMotion {
  return { duration, samples: new Float32Array(6) };
}

const SWING_SECONDS = ROBOT_CLIPS.windUp + ROBOT_CLIPS.strike;
const MOVESET: Moveset = {
  draw: { duration: 0, handover: 0 },
  slashes: [{
    duration: SWING_SECONDS,
    active: [IMPACT_SECONDS - 0.03, IMPACT_SECONDS + 0.03],
    motion: inPlace(SWING_SECONDS),
  }],
  dodge: inPlace(0),
  jumpStart: { duration: 0, takeOff: 0 },
  jumpEnd: { duration: 0, touchDown: 0 },
  hit: { duration: ROBOT_CLIPS.hit },
};

export function createRobot(
  world: CollisionWorld,
  id: string,
  site: string,
  post: Placement,
  patrolTo: ReadonlyVec3,
): Robot {
  const shape = { radius: RADII.robot, height: 1.9 };
  const rules = new CharacterRules(MOVESET, {
    world,
    position: post.position,
    yaw: post.yaw,
    tuning: TUNING,
    shape,
    armed: true,
  });
  const parts = [
    ...["Chassis", "Hull", "Head"].map((name) => createPart(name, "idle")),
    createPart("Saw", "spin"),
  ];
  return {
    ...createEnemy(rules, site, patrolTo, ROBOT_HEALTH),
    actor: createActor(id, "robot", rules, parts),
    hammer: createBlade(rules, HAMMER),
  };
}

function isCommitted(robot: Robot): boolean {
  const { seconds } = robot.rules.weapon;
  return isSwinging(robot) && seconds > COMMITTED_SECONDS && seconds < IMPACT_SECONDS;
}

export function destroyRobot(robot: Robot, events: QuestEvent[]): void {
  robot.health = 0;
  robot.rules.kill();
  events.push({ kind: "destroyed", position: above(robot.position, CHEST_HEIGHT) });
}

/** One blow, from someone who stands at `from`. */
export function damageRobot(robot: Robot, from: ReadonlyVec3, damage: number, events: QuestEvent[]): void {
  robot.health -= damage;
  robot.actor.flash = HIT_FLASH;
  if (!isAlive(robot)) {
    robot.rules.knockBack(away(from, robot.position, WRECK_SPEED));
    destroyRobot(robot, events);
  } else if (robot.staggers < MOST_STAGGERS && !isCommitted(robot)) {
    robot.rules.knockBack(away(from, robot.position, STAGGER_SPEED));
    robot.staggers++;
  }
}
