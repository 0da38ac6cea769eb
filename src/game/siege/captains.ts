// The enemy's captains, who are swordsmen as the keep's are. Each keeps behind his company until the hero has cut down
// enough of it, and then comes for him.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import { type CollisionWorld, type Moveset, STEP_SECONDS } from "../../mod.ts";
import { FLASH_SECONDS } from "../quest/actor.ts";
import { isAlive } from "../quest/enemy.ts";
import { levelDistance } from "../quest/geometry.ts";
import { face } from "../quest/hunting.ts";
import type { Fight } from "../quest/state.ts";
import { swingAtHero } from "../quest/swordplay.ts";
import { createSwordsman, type Swordsman } from "../quest/swordsman.ts";
import { thinkAsSwordsman } from "../quest/swordsman_mind.ts";
import type { Battle } from "./battle.ts";
import { type Company, shareLeft } from "./companies.ts";
import { FIELD } from "./field.ts";
import type { Obstacle } from "./soldiers.ts";

export interface Captain extends Swordsman {
  readonly company: Company;
  readonly obstacle: Obstacle;
  /** Soldiers that the hero has still to cut down before he comes out. */
  menToFell: number;
  /** Seconds since he last had anywhere to go. */
  idleSeconds: number;
}

/** By line. The last guards a banner, and fights as the keep's champion does. */
const RANKS = [
  { rank: "soldier", health: 14, menToFell: 20 },
  { rank: "soldier", health: 20, menToFell: 24 },
  { rank: "champion", health: 30, menToFell: 24 },
] as const;
/** With this share of his company left, he comes out of his own accord. */
const DESPERATE = 0.2;
/** Metres behind his company's last rank, and how far from there he lets himself be left. */
const BEHIND = 2.4, SLACK = 1.5;
/** Metres from the hero: within which he defends himself, and within which he comes out. */
const PROVOKED = 3.5, CHASE = 14;
/** After so many seconds at rest he is not stepped, and costs nothing. */
const SETTLED = 1.2;

function postOf({ x, z, order }: Company, { layout }: Battle): Vec3 {
  const behind = layout.depth / 2 + (order === "melee" ? 2 : 1) * BEHIND;
  return [x, 0, Math.min(z + behind, FIELD.wall - 3)];
}

export function createCaptain(
  company: Company,
  battle: Battle,
  { world, moveset, slowness, seed }: {
    world: CollisionWorld;
    moveset: Moveset;
    slowness: number;
    seed: number;
  },
): Captain {
  const position = postOf(company, battle), { rank, health, menToFell } = RANKS[company.line];
  const obstacle = { x: position[0], z: position[2], radius: 0.45 }, site = String(company.first);
  battle.soldiers.obstacles.push(obstacle);
  const posting = {
    rank,
    site,
    position,
    yaw: Math.PI,
    patrolTo: position,
    slowness,
    seed: seed + company.first,
  };
  return {
    ...createSwordsman(world, moveset, posting),
    health,
    maxHealth: health,
    company,
    obstacle,
    menToFell: Math.min(menToFell, Math.ceil(0.7 * company.standing)),
    idleSeconds: 0,
  };
}

/** Whether he has been called out. */
export function isOut({ menToFell, company }: Captain): boolean {
  return menToFell <= 0 || shareLeft(company) <= DESPERATE;
}

/** Whether he would fight a hero who is at `position`. */
export function wouldFight(captain: Captain, position: ReadonlyVec3, isFighting: boolean): boolean {
  const range = isOut(captain) ? CHASE : isFighting ? 2 * PROVOKED : PROVOKED;
  return isAlive(captain) && levelDistance(captain.position, position) < range;
}

function keepPost(captain: Captain, battle: Battle): void {
  const { position, intent, company } = captain;
  const post = postOf(company, battle), metres = levelDistance(position, post);
  const slack = company.order === "melee" ? 3 * SLACK : SLACK;
  const isGoing = metres > (captain.idleSeconds > 2 * STEP_SECONDS ? slack : 0.5);
  face(captain, isGoing ? post : [position[0], 0, FIELD.south]);
  intent.move[1] = isGoing ? Math.min(0.25 * metres, 1) : 0;
  if (isGoing) captain.idleSeconds = 0;
}

/** Runs him for a step. Returns whether he may have moved. */
export function stepCaptain(captain: Captain, isRival: boolean, battle: Battle, fight: Fight): boolean {
  const { rules, intent, obstacle, position } = captain, { serial } = rules.weapon;
  captain.idleSeconds = isRival ? 0 : captain.idleSeconds + STEP_SECONDS;
  captain.mood = isRival ? "chase" : "dormant";
  if (isRival && isAlive(captain)) {
    // The whole field is his post, so no leash holds him.
    vec3.copy(rules.spawn.position, position);
    thinkAsSwordsman(captain, fight, captain.rest <= 0, true);
  } else if (captain.idleSeconds < SETTLED || battle.soldiers.now % 10 === 0) {
    Object.assign(intent, { attack: false, heavy: false, guard: false, dodge: false });
    intent.move[0] = intent.move[1] = intent.look[0] = 0;
    if (isAlive(captain)) keepPost(captain, battle);
    else if (rules.locomotion.seconds < SETTLED) captain.idleSeconds = 0;
  }
  if (captain.idleSeconds >= SETTLED) return false;
  rules.step(intent);
  captain.flash = Math.max(captain.flash - STEP_SECONDS / FLASH_SECONDS, 0);
  swingAtHero(fight, captain, serial);
  obstacle.x = Math.fround(position[0]);
  obstacle.z = isAlive(captain) ? Math.fround(position[2]) : Infinity;
  return true;
}
