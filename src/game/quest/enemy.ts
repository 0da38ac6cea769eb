// What robots and swordsmen have in common.
import type { ReadonlyVec3 } from "gl-matrix";
import { type CharacterRules, idleIntent, type Intent } from "../../mod.ts";
import type { Post } from "./combat.ts";
import type { Guide } from "./ways.ts";

export interface Enemy extends Post {
  /** The place that it guards. */
  readonly site: string;
  readonly rules: CharacterRules;
  readonly intent: Intent;
  /** The two ends of its patrol. It never strays far from the first. */
  readonly beat: readonly [ReadonlyVec3, ReadonlyVec3];
  readonly maxHealth: number;
  health: number;
  mood: "dormant" | "patrol" | "chase";
  /** Seconds for which it will stand still: at the end of its beat, or on seeing the hero. */
  pause: number;
  /** Which end of its beat it is making for, and for how many seconds it has been. */
  leg: 0 | 1;
  legSeconds: number;
  /** Seconds until it may swing again. */
  rest: number;
  /** Times that it has been staggered since its last swing. */
  staggers: number;
  /** The way that it last turned to get round something: 1 is left. */
  side: 1 | -1;
  /** It has one from the first time that it leaves its beat. */
  guide: Guide | null;
  /** The corner that it is making for, if the way is not straight, and the seconds until it looks again. */
  corner: ReadonlyVec3 | null;
  cornerSeconds: number;
}

export function createEnemy(
  rules: CharacterRules,
  site: string,
  patrolTo: ReadonlyVec3,
  health: number,
): Enemy {
  const { radius, height } = rules.motor.shape;
  return {
    site,
    rules,
    position: rules.position,
    radius,
    height,
    intent: idleIntent(),
    beat: [rules.spawn.position, patrolTo],
    maxHealth: health,
    health,
    mood: "patrol",
    pause: 0,
    leg: 1,
    legSeconds: 0,
    rest: 0,
    staggers: 0,
    side: 1,
    guide: null,
    corner: null,
    cornerSeconds: 0,
  };
}

export function isAlive(enemy: Enemy): boolean {
  return enemy.health > 0;
}

export function isSwinging({ rules }: Enemy): boolean {
  return rules.weapon.state === "slashing";
}

/** Puts a living enemy back at its post, whole. */
export function recall(enemy: Enemy): void {
  enemy.rules.respawn();
  enemy.health = enemy.maxHealth;
  enemy.staggers = 0;
  if (enemy.mood === "chase") enemy.mood = "patrol";
}
