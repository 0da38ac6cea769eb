// Tells the player what to do next, and where.
import type { ReadonlyVec3 } from "gl-matrix";
import { best, times } from "../../math/expressions.ts";
import { above } from "../quest/actor.ts";
import { levelDistance } from "../quest/geometry.ts";
import { isOut } from "./captains.ts";
import type { Company } from "./companies.ts";
import { WINGS } from "./field.ts";
import { DUTY, OURS, THEIRS } from "./soldiers.ts";
import { BANNER_RING, captainOf, type Siege } from "./state.ts";

const WING_NAMES = ["left", "middle", "right"];
/** Seconds for which the whole task is on show, and after which the pointer is, once the opening view is over. */
const BRIEFING = 8, POINTER_SECONDS = 5.5;
/** The pointer keeps to a wing until another's goal is this many metres nearer. */
const LOYALTY = 22;
/** With an enemy this near, the pointer would only get in the way of the fight. */
const FIGHT_RANGE = 4;
const OVER_HEAD = 2.5;

function goalOf(siege: Siege, wing: number): ReadonlyVec3 | null {
  const banner = siege.banners[wing];
  return captainOf(siege, wing)?.position ?? (banner.progress < 1 ? banner.position : null);
}

function chooseWing(siege: Siege): number {
  return siege.rival?.company.wing ?? best(times(WINGS, (wing) => wing), (wing) => {
    const goal = goalOf(siege, wing);
    return goal ? (wing === siege.wing ? LOYALTY : 0) - levelDistance(goal, siege.hero.position) : -Infinity;
  }) ?? siege.wing;
}

function nearestOf(
  { first, end }: Company,
  { battle: { soldiers }, hero: { position } }: Siege,
): ReadonlyVec3 {
  let nearest = first, least = Infinity;
  for (let soldier = first; soldier < end; soldier++) {
    const x = soldiers.x(soldier) - position[0], z = soldiers.z(soldier) - position[2];
    if (soldiers.duties[soldier] <= DUTY.fight && x * x + z * z < least) {
      [nearest, least] = [soldier, x * x + z * z];
    }
  }
  return [soldiers.x(nearest), 0, soldiers.z(nearest)];
}

function advise(siege: Siege): [objective: string, goal?: ReadonlyVec3] {
  const { status, wing, hero, rival } = siege, captain = captainOf(siege, wing), banner = siege.banners[wing];
  if (status.outcome === "won") return ["The field is yours"];
  if (status.outcome === "dead") return [status.health > 0 ? "Your army is broken" : "You have fallen"];
  if (status.seconds < BRIEFING) {
    return [
      "Kill the captains, take the banners",
      status.seconds > POINTER_SECONDS ? captain?.position : undefined,
    ];
  }
  if (rival || (captain && isOut(captain))) return ["Kill the captain", (rival ?? captain)!.position];
  if (captain) {
    return [`Fell ${captain.menToFell} to draw out the captain`, nearestOf(captain.company, siege)];
  }
  const isThere = levelDistance(hero.position, banner.position) < BANNER_RING;
  return isThere ? ["Hold the banner"] : [`Take the ${WING_NAMES[wing]} banner`, banner.position];
}

export function updateObjective(siege: Siege): void {
  const { status, battle, hero, rival } = siege;
  siege.wing = chooseWing(siege);
  const [objective, goal] = advise(siege), { progress } = siege.banners[siege.wing];
  status.objective = objective;
  status.distance = goal ? levelDistance(hero.position, goal) : 0;
  status.target = goal && status.distance > FIGHT_RANGE ? above(goal, OVER_HEAD) : null;
  status.standing[OURS] = battle.standing(OURS);
  status.standing[THEIRS] = battle.standing(THEIRS);
  if (rival) status.gauge = { label: "Captain", share: Math.max(rival.health, 0) / rival.maxHealth };
  else status.gauge = progress > 0 && progress < 1 ? { label: "Banner", share: progress } : null;
}
