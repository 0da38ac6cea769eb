// What happens when the hero's sword, or a robot's hammer, lands.
import { toWorld } from "../../math/placement.ts";
import { STEP_SECONDS } from "../../mod.ts";
import { above, HIT_FLASH, play } from "./actor.ts";
import { shutDown } from "./base.ts";
import { away, CHEST_HEIGHT, contactPoint, type Post, strikes } from "./combat.ts";
import { ROBOT_CLIPS, ROBOT_IMPACT } from "./fixtures.ts";
import type { Quest } from "./state.ts";
import { damageRobot, IMPACT_SECONDS, isAlive, isSwinging, type Robot } from "./robot.ts";
import { finishSwing, raiseAlarm } from "./robot_mind.ts";

/** Seconds for which a blow holds everything still. */
const STOP = { hit: 0.06, kill: 0.12, hurt: 0.1 };
/** How fast a hammer throws the hero back, in m/s. */
const HURT_SPEED = 5;
/** Where the hammer meets the floor, in its robot's space. */
const HAMMER_FALL = [0, 0, 1.45] as const;

function cuts(quest: Quest, target: Post): boolean {
  if (!strikes(quest.sword, target, quest.world)) return false;
  quest.hitStop = Math.max(quest.hitStop, STOP.hit);
  quest.events.push({ kind: "hit", position: contactPoint(quest.hero.position, target) });
  return true;
}

function cutCore(quest: Quest): void {
  const { base, status, events } = quest;
  base.actor.flash = HIT_FLASH / 2;
  if (--base.coreHealth > 0) return;
  shutDown(base);
  status.outcome = "won";
  quest.hitStop = STOP.kill;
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
    damageRobot(robot, hero.position, events);
    raiseAlarm(quest, robot.site);
    if (!isAlive(robot)) quest.hitStop = STOP.kill;
  }
  if (base.open && base.coreHealth > 0 && cuts(quest, base.core)) cutCore(quest);
}

function hurtHero(quest: Quest, robot: Robot): void {
  const { hero, status, events } = quest;
  if (!hero.knockBack(away(robot.position, hero.position, HURT_SPEED))) return;
  quest.hitStop = STOP.hurt;
  events.push({ kind: "hurt", position: contactPoint(robot.position, quest.heroPost) });
  if (--status.health > 0) return;
  hero.kill();
  status.outcome = "dead";
  events.push({ kind: "death", position: above(hero.position, CHEST_HEIGHT) });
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
