// What a swordsman wants to do, as an Intent: circle behind his guard, and come in when it is his turn.
import { mix } from "../../math/scalars.ts";
import { STEP_SECONDS } from "../../mod.ts";
import { isSwinging } from "./enemy.ts";
import { bearing, levelDistance } from "./geometry.ts";
import { type Arena, canReach, canWalkOn, face, keepWatch, walkTo } from "./hunting.ts";
import { MOST_STAGGERS, type Swordsman } from "./swordsman.ts";

/** Metres: he fights within the first, strikes from the second, and circles at the third, or waits at the fourth. */
const RANGE = { duel: 4.6, strike: 2.7, circle: 2.3, wait: 3.7 };
const WALKING_SPEED = 1.3;
/** How hard he pushes the stick to circle, and the least and most seconds that he keeps to one way. */
const CIRCLING = { push: 0.7, seconds: [0.8, 2.2] } as const;
/** Seconds without a blow on his guard after which he stops counting them. */
const FORGIVING_SECONDS = 1.5;
/** He dodges a heavy blow this many seconds before it cuts. */
const DODGE_LEAD = 0.22;

/** Fills in `swordsman.intent` for this step. `isNearest`: no other enemy is closer to the hero. */
export function thinkAsSwordsman(
  swordsman: Swordsman,
  arena: Arena,
  hasTurn: boolean,
  isNearest: boolean,
): void {
  const { rules, intent, style } = swordsman, { hero } = arena;
  rules.windUp = style.windUp * swordsman.slowness;
  if ((swordsman.guardedSeconds += STEP_SECONDS) > FORGIVING_SECONDS) swordsman.guarded = 0;
  if (!keepWatch(swordsman, WALKING_SPEED, arena)) return;
  face(swordsman, hero.position);
  if (isSwinging(swordsman)) return pressOn(swordsman);
  swordsman.plan = [];
  if (!rules.isInControl) return;
  if (!canReach(swordsman, RANGE.duel, arena)) {
    if (swordsman.pause <= 0) walkTo(swordsman, hero.position, rules.tuning.runSpeed, arena);
    return;
  }
  const isThreatened = hero.blow === "heavy" && hero.secondsToCut > 0;
  if (isThreatened && swordsman.isWary) return sidestep(swordsman, hero.secondsToCut);
  const isCornered = swordsman.staggers >= MOST_STAGGERS;
  const wantsToStrike = (hasTurn && swordsman.pause <= 0) || (isCornered && !arena.enemies.some(isSwinging));
  if (wantsToStrike && canReach(swordsman, RANGE.strike, arena)) return beginRun(swordsman);
  intent.guard = !wantsToStrike;
  circle(swordsman, wantsToStrike ? 0 : isNearest ? RANGE.circle : RANGE.wait, arena);
}

function beginRun(swordsman: Swordsman): void {
  const { style: { patterns }, random } = swordsman;
  const [first, ...rest] = patterns[Math.floor(random() * patterns.length)];
  swordsman.intent[first] = true;
  swordsman.plan = rest;
  swordsman.guarded = 0;
}

/** He asks for each blow of a run as the one before it cuts. */
function pressOn(swordsman: Swordsman): void {
  const { rules, style: { rest }, plan } = swordsman;
  if (rules.secondsToCut > 0 || swordsman.pressedIn === rules.weapon.serial) return;
  swordsman.pressedIn = rules.weapon.serial;
  swordsman.staggers = 0;
  swordsman.rest = rules.slash!.duration - rules.weapon.seconds + mix(rest[0], rest[1], swordsman.random());
  const next = plan.shift();
  if (next) swordsman.intent[next] = true;
}

function sidestep(swordsman: Swordsman, secondsToCut: number): void {
  swordsman.intent.guard = true;
  if (secondsToCut > DODGE_LEAD) return;
  swordsman.intent.dodge = true;
  swordsman.intent.move[0] = swordsman.circling || 1;
  swordsman.isWary = false;
  swordsman.rest = 0;
}

function circle(swordsman: Swordsman, range: number, arena: Arena): void {
  const { intent: { move }, position, random } = swordsman, hero = arena.hero.position;
  if ((swordsman.circlingSeconds -= STEP_SECONDS) <= 0) {
    swordsman.circling = ([-1, -1, 0, 1, 1] as const)[Math.floor(5 * random())];
    swordsman.circlingSeconds = mix(...CIRCLING.seconds, random());
  }
  const toward = bearing(position, hero), beyond = levelDistance(position, hero) - range;
  if (!canWalkOn(swordsman, toward - swordsman.circling * Math.PI / 2, arena)) swordsman.circling = 0;
  move[0] = range > 0 ? swordsman.circling * CIRCLING.push : 0;
  // He gives ground slowly, or he could never be caught.
  if (canWalkOn(swordsman, beyond > 0 ? toward : toward + Math.PI, arena)) {
    move[1] = Math.max(Math.min(beyond, 1), -0.4);
  }
}
