// What comes of the blows between the hero and a swordsman.
import type { ReadonlyVec3 } from "gl-matrix";
import { above, HIT_FLASH, type QuestEvent } from "./actor.ts";
import { CHEST_HEIGHT } from "./combat.ts";
import { isAlive } from "./enemy.ts";
import { raiseAlarm } from "./hunting.ts";
import type { Fight } from "./state.ts";
import { MOST_STAGGERS, STYLES, type Swordsman } from "./swordsman.ts";
import { damageOf, report, woundHero } from "./wounds.ts";

/** Seconds for which a hit staggers a swordsman: long enough for the next blow of a chain to land. */
const STAGGER_SECONDS = 0.62;
const TELL_HEIGHT = 1.9;

const STOPPED = { guarded: "clash", parried: "parry", broken: "guardBroken" } as const satisfies Record<
  string,
  QuestEvent["kind"]
>;

/** The hero's blade has met a swordsman at `point`. */
export function cutSwordsman(quest: Fight, swordsman: Swordsman, point: ReadonlyVec3): void {
  const { hero, lessons } = quest, { rules, style } = swordsman;
  const damage = damageOf(hero), isHeavy = hero.blow === "heavy";
  const isFirm = swordsman.staggers >= MOST_STAGGERS ||
    (style.isMaster && rules.blow !== null && rules.secondsToCut > 0);
  const parries = swordsman.guarded >= style.patience;
  const outcome = rules.receive(hero, { parries, stagger: isFirm ? 0 : STAGGER_SECONDS });
  raiseAlarm(quest, swordsman.site);
  if (outcome === "missed") return;
  report(quest, outcome === "hit" ? "hit" : STOPPED[outcome], point);
  if (outcome === "guarded") {
    swordsman.guarded++;
    swordsman.guardedSeconds = 0;
    lessons.hasMetGuard = true;
  } else if (outcome === "parried") swordsman.rest = swordsman.pause = 0;
  else {
    if (outcome === "broken") lessons.learn("heavy");
    swordsman.staggers++;
    swordsman.isWary = style.isMaster && (isHeavy || swordsman.isWary);
    wound(quest, swordsman, outcome === "broken" ? 1 : damage);
  }
}

function wound(quest: Fight, swordsman: Swordsman, damage: number): void {
  swordsman.health -= damage;
  swordsman.flash = HIT_FLASH;
  if (!isAlive(swordsman)) slay(quest, swordsman);
  else if (swordsman.style === STYLES.champion && swordsman.health <= swordsman.maxHealth / 2) {
    swordsman.style = STYLES.enraged;
    report(quest, "rage", above(swordsman.position, CHEST_HEIGHT));
  }
}

export function slay(quest: Fight, swordsman: Swordsman): void {
  swordsman.health = 0;
  swordsman.rules.kill();
  report(quest, "slain", swordsman.position);
}

/** Gives the tell of a blow that a swordsman has just begun, and settles one that meets the hero. */
export function swingAtHero(quest: Fight, { rules, position }: Swordsman, previousSerial: number): void {
  const { hero, lessons } = quest, damage = rules.blow === "heavy" ? 2 : 1;
  if (rules.blow && rules.weapon.serial !== previousSerial) {
    report(quest, rules.blow === "heavy" ? "heavyTell" : "tell", above(position, TELL_HEIGHT));
  }
  const point = quest.status.outcome === "playing" && rules.cuts(quest.heroPost);
  if (!point) return;
  const outcome = hero.receive(rules);
  if (outcome === "missed") return;
  if (outcome !== "hit") report(quest, STOPPED[outcome], point);
  if (outcome === "hit" || outcome === "broken") {
    return woundHero(quest, outcome === "hit" ? damage : 1, point);
  }
  lessons.learn("guard");
  if (outcome === "parried") lessons.learn("parry");
}
