// The two armies, a tick at a time: what each soldier does about his orders, his foe and the hero.
import { seededRandom } from "../../math/random.ts";
import { command, type Company, formUp, forwardOf, giveOrder, metresApart } from "./companies.ts";
import { FIELD, type Layout, layOut, wingX } from "./field.ts";
import {
  DUTY,
  FASTEST,
  HERO,
  MOVE,
  NOBODY,
  type Obstacle,
  OURS,
  PLACE,
  Soldiers,
  THEIRS,
  ticks,
} from "./soldiers.ts";

/** By `MOVE`: the ticks that it lasts, and after which its blow lands. */
export const MOVE_TICKS = [0, ticks(0.95), ticks(1.35), ticks(0.8), ticks(0.5)];
export const LANDING_TICKS = [-1, ticks(0.4), ticks(0.7), -1, -1];

/** Metres a second. */
const MARCH = 1.6, JOG = 3.3;
/** Metres between two who fight: at which they stop, and beyond which a blow misses. */
const MEASURE = 1.55, REACH = 2.05;
/** Metres by which a company's ranks open out as it clashes. */
const OPENING_OUT = 6;
/** Metres that he keeps from others: on the way to a foe, and with none. */
const ELBOW_ROOM = 0.9, EASE = 1.2;
/** Ticks between a soldier's strikes: the least, and how many more it may be. */
const PAUSE = ticks(1.5), PAUSE_SPREAD = ticks(1.6);
/** The chance that a blow gets past a guard, and what multiplies it. */
const CHANCE = { plain: 0.045, captained: 1.7, banner: 0.25, nearHero: 2, charging: 3 };
/** Ticks after its ranks dissolve in which a company's blows carry the weight of its charge. */
const SHOCK = ticks(3);
/** Metres within which the hero heartens his men, and turns those who flee. */
export const RALLY_RANGE = 10;
/** Metres that his own men leave him. */
const HEROS_ROOM = 1.5;
/** Metres within which the enemy turn on the hero, how many at once, and the ticks from one's hew to the next's. */
const HERO_NOTICED = 5, MOST_ON_HERO = 3, HERO_RESPITE = ticks(1.9);
const GUARDS_HERO = 0.55;
/** No more than this many go for one soldier, and each who has counts as so many square metres of distance. */
const MOST_ATTACKERS = 2, TAKEN_COST = 25;
/** Each company is given orders, and each idle soldier looks for a foe, once in so many ticks. */
const COMMAND_TICKS = 9, SEARCH_TICKS = 16;

/** A blow that has landed, or been met, in the last tick. */
export interface Blow {
  readonly kind: "guarded" | "wound" | "fall" | "atHero";
  /** Who was struck, or for `atHero` who strikes. */
  readonly soldier: number;
}

export class Battle {
  readonly soldiers: Soldiers;
  readonly layout: Layout;
  readonly companies: Company[];
  readonly blows: Blow[] = [];
  /** Where the hero is. Until he is placed, he is nowhere near. */
  readonly hero: Obstacle = { x: 0, z: -1000, radius: 0.45 };
  /** Ground that everyone leaves to a duel. With no duel it has no radius. */
  readonly ring: Obstacle = { x: 0, z: -1000, radius: 0 };
  isHeroFighting = true;
  bannersTaken = 0;
  /** How many were within a sword's length of their foe in the last tick. */
  engaged = 0;
  readonly #random: () => number;
  readonly #nearHero: number[] = [];
  #nextHew = 0;

