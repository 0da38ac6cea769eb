// A player for the quest. It knows the way only from the HUD's objective and pointer, sees the robots and the floor
// that are near it, and acts only through Intents.
import type { ReadonlyVec3 } from "gl-matrix";
import { RADIANS, wrapAngle } from "../../src/math/angles.ts";
import { clamp } from "../../src/math/scalars.ts";
import { createHit, probeGround } from "../../src/collision/queries.ts";
import { idleIntent, type Intent, type IntentSource, STEP_SECONDS } from "../../src/character/intent.ts";
import type { Post } from "../../src/game/quest/combat.ts";
import { bearing, heightApart, levelDistance } from "../../src/game/quest/geometry.ts";
import { IMPACT_SECONDS, isAlive, isSwinging, type Robot } from "../../src/game/quest/robot.ts";
import type { Quest } from "../../src/game/quest/state.ts";
import { moveAlong } from "../../src/character/view.ts";

/** `careful` dodges hammers, `reckless` only slashes, and `meek` never strikes back. */
export type Temper = "careful" | "reckless" | "meek";

const TURN_DEGREES_PER_STEP = 300 * STEP_SECONDS;
const SLASH_FROM = 1.35;
const FIGHT_WITHIN = 6, STRIKE_WITHIN = 3;
/** Seconds. */
const PATIENCE = 1.5;
/** Seconds before a hammer lands. */
const DODGE_LEAD = 0.25;

const ground = createHit();

class Bot implements IntentSource {
  #intent = idleIntent();
  /** Where it was when it last got anywhere, and the seconds since. */
  #progress = { position: [0, 0, 0], seconds: 0 };

  constructor(readonly quest: Quest, readonly temper: Temper) {}

  next(): Intent {
    this.#intent = idleIntent();
    const { outcome, objective, target } = this.quest.status;
    if (outcome !== "playing") return this.#intent;
    const enemy = this.#nearestEnemy();
    if (enemy) this.#fight(enemy);
    else if (target) this.#follow(target, objective);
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
    if (levelDistance(position, point) < 0.1) return;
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

  /** Does what the HUD says, toward its pointer. */
  #follow(target: ReadonlyVec3, objective: string): void {
    const { position, motor } = this.quest.hero, yaw = bearing(position, target);
    if (/^(Strike|Smash)/.test(objective) && levelDistance(position, target) < STRIKE_WITHIN) {
      return this.#attack({ position: target, radius: 0.5 });
    }
    if (objective.includes("ferry") && motor.grounded && !this.#hasFloor(yaw, 0.7)) return this.#look(target);
    this.#walk(target);
    const leaps = objective.includes("jump") && (!motor.grounded || !this.#hasFloor(yaw, 0.2));
    this.#intent.jump = leaps || (this.#isStuck() && !objective.includes("lift"));
  }

  /** As anyone would, it tries a jump when it has got nowhere for a while. */
  #isStuck(): boolean {
    const { position } = this.quest.hero;
    if (levelDistance(position, this.#progress.position) > 1) {
      this.#progress = { position: [...position], seconds: 0 };
    }
    return (this.#progress.seconds += STEP_SECONDS) % (2 * PATIENCE) > PATIENCE;
  }
}

/** Give each Intent to `stepQuest` before asking for the next. */
export function questBot(quest: Quest, temper: Temper = "careful"): IntentSource {
  return new Bot(quest, temper);
}
