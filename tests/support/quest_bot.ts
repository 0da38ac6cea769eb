// A player for the quest. It reads the game's state, as a person reads the screen, and acts only through Intents.
import type { ReadonlyVec3 } from "gl-matrix";
import { RADIANS, wrapAngle } from "../../src/math/angles.ts";
import { clamp } from "../../src/math/scalars.ts";
import { createHit, probeGround } from "../../src/collision/queries.ts";
import { idleIntent, type Intent, type IntentSource, STEP_SECONDS } from "../../src/character/intent.ts";
import { BASE_SITE, isOnDeck } from "../../src/game/quest/base.ts";
import type { Beacon } from "../../src/game/quest/beacon.ts";
import type { Post } from "../../src/game/quest/combat.ts";
import { bearing, heightApart, levelDistance } from "../../src/game/quest/geometry.ts";
import { IMPACT_SECONDS, isAlive, isSwinging, type Robot } from "../../src/game/quest/robot.ts";
import { followRoute, type Route } from "../../src/game/quest/route.ts";
import { guardsLeft, type Quest } from "../../src/game/quest/state.ts";
import { isTaken } from "../../src/game/quest/territory.ts";
import { moveAlong } from "../../src/character/view.ts";

/** `careful` dodges hammers, `reckless` only slashes, and `meek` never strikes back. */
export type Temper = "careful" | "reckless" | "meek";

const TURN_DEGREES_PER_STEP = 300 * STEP_SECONDS;
const SLASH_FROM = 1.35;
const FIGHT_WITHIN = 6;
/** Seconds before a hammer lands. */
const DODGE_LEAD = 0.25;

const ground = createHit();

/** The same way, from its goal back to where it parts from `next`. */
function wayBack(route: Route, next: Route): Route {
  const fork = route.findLastIndex(({ position }) => followRoute(next, position).astray < 1);
  return route.map(({ position }, index) => ({ position, how: route[index + 1]?.how })).slice(fork, -1)
    .reverse();
}

class Bot implements IntentSource {
  #intent = idleIntent();
  /** The beacon that it is working toward or has just lit. */
  #beacon: Beacon | undefined;

  constructor(readonly quest: Quest, readonly temper: Temper) {
    this.#beacon = quest.beacons[0];
  }

  next(): Intent {
    this.#intent = idleIntent();
    const { status, dummy } = this.quest;
    if (status.outcome !== "playing") return this.#intent;
    const enemy = this.#nearestEnemy();
    if (dummy.blowsLeft > 0) this.#attack(dummy);
    else if (enemy) this.#fight(enemy);
    else this.#advance();
    return this.#intent;
  }

  #hasFloor(yaw: number, distance: number): boolean {
    const [x, y, z] = this.quest.hero.position;
    return probeGround(ground, this.quest.world, [
      x + Math.sin(yaw) * distance,
      y + 1,
      z + Math.cos(yaw) * distance,
    ], 1.6);
  }

  #look(point: ReadonlyVec3): void {
    const { position, view } = this.quest.hero;
    const degrees = wrapAngle(view.yaw - bearing(position, point)) / RADIANS;
    this.#intent.look[0] = clamp(degrees, -TURN_DEGREES_PER_STEP, TURN_DEGREES_PER_STEP);
  }

  #move(yaw: number): void {
    moveAlong(this.#intent.move, this.quest.hero.view, Math.sin(yaw), Math.cos(yaw));
  }

  #walk(point: ReadonlyVec3): void {
    const { position } = this.quest.hero;
    if (levelDistance(position, point) < 0.3) return;
    this.#look(point);
    this.#move(bearing(position, point));
  }

  #attack(target: Post): void {
    const { position, weapon, controls } = this.quest.hero.record;
    const gap = levelDistance(position, target.position) - target.radius;
    this.#look(target.position);
    if (gap > SLASH_FROM) this.#walk(target.position);
    else this.#intent.attack = !controls.attack.held && weapon.queuedSlashes === 0;
  }

  #nearestEnemy(): Robot | undefined {
    const { robots, hero, ferry } = this.quest;
    if (!hero.motor.grounded || (ferry && hero.motor.platform === ferry.platform)) return undefined;
    const distance = (robot: Robot): number => levelDistance(robot.position, hero.position);
    return robots
      .filter((robot) => isAlive(robot) && robot.mood === "chase" && distance(robot) < FIGHT_WITHIN)
      .filter((robot) => heightApart(robot.position, hero.position) < 1)
      .filter((robot) =>
        [0.25, 0.5, 0.75].every((part) =>
          this.#hasFloor(bearing(hero.position, robot.position), part * distance(robot))
        )
      )
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  #fight(enemy: Robot): void {
    const { robots, hero } = this.quest;
    if (this.temper === "meek") return this.#walk(enemy.position);
    const threat = robots.find((robot) =>
      isSwinging(robot) &&
      Math.abs(IMPACT_SECONDS - DODGE_LEAD / 2 - robot.rules.weapon.seconds) < DODGE_LEAD / 2
    );
    if (!threat || this.temper !== "careful") return this.#attack(enemy);
    const toward = bearing(hero.position, threat.position);
    const escape = [1.3, -1.3, Math.PI, 0].map((turn) => toward + turn)
      .find((yaw) => [1.5, 3, 4].every((distance) => this.#hasFloor(yaw, distance)));
    this.#move(escape ?? toward);
    this.#intent.dodge = true;
  }

  #advance(): void {
    const { beacons, base, hero, robots } = this.quest;
    const upcoming = beacons.find(({ territory }) => !isTaken(territory));
    const route = upcoming?.route ?? base.route;
    if (this.#beacon && this.#beacon !== upcoming) {
      if (followRoute(route, hero.position).astray > 1.5) {
        return this.#follow(wayBack(this.#beacon.route, route));
      }
      this.#beacon = upcoming;
    }
    if (isOnDeck(base, hero.position) && base.lift.progress === 1) return this.#attack(base.core);
    if (base.lift.progress > 0) return this.#walk(base.lift.home.position);
    const site = upcoming?.site ?? BASE_SITE;
    const hasArrived = followRoute(route, hero.position).next === route.at(-1);
    if (!hasArrived || guardsLeft(this.quest, site) === 0) return this.#follow(route);
    this.#walk(robots.find((robot) => robot.site === site && isAlive(robot))!.position);
  }

  #follow(route: Route): void {
    const { hero, ferry } = this.quest;
    const { position, how } = followRoute(route, hero.position).next;
    const yaw = bearing(hero.position, position);
    if (how === "ride" && ferry) {
      const fromFerry = levelDistance(ferry.platform.position, position);
      const isAboard = hero.motor.platform === ferry.platform;
      const hasDocked = fromFerry <= Math.min(...ferry.ends.map((end) =>
            levelDistance(end, position)
          )) + 0.05;
      if (isAboard && !hasDocked) return this.#walk(ferry.platform.position);
      if (!this.#hasFloor(yaw, 0.6)) return this.#look(position);
    }
    this.#walk(position);
    this.#intent.jump = how === "jump" && (!hero.motor.grounded || !this.#hasFloor(yaw, 0.2));
  }
}

/** Give each Intent to `stepQuest` before asking for the next. */
export function questBot(quest: Quest, temper: Temper = "careful"): IntentSource {
  return new Bot(quest, temper);
}
