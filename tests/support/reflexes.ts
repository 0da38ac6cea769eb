// What a bot sees of its enemies' swords, as late as a player would.
import { STEP_SECONDS } from "../../src/character/intent.ts";
import type { Enemy } from "../../src/game/quest/enemy.ts";

export const REACTION_SECONDS = 0.25;

export interface Glimpse {
  /** The blow that it was winding up or striking, and the seconds since that began, by now. */
  blow: string | null;
  seconds: number;
  isReeling: boolean;
  isGuarding: boolean;
}

export class Reflexes {
  readonly #past: Map<Enemy, Glimpse & { serial: number }>[] = [];

  /** Call it once a step. Nothing moves in a hit stop, and a player's sense of a blow's timing stops with it. */
  watch(enemies: readonly Enemy[], isStill: boolean): void {
    const last = this.#past.at(-1);
    this.#past.push(
      new Map(enemies.map((enemy) => {
        const { blow, isGuarding, locomotion, weapon: { serial } } = enemy.rules, before = last?.get(enemy);
        const seconds = before?.serial === serial
          ? before.seconds + (isStill ? 0 : STEP_SECONDS)
          : REACTION_SECONDS;
        return [enemy, { blow, seconds, isReeling: locomotion.state === "hit", isGuarding, serial }];
      })),
    );
    if (this.#past.length > Math.round(REACTION_SECONDS / STEP_SECONDS) + 1) this.#past.shift();
  }

  of(enemy: Enemy): Glimpse {
    return this.#past[0].get(enemy) ?? { blow: null, seconds: 0, isReeling: false, isGuarding: false };
  }
}
