// What a blow costs, and the hero's fall and return.
import type { ReadonlyVec3 } from "gl-matrix";
import { type CharacterRules, STEP_SECONDS } from "../../mod.ts";
import { above, type QuestEvent } from "./actor.ts";
import { CHEST_HEIGHT } from "./combat.ts";
import { isAlive, recall } from "./enemy.ts";
import type { Fight, Quest } from "./state.ts";
import { STYLES } from "./swordsman.ts";

/** Seconds for which an event holds everything still. */
const STOPS: Partial<Record<QuestEvent["kind"], number>> = {
  hit: 0.06,
  clash: 0.04,
  parry: 0.16,
  guardBroken: 0.12,
  hurt: 0.1,
  slain: 0.12,
  rage: 0.25,
};
/** How long he lies before he is back at a beacon. */
const FALLEN_SECONDS = 2.8;

export function report(quest: Fight, kind: QuestEvent["kind"], position: ReadonlyVec3): void {
  quest.hitStop = Math.max(quest.hitStop, STOPS[kind] ?? 0);
  quest.events.push({ kind, position: [position[0], position[1], position[2]] });
}

/** Of the blow that the hero is striking. */
export function damageOf({ blow }: CharacterRules): number {
  return blow === "slash" ? 1 : 2;
}

export function woundHero(quest: Fight, damage: number, point: ReadonlyVec3): void {
  const { hero, status } = quest;
  report(quest, "hurt", point);
  status.health = Math.max(status.health - damage, 0);
  if (status.health > 0) return;
  hero.kill();
  if (!quest.refuge) status.outcome = "dead";
  report(quest, "death", above(hero.position, CHEST_HEIGHT));
}

/** Brings a fallen hero back to the last beacon that he lit. The slain stay so, and the rest are whole again. */
export function stepFallen(quest: Quest): void {
  const { hero, refuge, status, champion } = quest;
  if (!refuge || status.health > 0 || hero.locomotion.seconds + STEP_SECONDS < FALLEN_SECONDS) return;
  hero.respawn();
  hero.teleport(refuge.position, refuge.yaw);
  status.health = status.maxHealth;
  for (const enemy of quest.enemies) if (isAlive(enemy)) recall(enemy);
  if (champion && isAlive(champion)) champion.style = STYLES.champion;
  report(quest, "beacon", above(hero.position, CHEST_HEIGHT));
}
