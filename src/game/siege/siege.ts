// The siege's rules, a step at a time. They need no model, worker or page.
import { best, times } from "../../math/expressions.ts";
import { clamp } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import { CharacterRules, type CollisionWorld, type Intent, type Moveset, STEP_SECONDS } from "../../mod.ts";
import { above } from "../quest/actor.ts";
import { CHEST_HEIGHT } from "../quest/combat.ts";
import { keepOut } from "../quest/crowding.ts";
import { levelDistance } from "../quest/geometry.ts";
import { isAlive } from "../quest/enemy.ts";
import { Lessons } from "../quest/lessons.ts";
import { EASY, NORMAL } from "../quest/quest.ts";
import { LOCK_HEIGHT } from "../quest/step.ts";
import { Battle } from "./battle.ts";
import { hewAtHero, swingSword } from "./blows.ts";
import { createCaptain, isOut, stepCaptain, wouldFight } from "./captains.ts";
import { rout } from "./companies.ts";
import { BANNER_Z, FIELD, WINGS, wingX } from "./field.ts";
import { updateObjective } from "./objective.ts";
import { Press } from "./press.ts";
import { HERO, OURS, STEPS_A_TICK, THEIRS } from "./soldiers.ts";
import { BANNER_RING, captainOf, type Siege } from "./state.ts";

/** The hero has this many times the health that he has in the keep. */
const HARDIER = 1.5;
const BANNER_SECONDS = 10;
const POLE_RADIUS = 0.35;
/** With this share of his army left, the hero has lost. */
const BEATEN = 0.1;
/** Metres: within which soldiers leave the hero and a captain to it, and the room that they give beyond the two. */
const DUEL = { range: 7, room: 2.6 };

export interface SiegeOptions {
  /** Soldiers on each side. */
  size: number;
  /** The captains'. */
  moveset: Moveset;
  world: CollisionWorld;
  isEasy?: boolean;
  seed?: number;
}

/** Forms up the armies, and puts the hero ahead of his own, in the lane beside its left wing. */
export function createSiege(
  hero: CharacterRules,
  { size, moveset, world, isEasy = false, seed = 1 }: SiegeOptions,
): Siege {
  const battle = new Battle(size, seed), { layout, companies, soldiers } = battle;
  const banners = times(
    WINGS,
    (wing) => ({ position: [wingX(layout, wing), 0, BANNER_Z] as Vec3, progress: 0 }),
  );
  soldiers.obstacles.push(...banners.map(({ position: [x, , z] }) => ({ x, z, radius: POLE_RADIUS })));
  hero.teleport([layout.wingPitch / 2, 0, layout.fronts[OURS] + 1], 0);
  const { health, slowness } = isEasy ? EASY : NORMAL, { radius, height } = hero.motor.shape;
  const heroPost = { position: hero.position, radius, height };
  const captains = companies.filter(({ isLed }) => isLed)
    .map((company) => createCaptain(company, battle, { world, moveset, slowness, seed }));
  for (const { rules } of captains) rules.opponents = [heroPost];
  const siege: Siege = {
    world,
    hero,
    heroPost,
    enemies: captains,
    swordsmen: captains,
    ways: null,
    offLimits: null,
    refuge: null,
    lessons: new Lessons(),
    battle,
    captains,
    banners,
    press: new Press(soldiers),
    status: {
      health: HARDIER * health,
      maxHealth: HARDIER * health,
      objective: "",
      target: null,
      distance: 0,
      beaconsLit: 0,
      beaconCount: 0,
      seconds: 0,
      outcome: "playing",
      isEasy,
      lesson: null,
      lock: null,
      champion: null,
      standing: [size, size],
      armySize: size,
      banners: banners.map(() => false),
      gauge: null,
    },
    events: [],
    step: 0,
    hitStop: 0,
    wing: 0,
    rival: null,
    gaze: null,
    standIn: new CharacterRules(moveset),
  };
  updateObjective(siege);
  return siege;
}

/** Runs the whole siege for `STEP_SECONDS`, the hero included. */
export function stepSiege(siege: Siege, intent: Intent): void {
  if (siege.hitStop > 0) return holdStill(siege, intent);
  const { hero, battle, press, status, captains } = siege;
  if (siege.step === STEPS_A_TICK) tickArmies(siege);
  const share = ++siege.step / STEPS_A_TICK;
  press.place(share);

  hero.step(intent);
  for (const captain of captains) {
    const hasMoved = stepCaptain(captain, captain === siege.rival, battle, siege);
    if (!isAlive(captain)) continue;
    keepOut(hero, captain);
    if (!hasMoved) continue;
    keepOut(captain.rules, siege.heroPost);
    keepInBounds(siege, captain.rules, share);
  }
  keepInBounds(siege, hero, share);

  swingSword(siege);
  status.lock = hero.target && { position: above(hero.target.position, LOCK_HEIGHT), health: null };
  if (status.outcome !== "playing") return;
  status.seconds += STEP_SECONDS;
  holdBanner(siege);
  if (status.outcome !== "playing") updateObjective(siege);
}

