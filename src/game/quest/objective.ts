// Tells the player what to do next, and where.
import type { ReadonlyVec3 } from "gl-matrix";
import { above } from "./actor.ts";
import { BASE_SITE, isOnDeck } from "./base.ts";
import { isInSight } from "./combat.ts";
import { heightApart, levelDistance } from "./geometry.ts";
import { Pointer } from "./pointer.ts";
import { isAlive } from "./enemy.ts";
import { nearestHunter } from "./hunting.ts";
import { guardsLeft, type Quest } from "./state.ts";
import type { Crossing } from "./ways.ts";

/** `goal` is on the floor, and the pointer floats `over` it by so many metres once nothing is in the way. */
type Advice = readonly [objective: string, goal?: ReadonlyVec3, over?: number];

/** Metres. A player who goes this far from the dummy has skipped the lesson. */
const LESSON_RANGE = 13;
/** He has arrived at a site when he can see its goal from this near, and is on its floor. */
const ARRIVED = { range: 10, height: 1 };
/** With an enemy this near and after him, the pointer would only get in the way of the fight. */
const FIGHT_RANGE = 4.5;
const OVER = { floor: 1.2, thing: 2.5, core: 1.8 };
/** A corner this many metres from a goal is the goal. */
const AT_GOAL = 1;
const HINTS: Record<Crossing, string> = {
  jump: "Run and jump the gap",
  ferry: "Ride the ferry across",
  lift: "Ride the lift",
};

/** The way to a site, then its guards, then whatever is left to do there. */
function approach(quest: Quest, site: string, travelling: string, arrived: Required<Advice>): Advice {
  const { position } = quest.hero, [, goal, over] = arrived;
  const guards = guardsLeft(quest, site);
  const hunter = nearestHunter(quest, (enemy) => enemy.site === site);
  const hasArrived = levelDistance(position, goal) < ARRIVED.range &&
    heightApart(position, goal) < ARRIVED.height && isInSight(quest.world, position, goal);
  if (!hunter && !(hasArrived && guards > 0)) return hasArrived ? arrived : [travelling, goal, over];
  const guard = hunter ?? quest.enemies.find((enemy) => enemy.site === site && isAlive(enemy))!;
  return [guards > 1 ? `Destroy the ${guards} guards` : "Destroy the last guard", guard.position, OVER.thing];
}

function advise(quest: Quest): Advice {
  const { status, dummy, heading: { beacon }, base, hero, champion } = quest;
  if (status.outcome !== "playing") {
    return [status.outcome === "won" ? "The keep is yours" : "You have fallen"];
  }
  if (status.health === 0) return ["You have fallen. The last beacon calls you back"];
  if (status.seconds === 0) {
    return [`Light the ${status.beaconCount} beacons, then shut down the base`, dummy.position, OVER.thing];
  }
  if (dummy.blowsLeft > 0) return ["Strike the dummy", dummy.position, OVER.thing];
  if (beacon) {
    const { site, position } = beacon;
    return approach(quest, site, `Light the ${site} beacon`, [
      "Step into the beacon's ring",
      position,
      OVER.thing,
    ]);
  }
  if (isOnDeck(base, hero.position) && champion && isAlive(champion)) {
    return ["Defeat the champion", champion.position, OVER.thing];
  }
  if (isOnDeck(base, hero.position)) return ["Smash the core", base.core.position, OVER.core];
  if (base.lift.progress > 0) return [HINTS.lift];
  return approach(quest, BASE_SITE, "Shut down the base", [HINTS.lift, base.lift.home.position, OVER.floor]);
}

export function updateObjective(quest: Quest): void {
  const { dummy, hero, status, ways, world } = quest;
  if (levelDistance(hero.position, dummy.position) > LESSON_RANGE) dummy.blowsLeft = 0;
  quest.heading.step(hero.position, ways);
  const [objective, goal, over = OVER.floor] = advise(quest);
  const hunter = nearestHunter(quest);
  status.objective = objective;
  status.target = null;
  if (!goal || (hunter && levelDistance(hunter.position, hero.position) < FIGHT_RANGE)) return;

  const lead = ways && (quest.pointer ??= new Pointer(ways.createGuide())).lead(hero, goal);
  status.distance = lead?.distance ?? levelDistance(hero.position, goal);
  // Until the ways have come, only what can be seen is pointed at.
  if (!lead) status.target = isInSight(world, hero.position, goal) ? above(goal, over) : null;
  else if (levelDistance(lead.position, goal) < AT_GOAL) status.target = above(goal, over);
  else status.target = above(lead.position, OVER.floor);
  if (lead?.crossing) status.objective = HINTS[lead.crossing];
}
