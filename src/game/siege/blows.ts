// The blows that the hero gives, and those that soldiers give him. They are settled as the keep's are.
import { above } from "../quest/actor.ts";
import { CHEST_HEIGHT } from "../quest/combat.ts";
import { isAlive } from "../quest/enemy.ts";
import { bearing } from "../quest/geometry.ts";
import { cutSwordsman } from "../quest/swordplay.ts";
import { damageOf, report, woundHero } from "../quest/wounds.ts";
import type { Captain } from "./captains.ts";
import { rout } from "./companies.ts";
import { MOVE } from "./soldiers.ts";
import { captainOf, type Siege } from "./state.ts";

/** Health that the hero wins back with a captain's fall. */
const SPOILS = 5;

/** A soldier has no rules of his own, so a stand-in is put where he is to give his blow. */
export function hewAtHero(siege: Siege, soldier: number): void {
  const { hero, standIn, battle: { soldiers } } = siege,
    position = [soldiers.x(soldier), 0, soldiers.z(soldier)];
  standIn.teleport(position, bearing(position, hero.position));
  const point = [(position[0] + hero.position[0]) / 2, CHEST_HEIGHT, (position[2] + hero.position[2]) / 2];
  const outcome = hero.receive(standIn);
  if (outcome === "hit") woundHero(siege, 1, above(hero.position, CHEST_HEIGHT));
  else if (outcome !== "missed") report(siege, outcome === "parried" ? "parry" : "clash", point);
  if (outcome !== "parried") return;
  soldiers.begin(soldier, MOVE.flinch);
  soldiers.health[soldier] = 1;
}

/** His company breaks as he falls. */
function cutCaptain(siege: Siege, captain: Captain): void {
  const { status, battle, hero } = siege,
    { company } = captain,
    point = isAlive(captain) && hero.cuts(captain);
  if (point) cutSwordsman(siege, captain, point);
  if (!point || isAlive(captain)) return;
  company.isLed = false;
  rout(company, battle.soldiers);
  status.health = Math.min(status.health + SPOILS, status.maxHealth);
  report(siege, "beacon", above(captain.position, CHEST_HEIGHT));
}

export function swingSword(siege: Siege): void {
  const { hero, battle, captains, press: { footmen } } = siege;
  if (!hero.isBladeActive) return;
  for (let index = footmen.length - 1; index >= 0; index--) {
    const point = hero.cuts(footmen[index]), { soldier } = footmen[index];
    if (!point) continue;
    const isGuarded = hero.blow === "slash" && battle.guardsHero(soldier);
    report(siege, isGuarded ? "clash" : "hit", point);
    if (isGuarded || !battle.wound(soldier, damageOf(hero))) continue;
    footmen.splice(index, 1);
    const captain = captainOf(siege, siege.wing);
    if (captain) captain.menToFell--;
  }
  for (const captain of captains) cutCaptain(siege, captain);
}