function holdStill(siege: Siege, intent: Intent): void {
  siege.hitStop = Math.max(siege.hitStop - STEP_SECONDS, 0);
  siege.hero.hold(intent);
  for (const { rules, intent } of siege.captains) rules.hold(intent);
}

function keepInBounds({ press, banners }: Siege, rules: CharacterRules, share: number): void {
  press.shoulder(rules, share);
  const [x, , z] = rules.position;
  if (Math.abs(z - BANNER_Z) < 1) {
    for (const { position } of banners) keepOut(rules, { position, radius: POLE_RADIUS });
  }
  const toX = clamp(x, -FIELD.halfWidth, FIELD.halfWidth), toZ = clamp(z, FIELD.south, FIELD.wall - 0.5);
  if (toX !== x || toZ !== z) rules.push([toX - x, 0, toZ - z]);
}

function tickArmies(siege: Siege): void {
  const { hero, battle, press, status } = siege;
  siege.step = 0;
  // Rounded, so that browsers whose sines differ in the last place still fight the same battle.
  battle.hero.x = Math.fround(hero.position[0]);
  battle.hero.z = Math.fround(hero.position[2]);
  battle.isHeroFighting = status.outcome === "playing";
  chooseRival(siege);
  battle.tick();
  for (const { kind, soldier } of battle.blows) {
    if (kind === "atHero" && battle.isHeroFighting) hewAtHero(siege, soldier);
  }

  press.gather(hero.position);
  press.place(0);
  const { rival } = siege, isDuel = battle.ring.radius > 0;
  hero.opponents = [...rival ? [rival] : [], ...isDuel ? [] : press.footmen];
  const threat = hero.target ?? rival ??
    press.footmen.find(({ soldier }) => battle.soldiers.foes[soldier] === HERO);
  siege.gaze = threat ? above(threat.position, CHEST_HEIGHT) : null;
  if (status.outcome === "playing" && battle.standing(OURS) < BEATEN * status.armySize) {
    status.outcome = "dead";
  }
  updateObjective(siege);
}

/** Captains fight him one at a time. Soldiers make a ring only for one who has been called out. */
function chooseRival(siege: Siege): void {
  const { hero: { position }, battle: { ring, isHeroFighting }, captains } = siege;
  const rival = siege.rival = !isHeroFighting ? null : best(captains, (captain) => {
    const isRival = captain === siege.rival;
    if (!wouldFight(captain, position, isRival)) return -Infinity;
    return isRival ? 0 : -levelDistance(captain.position, position);
  }) ?? null;
  const metres = rival && isOut(rival) ? levelDistance(rival.position, position) : Infinity;
  ring.radius = metres < DUEL.range ? Math.fround(metres / 2 + DUEL.room) : 0;
  ring.x = rival ? Math.fround((position[0] + rival.position[0]) / 2) : 0;
  ring.z = ring.radius > 0 ? Math.fround((position[2] + rival!.position[2]) / 2) : Infinity;
}

/** A banner that is taken heals him, and brings back all of his men who are fleeing. */
function holdBanner(siege: Siege): void {
  const { hero, battle, status, banners, events } = siege;
  const wing = banners.findIndex(({ position }) => levelDistance(position, hero.position) < BANNER_RING);
  const banner = banners[wing];
  if (!banner || banner.progress === 1 || captainOf(siege, wing)) return;
  banner.progress = Math.min(banner.progress + STEP_SECONDS / BANNER_SECONDS, 1);
  if (banner.progress < 1) return;
  status.banners[wing] = true;
  battle.bannersTaken++;
  status.health = status.maxHealth;
  for (let soldier = 0; soldier < status.armySize; soldier++) battle.rally(soldier);
  const isWon = battle.bannersTaken === WINGS;
  events.push({ kind: isWon ? "victory" : "beacon", position: above(banner.position, CHEST_HEIGHT) });
  if (!isWon) return;
  status.outcome = "won";
  for (const company of battle.companies) if (company.side === THEIRS) rout(company, battle.soldiers);
}