  /** `size` is the soldiers on each side. */
  constructor(size: number, seed = 1) {
    this.#random = seededRandom(seed);
    this.soldiers = new Soldiers(size);
    this.layout = layOut(size);
    this.companies = formUp(this.soldiers, this.layout, this.#random);
    this.soldiers.obstacles.push(this.hero, this.ring);
  }

  /** How many of a side have neither fallen nor fled. */
  standing(side: number): number {
    let sum = 0;
    for (const company of this.companies) if (company.side === side) sum += company.standing;
    return sum;
  }

  companyOf(soldier: number): Company {
    return this.companies[this.soldiers.companies[soldier]];
  }

  /** Plans the next `TICK_SECONDS`. */
  tick(): void {
    const { soldiers, companies } = this, { duties, moves } = soldiers, now = ++soldiers.now;
    soldiers.previous.set(soldiers.places);
    this.blows.length = this.engaged = 0;
    for (let index = now % COMMAND_TICKS; index < companies.length; index += COMMAND_TICKS) {
      command(companies[index], companies, soldiers, this.layout, this.hero);
    }
    if (now % 4 === 0) this.#noticeHero();
    for (const company of companies) {
      for (let soldier = company.first; soldier < company.end; soldier++) {
        const duty = duties[soldier];
        if (duty > DUTY.flee) continue;
        if (moves[soldier] !== MOVE.none) this.#carryOn(soldier, company);
        if (duty === DUTY.rank) this.#keepRank(soldier, company);
        else if (this.ring.radius > 0 && this.#makesWay(soldier, this.ring, this.ring.radius - 0.3)) continue;
        else if (company.side === OURS && this.#makesWay(soldier, this.hero, HEROS_ROOM)) continue;
        else if (duty === DUTY.fight) this.#fight(soldier, company);
        else this.#flee(soldier, company);
      }
    }
  }

  /** Takes so many of the blows that a soldier can stand. Returns whether he falls. */
  wound(soldier: number, blows: number): boolean {
    const { soldiers } = this, company = this.companyOf(soldier);
    giveOrder(company, soldiers, "melee");
    if ((soldiers.health[soldier] -= blows) > 0) {
      soldiers.begin(soldier, MOVE.flinch);
      return false;
    }
    if (soldiers.duties[soldier] !== DUTY.flee) company.standing--;
    soldiers.remove(soldier, DUTY.fallen);
    return true;
  }

  /** Whether a soldier gets his sword in the way of one of the hero's slashes, as one who faces him may. */
  guardsHero(soldier: number): boolean {
    const { soldiers } = this;
    if (soldiers.foes[soldier] !== HERO || soldiers.moves[soldier] !== MOVE.none) return false;
    if (this.#random() >= GUARDS_HERO) return false;
    soldiers.begin(soldier, MOVE.guard);
    return true;
  }

  /** Turns one of ours who flees back to the fight. */
  rally(soldier: number): void {
    if (this.soldiers.duties[soldier] !== DUTY.flee) return;
    this.soldiers.duties[soldier] = DUTY.fight;
    this.companyOf(soldier).standing++;
  }

  /** Sets the nearest of the enemy on the hero, a few at a time. */
  #noticeHero(): void {
    const { soldiers, hero } = this;
    if (!this.isHeroFighting || this.ring.radius > 0) return;
    let onHero = 0, nearest = NOBODY, least = HERO_NOTICED;
    for (const soldier of soldiers.around(this.#nearHero, hero.x, hero.z, HERO_NOTICED + 1)) {
      if (soldiers.sideOf(soldier) === OURS || soldiers.duties[soldier] === DUTY.flee) continue;
      const metres = this.#metresTo(soldier, hero);
      if (soldiers.foes[soldier] === HERO) onHero++;
      else if (metres < least) [nearest, least] = [soldier, metres];
    }
    if (nearest === NOBODY || onHero >= MOST_ON_HERO) return;
    giveOrder(this.companyOf(nearest), soldiers, "melee");
    if (soldiers.moves[nearest] !== MOVE.strike) soldiers.setFoe(nearest, HERO);
  }

  #metresTo(soldier: number, point: Obstacle): number {
    const x = point.x - this.soldiers.x(soldier), z = point.z - this.soldiers.z(soldier);
    return Math.sqrt(x * x + z * z);
  }

  /** Each takes up an order in his own time and at his own pace, which puts their strides out of step. */
  #keepRank(soldier: number, company: Company): void {
    const { soldiers } = this, { order } = company, quirk = (soldier * 37 & 15) / 15;
    const speed = soldiers.speeds[soldier];
    if (order === "hold" && speed === 0 && soldiers.places[soldier * PLACE.length + PLACE.sine] === 0) return;
    if (order === "clash") return this.#runIn(soldier, company);
    const wanted = order === "hold" ? 0 : order === "march" ? MARCH : FASTEST - 0.5 * quirk;
    const hasHeard = soldiers.now - company.since > 8 * quirk;
    soldiers.walk(soldier, 0, forwardOf(company.side), hasHeard ? wanted : speed);
  }

  /** The front rank runs deepest, so that the two companies end up mingled, with room for each pair. */
  #runIn(soldier: number, { first, end, side, meeting }: Company): void {
    const { soldiers, layout: { files, depth } } = this, forward = forwardOf(side);
    const behind = Math.floor((soldier - first) / files) / Math.max(Math.ceil((end - first) / files) - 1, 1);
    const left = (meeting - soldiers.z(soldier)) * forward + (0.5 - behind) * (depth + OPENING_OUT) - 0.6;
    soldiers.walk(soldier, 0, forward, Math.max(Math.min(3 * left, FASTEST), 0));
    const isAmongThem = (meeting - soldiers.z(soldier)) * forward < 1;
    if (isAmongThem && soldiers.moves[soldier] === MOVE.none && this.#random() < 0.1) {
      soldiers.begin(soldier, MOVE.strike);
    }
  }

  /** If he is within `metres` of something, walks him away from it. */
  #makesWay(soldier: number, from: Obstacle, metres: number): boolean {
    const { soldiers } = this, x = soldiers.x(soldier), z = soldiers.z(soldier);
    if (Math.abs(z - from.z) > metres || this.#metresTo(soldier, from) > metres) return false;
    this.#goTo(soldier, 2 * x - from.x, 2 * z - from.z, JOG);
    return true;
  }

  #goTo(soldier: number, x: number, z: number, speed: number): void {
    const { soldiers } = this, dx = x - soldiers.x(soldier), dz = z - soldiers.z(soldier);
    const metres = Math.sqrt(dx * dx + dz * dz);
    if (metres > 0) soldiers.walk(soldier, dx / metres, dz / metres, speed);
  }

