// The companies that soldiers belong to: how they form up, and when each marches, charges and breaks.
import { best } from "../../math/expressions.ts";
import { FILE_SPACING, type Layout, LINES, RANK_SPACING, WINGS, wingX } from "./field.ts";
import { DUTY, NOBODY, OURS, type Soldiers, THEIRS, ticks } from "./soldiers.ts";

export interface Company {
  readonly side: number;
  readonly wing: number;
  readonly line: number;
  /** Its soldiers are those from `first` up to `end`. */
  readonly first: number;
  readonly end: number;
  /** In a `clash` its files run in among the enemy's, and in a `melee` it has no ranks left. */
  order: "hold" | "march" | "charge" | "clash" | "melee";
  /** The z at which it meets the enemy in a clash. */
  meeting: number;
  /** The tick in which that order was given. */
  since: number;
  /** How many have neither fallen nor fled, and the middle of them. */
  standing: number;
  x: number;
  z: number;
  /** Whether its captain lives. Only the enemy has captains. */
  isLed: boolean;
  hasBroken: boolean;
  /** The hostile company that it is sent against. */
  target: Company | null;
}

/** The armies stand for this long before they march. */
const MUSTER = ticks(1.5);
const CLASH = ticks(2.2);
/** Metres between two companies' nearest ranks: at which they charge, and at which they clash. */
const CHARGE_GAP = 18, CLASH_GAP = 5;
/** Shares of a company: with fewer left the next line goes in, and with fewer still it breaks unless someone holds it. */
const THINNED = 0.45, BROKEN = 0.3;
/** Metres within which the hero holds a company of his own together. */
const HERO_STEADIES = 16;

/** 1 for the side that faces north, and -1 for the other. */
export function forwardOf(side: number): number {
  return side === OURS ? 1 : -1;
}

export function shareLeft({ standing, first, end }: Company): number {
  return standing / (end - first);
}

export function isCommitted({ order, standing }: Company): boolean {
  return standing > 0 && order !== "hold" && order !== "march";
}

/** Stands both armies in their ranks. Companies are listed by side, then wing, then line. */
export function formUp(soldiers: Soldiers, layout: Layout, random: () => number): Company[] {
  const { files, fronts, linePitch } = layout, each = WINGS * LINES, companies: Company[] = [];
  for (let index = 0; index < 2 * each; index++) {
    const side = index < each ? OURS : THEIRS, wing = Math.floor(index / LINES) % WINGS, line = index % LINES;
    const [first, end] = [index, index + 1].map((edge) => Math.round(edge * soldiers.size / each));
    const forward = forwardOf(side), x = wingX(layout, wing), z = fronts[side] - forward * line * linePitch;
    for (let soldier = first; soldier < end; soldier++) {
      const rank = Math.floor((soldier - first) / files), width = Math.min(files, end - first - rank * files);
      const file = (soldier - first) % files - Math.floor(width / 2) + (files % 2 ? 0 : 0.5) + forward / 4;
      const astray = (): number => 0.16 * (random() - 0.5);
      soldiers.put(
        soldier,
        x + file * FILE_SPACING + astray(),
        z - forward * rank * RANK_SPACING + astray(),
        forward,
      );
      soldiers.companies[soldier] = index;
      soldiers.health[soldier] = 1 + Math.floor(3 * random());
    }
    const isLed = side === THEIRS;
    const state = {
      order: "hold",
      since: 0,
      meeting: 0,
      standing: 0,
      hasBroken: false,
      target: null,
    } as const;
    companies.push({ ...state, side, wing, line, first, end, x, z, isLed });
    muster(companies[index], soldiers);
  }
  return companies;
}

/** Counts who is standing, and finds the middle of them. */
export function muster(company: Company, soldiers: Soldiers): void {
  let standing = 0, x = 0, z = 0;
  for (let soldier = company.first; soldier < company.end; soldier++) {
    if (soldiers.duties[soldier] > DUTY.fight) continue;
    standing++;
    x += soldiers.x(soldier);
    z += soldiers.z(soldier);
  }
  company.standing = standing;
  if (standing === 0) return;
  company.x = x / standing;
  company.z = z / standing;
}

export function giveOrder(company: Company, soldiers: Soldiers, order: Company["order"]): void {
  if (company.order === order) return;
  company.order = order;
  company.since = soldiers.now;
  if (order !== "melee") return;
  for (let soldier = company.first; soldier < company.end; soldier++) {
    if (soldiers.duties[soldier] === DUTY.rank) soldiers.duties[soldier] = DUTY.fight;
  }
}

/** Everyone who stands turns and runs. */
export function rout(company: Company, soldiers: Soldiers): void {
  giveOrder(company, soldiers, "melee");
  for (let soldier = company.first; soldier < company.end; soldier++) {
    if (soldiers.duties[soldier] > DUTY.fight) continue;
    soldiers.duties[soldier] = DUTY.flee;
    soldiers.setFoe(soldier, NOBODY);
  }
  company.standing = 0;
  company.hasBroken = true;
}

export function metresApart(a: { x: number; z: number }, b: { x: number; z: number }): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/** The foremost of its own wing's enemies. With those beaten, ours go where the hero is, and theirs to the nearest. */
function chooseTarget(
  company: Company,
  all: readonly Company[],
  hero: { x: number; z: number },
): Company | null {
  const hostile = all.filter(({ side, standing }) => side !== company.side && standing > 0);
  return hostile.find(({ wing }) => wing === company.wing) ??
    best(
      hostile.filter(isCommitted),
      (other) => -metresApart(other, company.side === OURS ? hero : company),
    ) ??
    null;
}

/** Looks at how a company stands, and gives it its orders. */
export function command(
  company: Company,
  all: readonly Company[],
  soldiers: Soldiers,
  layout: Layout,
  hero: { x: number; z: number },
): void {
  muster(company, soldiers);
  if (company.standing === 0 || soldiers.now < MUSTER) return;
  const target = company.target = chooseTarget(company, all, hero);
  const isHeld = company.side === OURS ? metresApart(company, hero) < HERO_STEADIES : company.isLed;
  if (!isHeld && !company.hasBroken && shareLeft(company) < BROKEN) return rout(company, soldiers);
  if (company.order === "melee") return;
  const hasClashed = company.order === "clash" && soldiers.now - company.since >= CLASH;
  if (!target || hasClashed) return giveOrder(company, soldiers, "melee");
  if (company.order === "clash") return;

  const gap = (target.z - company.z) * forwardOf(company.side) - layout.depth;
  const ahead = company.line > 0 ? all[all.indexOf(company) - 1] : null;
  const isWanted = !ahead || ahead.hasBroken || (ahead.order === "melee" && shareLeft(ahead) < THINNED);
  company.meeting = target.order === "clash"
    ? target.meeting
    : target.order === "charge"
    ? (company.z + target.z) / 2
    : target.z;
  if (isWanted && gap < CLASH_GAP) giveOrder(company, soldiers, "clash");
  else if (isWanted) {
    giveOrder(company, soldiers, gap < CHARGE_GAP || company.order === "charge" ? "charge" : "march");
  } else giveOrder(company, soldiers, ahead.order === "march" ? "march" : "hold");
}
