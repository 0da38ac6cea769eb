// Tells the player what to do next, and where.
import type { ReadonlyVec3 } from "gl-matrix";
import { above } from "./actor.ts";
import { BASE_SITE, isOnDeck } from "./base.ts";
import type { Beacon } from "./beacon.ts";
import { isInSight } from "./combat.ts";
import { heightApart, levelDistance } from "./geometry.ts";
import { guardsLeft, type Quest } from "./state.ts";
import { isAlive } from "./robot.ts";
import { nearestHunter } from "./robot_mind.ts";
import { followRoute, type Route } from "./route.ts";
import { isTaken } from "./territory.ts";

type Advice = readonly [objective: string, target: ReadonlyVec3 | null];

/** Metres. A player who goes this far from the dummy has skipped the lesson. */
const LESSON_RANGE = 13;
/** The objective changes to another beacon once he is on its route, and well off the present one. */
const SWITCH = { within: 2.5, beyond: 6 };
/** He has arrived at a site when he can see its goal from this near, and is on its floor. */
const ARRIVED = { range: 10, height: 1 };
/** With a robot this near and after him, the pointer would only get in the way of the fight. */
const FIGHT_RANGE = 4.5;
/** The pointer floats this far above what it points at. */
const OVER = { floor: 1.2, thing: 2.5, core: 1.8 };
const HINTS: Record<string, string> = { jump: "Run and jump the gap", ride: "Ride the ferry across" };

function chooseBeacon({ beacons, heading, hero }: Quest): Beacon | null {
  const unlit = beacons.filter(({ territory }) => !isTaken(territory));
  const present = heading && unlit.includes(heading) ? heading : unlit[0];
  if (!present) return null;
  const astray = ({ route }: Beacon): number => followRoute(route, hero.position).astray;
  if (astray(present) < SWITCH.beyond) return present;
  return unlit.find((beacon) => astray(beacon) < SWITCH.within) ?? present;
}

/** The way along a route, then its guards, then whatever is left to do at its end. */
function approach(quest: Quest, site: string, route: Route, travelling: string, arrived: Advice): Advice {
  const { position } = quest.hero;
  const goal = route[route.length - 1].position;
  const guards = guardsLeft(quest, site);
  const hunter = nearestHunter(quest, (robot) => robot.site === site);
  const hasArrived = levelDistance(position, goal) < ARRIVED.range &&
    heightApart(position, goal) < ARRIVED.height && isInSight(quest.world, position, goal);
  const { next } = followRoute(route, position);
  if (next.how) return [HINTS[next.how] ?? travelling, above(next.position, OVER.floor)];
  if (hunter || (hasArrived && guards > 0)) {
    // A guard who is after him needs no pointing out.
    const hidden = hunter ? undefined : quest.robots.find((robot) => robot.site === site && isAlive(robot));
    const objective = guards > 1 ? `Destroy the ${guards} guards` : "Destroy the last guard";
    return [objective, hidden ? above(hidden.position, OVER.thing) : null];
  }
  return hasArrived ? arrived : [travelling, above(next.position, OVER.floor)];
}

function advise(quest: Quest): Advice {
  const { status, dummy, heading, base, hero } = quest;
  if (status.outcome !== "playing") {
    return [status.outcome === "won" ? "The keep is yours" : "You have fallen", null];
  }
  if (dummy.blowsLeft > 0) return ["Strike the dummy", above(dummy.position, OVER.thing)];
  if (heading) {
    const ring: Advice = ["Step into the beacon's ring", above(heading.position, OVER.thing)];
    return approach(quest, heading.site, heading.route, `Light the ${heading.site} beacon`, ring);
  }
  if (isOnDeck(base, hero.position)) return ["Smash the core", above(base.core.position, OVER.core)];
  if (base.lift.progress > 0) return ["Ride the lift", null];
  const lift: Advice = ["Ride the lift", above(base.lift.home.position, OVER.floor)];
  return approach(quest, BASE_SITE, base.route, "Shut down the base", lift);
}

export function updateObjective(quest: Quest): void {
  const { dummy, hero, status } = quest;
  if (levelDistance(hero.position, dummy.position) > LESSON_RANGE) dummy.blowsLeft = 0;
  quest.heading = chooseBeacon(quest);
  [status.objective, status.target] = advise(quest);
  const hunter = nearestHunter(quest);
  if (hunter && levelDistance(hunter.position, hero.position) < FIGHT_RANGE) status.target = null;
}
