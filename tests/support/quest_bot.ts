// A player for the quest. It knows the way only from the HUD's objective and pointer, sees the enemies and the floor
// that are near it, and acts only through Intents.
import type { ReadonlyVec3 } from "gl-matrix";
import { RADIANS, wrapAngle } from "../../src/math/angles.ts";
import { clamp, mix } from "../../src/math/scalars.ts";
import { createHit, probeGround } from "../../src/collision/queries.ts";
import { idleIntent, type Intent, type IntentSource, STEP_SECONDS } from "../../src/character/intent.ts";
import type { Post } from "../../src/game/quest/combat.ts";
import { bearing, heightApart, levelDistance } from "../../src/game/quest/geometry.ts";
import { seededRandom } from "../../src/math/random.ts";
import { type Enemy, isAlive } from "../../src/game/quest/enemy.ts";
import { REACTION_SECONDS, Reflexes } from "./reflexes.ts";
import { IMPACT_SECONDS, type Robot } from "../../src/game/quest/robot.ts";
import type { Quest } from "../../src/game/quest/state.ts";
import { moveAlong } from "../../src/character/view.ts";

/** `careful` guards and dodges, `reckless` only slashes, `brutal` only strikes heavy blows, and `meek` never strikes back. */
export type Temper = "careful" | "reckless" | "brutal" | "meek";

const TURN_DEGREES_PER_STEP = 300 * STEP_SECONDS;
const SLASH_FROM = 2.3;
const FIGHT_WITHIN = 6, STRIKE_WITHIN = 3;
/** Seconds. */
const PATIENCE = 1.5;
/** Seconds after a blow is due for which it is still feared. */
const FOLLOW_THROUGH = 0.2;

const ground = createHit();

class Bot implements IntentSource {
  #intent = idleIntent();
  /** Where it was when it last got anywhere, and the seconds since. */
  #progress = { position: [0, 0, 0], seconds: 0 };
  readonly #reflexes = new Reflexes();
  /** How many seconds before the present blow lands it means to answer. */
  #lead = 0;

  constructor(readonly quest: Quest, readonly temper: Temper, readonly random: () => number) {}

  next(): Intent {
    this.#intent = idleIntent();
    const { outcome, objective, target } = this.quest.status;
    if (outcome !== "playing") return this.#intent;
    const enemy = this.#nearestEnemy();
    const { enemies, hitStop, hero } = this.quest;
    this.#reflexes.watch(enemies.filter(({ mood }) => mood === "chase"), hitStop > 0);
    if (enemy) this.#fight(enemy);
    else if (hero.target) this.#intent.lock = !hero.record.controls.lock.held;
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
    const { position, view, target } = this.quest.hero;
    if (target) return;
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

  #attack(target: Post, button: "attack" | "heavy" = "attack"): void {
    const { position, weapon, controls } = this.quest.hero.record;
    const gap = levelDistance(position, target.position) - target.radius;
    this.#look(target.position);
    if (gap > SLASH_FROM) this.#walk(target.position);
    else this.#intent[button] = !controls[button].held && weapon.queuedSlashes === 0;
  }

  #nearestEnemy(): Enemy | undefined {
    const { enemies, hero, ferry } = this.quest;
    if (!hero.motor.grounded || (ferry && hero.motor.platform === ferry.platform)) return undefined;
    const distance = (enemy: Enemy): number => levelDistance(enemy.position, hero.position);
    const near = enemies
      .filter((enemy) => isAlive(enemy) && enemy.mood === "chase" && distance(enemy) < FIGHT_WITHIN)
      .filter((enemy) => heightApart(enemy.position, hero.position) < 1)
      .filter((enemy) =>
        [0.25, 0.5, 0.75].every((part) =>
          this.#hasFloor(bearing(hero.position, enemy.position), part * distance(enemy))
        )
      )
      .sort((a, b) => distance(a) - distance(b));
    return near.find((enemy) => enemy === hero.target) ?? near[0];
  }

  #fight(enemy: Enemy): void {
    const { hero, robots } = this.quest, { controls } = hero.record;
    if (this.temper === "meek") return this.#walk(enemy.position);
    this.#intent.lock = hero.target !== enemy && !controls.lock.held;
    if (this.temper === "reckless") return this.#attack(enemy);
    if (this.temper === "brutal") return this.#attack(enemy, "heavy");
    if (this.#defend()) return;
    const { isReeling, isGuarding, blow } = this.#reflexes.of(enemy);
    if (robots.includes(enemy as Robot) || (isReeling && hero.blow !== "finisher")) this.#attack(enemy);
    else if (isGuarding && !hero.blow) this.#attack(enemy, "heavy");
    else if (blow) this.#intent.guard = true;
    else if (levelDistance(hero.position, enemy.position) > STRIKE_WITHIN) this.#walk(enemy.position);
  }

  /** Guards a slash and dodges anything else, by the timing that it has learnt, give or take. */
  #defend(): boolean {
    const { enemies, hero, swordsmen } = this.quest;
    for (const enemy of enemies) {
      const { blow, seconds } = this.#reflexes.of(enemy);
      if (!blow || levelDistance(enemy.position, hero.position) > FIGHT_WITHIN) continue;
      const isSword = swordsmen.some((each) => each === enemy);
      const lands = isSword ? enemy.rules.windUp * (blow === "heavy" ? 1.7 : 1) : IMPACT_SECONDS;
      if (seconds > lands + FOLLOW_THROUGH) continue;
      if (seconds <= REACTION_SECONDS) this.#lead = mix(0.02, 0.3, this.random());
      const isDue = seconds >= lands - this.#lead;
      if (isSword && blow !== "heavy" && (!hero.blow || hero.secondsToCut < 0)) this.#intent.guard = isDue;
      else if (isDue && seconds < lands) this.#dodge(enemy);
      return true;
    }
    return false;
  }

  #dodge(threat: Enemy): void {
    const toward = bearing(this.quest.hero.position, threat.position);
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
export function questBot(quest: Quest, temper: Temper = "careful", seed = 1): IntentSource {
  return new Bot(quest, temper, seededRandom(seed));
}
