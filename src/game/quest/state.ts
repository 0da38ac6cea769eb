// The game's state: try the dummy, light every beacon, and shut down the base.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Actor } from "./actor.ts";
import type { Base } from "./base.ts";
import type { Beacon } from "./beacon.ts";
import type { Blade, Post } from "./combat.ts";
import type { Ferry } from "./ferry.ts";
import { isAlive } from "./robot.ts";
import type { Arena } from "./robot_mind.ts";
import type { Heading } from "./heading.ts";
import type { Ways } from "./ways.ts";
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
  readonly sword: Blade;
  readonly heroPost: Post;
  readonly dummy: Dummy;
  readonly beacons: readonly Beacon[];
  readonly heading: Heading;
  /** `null` until they have been fetched. Play does not wait for them, and nothing but the pointer depends on them. */
  ways: Ways | null;
  pointer: Pointer | null;
  readonly base: Base;
  readonly ferry: Ferry | null;
  /** Everything round and fixed that characters cannot walk through. */
  readonly posts: readonly Post[];
}

export function guardsLeft({ robots }: Quest, site: string): number {
  let count = 0;
  for (const robot of robots) count += Number(robot.site === site && isAlive(robot));
  return count;
}
