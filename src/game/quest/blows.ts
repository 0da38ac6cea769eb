// What happens when the hero's sword, or a robot's hammer, lands.
import { toWorld } from "../../math/placement.ts";
import { STEP_SECONDS } from "../../mod.ts";
import { above, HIT_FLASH, play } from "./actor.ts";
import { shutDown } from "./base.ts";
import { away, CHEST_HEIGHT, contactPoint, type Post, strikes } from "./combat.ts";
import { ROBOT_CLIPS, ROBOT_IMPACT } from "./fixtures.ts";
import { isAlive, isSwinging } from "./enemy.ts";
import { raiseAlarm } from "./hunting.ts";
import { isCoreOpen, type Quest } from "./state.ts";
import { damageRobot, IMPACT_SECONDS, type Robot } from "./robot.ts";
import { finishSwing } from "./robot_mind.ts";
import { cutSwordsman } from "./swordplay.ts";
import { damageOf, report, woundHero } from "./wounds.ts";

/** Seconds for which a wreck holds everything still. */
const WRECK_STOP = 0.12;
const HAMMER_DAMAGE = 2;
/** How fast a hammer throws the hero back, in m/s. */
const HURT_SPEED = 5;
/** Where the hammer meets the floor, in its robot's space. */
const HAMMER_FALL = [0, 0, 1.45] as const;

function cuts(quest: Quest, target: Post): boolean {
  const point = quest.hero.cuts(target);
  if (point) report(quest, "hit", point);
  return point !== null;
}

function cutCore(quest: Quest): void {
  const { base, status, events } = quest;
  base.actor.flash = HIT_FLASH / 2;
  if (--base.coreHealth > 0) return;
  shutDown(base);
  status.outcome = "won";
  quest.hitStop = WRECK_STOP;
  const position = above(base.core.position, CHEST_HEIGHT);
  events.push({ kind: "destroyed", position }, { kind: "victory", position });
}

export function swingSword(quest: Quest): void {
  const { hero, dummy, base, events } = quest;
  if (cuts(quest, dummy)) {
    dummy.blowsLeft--;
    dummy.actor.flash = HIT_FLASH;
    play(dummy.actor.parts[0], "wobble", false);
  }
  for (const robot of quest.robots) {
    if (!isAlive(robot) || !cuts(quest, robot)) continue;
    damageRobot(robot, hero.position, damageOf(hero), events);
    raiseAlarm(quest, robot.site);
    if (!isAlive(robot)) quest.hitStop = WRECK_STOP;
  }
  for (const swordsman of quest.swordsmen) {
    const point = isAlive(swordsman) && hero.cuts(swordsman);
    if (point) cutSwordsman(quest, swordsman, point);
  }
  if (isCoreOpen(quest) && cuts(quest, base.core)) cutCore(quest);
}

function hurtHero(quest: Quest, robot: Robot): void {
  if (!quest.hero.knockBack(away(robot.position, quest.hero.position, HURT_SPEED))) return;
  woundHero(quest, HAMMER_DAMAGE, contactPoint(robot.position, quest.heroPost));
}

export function swingHammer(quest: Quest, robot: Robot): void {
  if (!isSwinging(robot)) return;
  const { rules, actor } = robot;
  const { seconds } = rules.weapon;
  const justPassed = (time: number): boolean => seconds > time && seconds - STEP_SECONDS <= time;
  if (justPassed(0)) quest.events.push({ kind: "windUp", position: above(robot.position, CHEST_HEIGHT) });
  if (justPassed(IMPACT_SECONDS)) {
    const source = { actor, part: "Hammer", point: "face" };
    quest.events.push({ kind: "slam", position: toWorld([0, 0, 0], rules, HAMMER_FALL), source });
    finishSwing(robot, ROBOT_CLIPS.strike - ROBOT_IMPACT);
  }
  if (quest.status.outcome === "playing" && strikes(robot.hammer, quest.heroPost, quest.world)) {
    hurtHero(quest, robot);
  }
}
