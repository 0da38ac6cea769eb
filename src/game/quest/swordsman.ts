// A swordsman: a character with the hero's own moves, and a style of using them. The champion is one too.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Placement } from "../../math/placement.ts";
import { seededRandom } from "../../math/random.ts";
import { CharacterRules, type CollisionWorld, type Moveset } from "../../mod.ts";
import { createEnemy, type Enemy } from "./enemy.ts";

export type Press = "attack" | "heavy";

export interface Style {
  /** Of his cloth, in linear RGB. */
  readonly color: ReadonlyVec3;
  /** Seconds from raising the sword to a slash's cut. It never varies, so that it can be learnt. */
  readonly windUp: number;
  /** The least and most seconds between one run of blows and the next. */
  readonly rest: readonly [number, number];
  /** The runs of blows that he chooses from. */
  readonly patterns: readonly (readonly Press[])[];
  /** Blows in a row that he guards before he parries one. */
  readonly patience: number;
  /** A blow does not stop his own, and a heavy one breaks his guard only if he did not see the last. */
  readonly isMaster: boolean;
}

export const STYLES = {
  soldier: {
    color: [0.55, 0.02, 0.015],
    windUp: 0.62,
    rest: [1.2, 2.4],
    patterns: [["attack"], ["attack"], ["attack", "attack"]],
    patience: 3,
    isMaster: false,
  },
  champion: {
    color: [0.22, 0.02, 0.42],
    windUp: 0.56,
    rest: [0.9, 1.8],
    patterns: [["attack", "attack"], ["attack", "attack", "attack"], ["heavy"]],
    patience: 2,
    isMaster: true,
  },
  /** The champion, from half his health. */
  enraged: {
    color: [1, 0.16, 0.01],
    windUp: 0.46,
    rest: [0.6, 1.3],
    patterns: [["attack", "attack", "attack"], ["attack", "heavy"], ["attack", "attack", "heavy"], [
      "heavy",
      "attack",
    ]],
    patience: 1,
    isMaster: true,
  },
} as const satisfies Record<string, Style>;

export const SWORDSMAN_HEALTH = { soldier: 5, champion: 30 };

export interface Swordsman extends Enemy {
  style: Style;
  /** Multiplies his wind-ups. */
  readonly slowness: number;
  random: () => number;
  /** The presses that are left of his run of blows, and the serial of the blow in which he last made one. */
  plan: Press[];
  pressedIn: number;
  /** Blows that he has guarded since his own last, and the seconds since the latest. */
  guarded: number;
  guardedSeconds: number;
  /** A heavy blow has caught him, and he will dodge the next. */
  isWary: boolean;
  /** The way that he circles, where 1 is to his right, and the seconds until he thinks again. */
  circling: -1 | 0 | 1;
  circlingSeconds: number;
  /** From 0 to 1: how far he is washed to white. */
  flash: number;
}

export interface Posting extends Placement {
  rank: keyof typeof SWORDSMAN_HEALTH;
  site: string;
  patrolTo: ReadonlyVec3;
  slowness: number;
  seed: number;
}

export function createSwordsman(world: CollisionWorld, moveset: Moveset, posting: Posting): Swordsman {
  const { rank, site, position, yaw, patrolTo, slowness, seed } = posting;
  const tuning = { runSpeed: 3.8, dodge: { distance: 2.2 } };
  const rules = new CharacterRules(moveset, { world, position, yaw, tuning, armed: true });
  return {
    ...createEnemy(rules, site, patrolTo, SWORDSMAN_HEALTH[rank]),
    style: STYLES[rank],
    slowness,
    random: seededRandom(seed),
    plan: [],
    pressedIn: -1,
    guarded: 0,
    guardedSeconds: 0,
    isWary: false,
    circling: 0,
    circlingSeconds: 0,
    flash: 0,
  };
}

/** After this many staggers in a row he stands firm and strikes back, so that nobody is held helpless. */
export const MOST_STAGGERS = 3;
