// The top of the tower has no parapet, so a ring of fire keeps the champion's duel on it.
import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import type { CharacterRules } from "../../mod.ts";
import { isOnDeck } from "./base.ts";
import { levelDistance } from "./geometry.ts";
import { isHunting } from "./hunting.ts";
import type { Quest } from "./state.ts";

/** Metres from the core. Whoever is inside keeps a body's width from it. */
export const RING_RADIUS = 4.8;
const INSIDE = RING_RADIUS - 0.4;

const shove: Vec3 = [0, 0, 0];

function keepIn(rules: CharacterRules, { base: { core } }: Quest): void {
  const distance = levelDistance(rules.position, core.position);
  if (distance <= INSIDE) return;
  rules.push(vec3.scale(shove, vec3.subtract(shove, core.position, rules.position), 1 - INSIDE / distance));
}

/** It closes behind the hero, and opens when either of them falls. */
export function stepRing(quest: Quest): void {
  const { champion, hero, base } = quest;
  if (!champion) return;
  keepIn(champion.rules, quest);
  const hasEntered = levelDistance(hero.position, base.core.position) < INSIDE;
  quest.isRingClosed = isHunting(champion) && isOnDeck(base, hero.position) &&
    (quest.isRingClosed || hasEntered);
  if (quest.isRingClosed) keepIn(hero, quest);
}
