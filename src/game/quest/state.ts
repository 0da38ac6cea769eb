// The game's state: try the dummy, light every beacon, and shut down the base.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Actor } from "./actor.ts";
import type { Base } from "./base.ts";
import type { Beacon } from "./beacon.ts";
import type { Post } from "./combat.ts";
import type { Ferry } from "./ferry.ts";
import { isAlive } from "./enemy.ts";
import type { Arena } from "./hunting.ts";
import type { Lesson, Lessons } from "./lessons.ts";
import type { Robot } from "./robot.ts";
import type { Swordsman } from "./swordsman.ts";
import type { Placement } from "../../math/placement.ts";
import type { Heading } from "./heading.ts";
import type { Pointer } from "./pointer.ts";

/** What the HUD shows. */
export interface QuestStatus {
  health: number;
  readonly maxHealth: number;
  /** What to do next, in a line, and where, in world space. */
  objective: string;
  target: ReadonlyVec3 | null;
  /** Metres to the goal that `target` leads to, all the way round. */
  distance: number;
  beaconsLit: number;
  readonly beaconCount: number;
  /** Of play, from the hero's first move to the end. */
  seconds: number;
  outcome: "playing" | "dead" | "won";
  readonly isEasy: boolean;
  lesson: Lesson | null;
  /** Over the head of whom he is locked on to, and the share of its health that is left, if it has any. */
  lock: { position: ReadonlyVec3; health: number | null } | null;
  /** The share of the champion's health that is left, while they fight. */
  champion: number | null;
  /** In the siege: how many of the hero's army, and of the enemy's, have neither fallen nor fled. */
  readonly standing?: [ours: number, theirs: number];
}

export interface Dummy extends Post {
  readonly actor: Actor;
  /** Blows still to land before the lesson is over. */
  blowsLeft: number;
}

export interface Quest extends Arena {
  readonly status: QuestStatus;
  /** The same actors, in the same order, for the whole quest. */
  readonly actors: readonly Actor[];
  /** The chest of the nearest enemy who is after the hero, for him to look at. */
  gaze: ReadonlyVec3 | null;
  /** Seconds for which a blow still holds everything still. */
  hitStop: number;
  /** The two kinds of `enemies`. The champion is among the swordsmen. */
  readonly robots: readonly Robot[];
  readonly swordsmen: readonly Swordsman[];
  readonly champion: Swordsman | null;
  isRingClosed: boolean;
  /** What the hero may lock on to and lunge at. */
  readonly opponents: Post[];
  /** Where he stood to light the last beacon, and returns if he falls. */
  refuge: Placement | null;
  readonly lessons: Lessons;
  readonly heroPost: Post;
  readonly dummy: Dummy;
  readonly beacons: readonly Beacon[];
  readonly heading: Heading;
  pointer: Pointer | null;
  readonly base: Base;
  readonly ferry: Ferry | null;
  /** Everything round and fixed that characters cannot walk through. */
  readonly posts: readonly Post[];
}

/** All that blows between the hero and a swordsman need. */
export type Fight =
  & Arena
  & Pick<Quest, "status" | "hitStop" | "heroPost" | "refuge" | "lessons" | "swordsmen">;

export function guardsLeft({ enemies }: Quest, site: string): number {
  let count = 0;
  for (const enemy of enemies) count += Number(enemy.site === site && isAlive(enemy));
  return count;
}

/** Whether the core can be struck, as it cannot while its champion stands. */
export function isCoreOpen({ base, champion }: Quest): boolean {
  return base.open && base.coreHealth > 0 && !(champion && isAlive(champion));
}