  #fight(soldier: number, company: Company): void {
    const { soldiers, hero } = this, { foes, now } = soldiers;
    let foe = foes[soldier];
    const isLost = foe === HERO
      ? !this.isHeroFighting || this.ring.radius > 0 || this.#metresTo(soldier, hero) > HERO_NOTICED + 1
      : foe >= 0 &&
        (soldiers.duties[foe] > DUTY.fight || (foes[foe] === HERO && soldiers.moves[soldier] === MOVE.none));
    if (isLost) soldiers.setFoe(soldier, foe = NOBODY);
    const isDue = (now + soldier) % SEARCH_TICKS === 0 || now === company.since;
    if (foe === NOBODY && isDue) foe = this.#findFoe(soldier, company);
    if (foe === NOBODY) return this.#goWithout(soldier, company);

    const x = (foe === HERO ? hero.x : soldiers.x(foe)) - soldiers.x(soldier);
    const z = (foe === HERO ? hero.z : soldiers.z(foe)) - soldiers.z(soldier);
    const metres = Math.sqrt(x * x + z * z) || 1;
    // Once he has stopped, he stays so for as long as he can reach.
    if (metres > (soldiers.speeds[soldier] > 0 ? MEASURE : REACH - 0.1)) {
      if (isDue && foe !== HERO) this.#findFoe(soldier, company);
      const isStriking = LANDING_TICKS[soldiers.moves[soldier]] > 0;
      const speed = isStriking ? 0 : Math.min(1 + 1.6 * (metres - MEASURE), FASTEST);
      return soldiers.walk(soldier, x / metres, z / metres, speed, foe === HERO ? undefined : ELBOW_ROOM);
    }
    this.engaged++;
    soldiers.speeds[soldier] = 0;
    const isFacing = soldiers.turn(soldier, x / metres, z / metres) > 0.9;
    if (isFacing && now >= soldiers.ready[soldier] && soldiers.moves[soldier] === MOVE.none) {
      this.#strike(soldier, foe, company);
    }
  }

  /** The nearest of the company that his own is sent against, or of any that is upon him, who is not already beset. */
  #findFoe(soldier: number, company: Company): number {
    const { soldiers } = this,
      { duties, attackers } = soldiers,
      x = soldiers.x(soldier),
      z = soldiers.z(soldier);
    let foe = NOBODY, least = Infinity;
    soldiers.setFoe(soldier, NOBODY);
    for (const other of this.companies) {
      if (other.side === company.side || other.standing === 0) continue;
      const isUponHim = other.order === "melee" && metresApart(other, company) < this.layout.wingPitch / 2;
      if (other !== company.target && !isUponHim) continue;
      for (let each = other.first; each < other.end; each++) {
        if (duties[each] > DUTY.fight || attackers[each] >= MOST_ATTACKERS || soldiers.foes[each] === HERO) {
          continue;
        }
        const dx = soldiers.x(each) - x, dz = soldiers.z(each) - z;
        const cost = dx * dx + dz * dz +
          (soldiers.foes[each] === soldier ? -4 : attackers[each] * TAKEN_COST);
        if (cost >= least) continue;
        least = cost;
        foe = each;
      }
    }
    soldiers.setFoe(soldier, foe);
    return foe;
  }

  /** With nobody to fight, ours gather round the hero, and theirs close on the company that they are sent against. */
  #goWithout(soldier: number, company: Company): void {
    const { soldiers, hero } = this, { target, side } = company;
    const goal = side === OURS && (!target || this.#metresTo(soldier, hero) < 2 * RALLY_RANGE)
      ? hero
      : target;
    const x = goal ? goal.x - soldiers.x(soldier) : 0, z = goal ? goal.z - soldiers.z(soldier) : 0;
    const metres = Math.sqrt(x * x + z * z);
    // The more there are, the further off most of them stand.
    const berth = 4.5 + Math.sqrt((soldier * 29 & 63) / 63 * soldiers.size) * 0.45;
    if (metres > berth + (soldiers.speeds[soldier] > 0 ? 0 : 2)) {
      soldiers.walk(soldier, x / metres, z / metres, Math.min(1 + metres - berth, JOG), EASE);
    } else soldiers.speeds[soldier] = 0;
  }

  /** Whether it will be guarded is settled now, so that the guard can rise to meet it. */
  #strike(soldier: number, foe: number, company: Company): void {
    const { soldiers } = this, { now } = soldiers;
    if (foe === HERO ? now < this.#nextHew : soldiers.moves[foe] !== MOVE.none) return;
    soldiers.begin(soldier, foe === HERO ? MOVE.hew : MOVE.strike);
    soldiers.ready[soldier] = now + PAUSE + Math.floor(this.#random() * PAUSE_SPREAD);
    if (foe === HERO) return void (this.#nextHew = now + HERO_RESPITE);
    giveOrder(this.companyOf(foe), soldiers, "melee");
    if (soldiers.foes[foe] !== HERO && soldiers.speeds[foe] + Number(soldiers.foes[foe] === NOBODY) > 0) {
      soldiers.setFoe(foe, soldier);
    }
    const isGuarded = this.#random() >= this.#chance(soldier, company);
    // One who is caught out is frozen for the moment, and starts no strike of his own.
    if (isGuarded) soldiers.begin(foe, MOVE.guard);
    else soldiers.ready[foe] = now + MOVE_TICKS[MOVE.strike];
    soldiers.telling[soldier] = Number(!isGuarded);
  }

  #chance(soldier: number, company: Company): number {
    const shock = this.soldiers.now - company.since < SHOCK ? CHANCE.charging : 1;
    if (company.side === THEIRS) return CHANCE.plain * shock * (company.isLed ? CHANCE.captained : 1);
    const heart = this.isHeroFighting && this.#metresTo(soldier, this.hero) < RALLY_RANGE
      ? CHANCE.nearHero
      : 1;
    return CHANCE.plain * shock * heart * (1 + CHANCE.banner * this.bannersTaken);
  }

  #carryOn(soldier: number, company: Company): void {
    const { soldiers } = this, move = soldiers.moves[soldier], age = soldiers.now - soldiers.since[soldier];
    if (age >= MOVE_TICKS[move]) return soldiers.begin(soldier, MOVE.none);
    if (age !== LANDING_TICKS[move]) return;
    const foe = soldiers.foes[soldier];
    if (foe === HERO && move === MOVE.hew && this.#metresTo(soldier, this.hero) < REACH) {
      this.blows.push({ kind: "atHero", soldier });
    }
    if (foe < 0 || soldiers.duties[foe] > DUTY.fight || company.standing === 0) return;
    const x = soldiers.x(foe) - soldiers.x(soldier), z = soldiers.z(foe) - soldiers.z(soldier);
    if (x * x + z * z > REACH * REACH) return;
    if (!soldiers.telling[soldier]) this.blows.push({ kind: "guarded", soldier: foe });
    else this.blows.push({ kind: this.wound(foe, 1) ? "fall" : "wound", soldier: foe });
  }

  /** Down a lane between the wings: ours off the field, and theirs in at the gate. */
  #flee(soldier: number, company: Company): void {
    const { soldiers, layout } = this, x = soldiers.x(soldier), z = soldiers.z(soldier);
    if (z > FIELD.wall + FIELD.gateDepth - 1.5 || z < FIELD.south + 2) {
      return soldiers.remove(soldier, DUTY.gone);
    }
    if (company.side === OURS && this.isHeroFighting && this.#metresTo(soldier, this.hero) < RALLY_RANGE) {
      return this.rally(soldier);
    }
    const quirk = (soldier * 37 & 15) / 15, speed = FASTEST - 0.8 * quirk;
    if (company.side === THEIRS && z > FIELD.wall - 14) {
      const isAtGate = Math.abs(x) < FIELD.gateWidth / 2 - 0.6;
      const gateX = (quirk - 0.5) * (FIELD.gateWidth - 3);
      return this.#goTo(soldier, gateX, isAtGate ? FIELD.wall + 9 : FIELD.wall - 3, speed);
    }
    const middle = wingX(layout, company.wing), lane = middle + (x > middle ? 0.5 : -0.5) * layout.wingPitch;
    this.#goTo(soldier, lane + 3 * (quirk - 0.5), z - 7 * forwardOf(company.side), speed);
  }
}
