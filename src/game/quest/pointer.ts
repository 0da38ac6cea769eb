// Where the HUD's pointer is: at the next corner of the way to a goal.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { clamp } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { CharacterRules } from "../../mod.ts";
import { heightApart, levelDistance } from "./geometry.ts";
import { type Corner, type Crossing, type Guide, lengthOf } from "./ways.ts";

export interface Lead {
  /** On the floor. */
  readonly position: ReadonlyVec3;
  /** What it takes to get there, if more than walking. */
  readonly crossing: Crossing | null;
  /** Metres to the goal, all the way round. */
  readonly distance: number;
}

/** Metres by which a straight line may miss a corner. The way keeps more than this clear beside the hero. */
const CUT = 0.2;
/** A corner this near, in metres, has been reached; and a crossing's start, which is to be taken in stride. */
const REACHED = 0.35, AT_CROSSING = 1;
/** He has left a crossing when he is these metres aside of it, or below it. */
const OFF_CROSSING = { aside: 2.5, below: 1.2 };
/** Metres that he, or the goal, must move before the way is looked at again. */
const STALE = 0.2;

const nearest: Vec3 = [0, 0, 0];

function missesBy(point: ReadonlyVec3, from: ReadonlyVec3, to: ReadonlyVec3): number {
  const x = to[0] - from[0], z = to[2] - from[2];
  const along = ((point[0] - from[0]) * x + (point[2] - from[2]) * z) / (x * x + z * z || 1);
  return levelDistance(vec3.lerp(nearest, from, to, clamp(along, 0, 1)), point);
}

export class Pointer {
  #lead: Lead | null = null;
  /** The start of the crossing that he is on, while the lead is its end. */
  #leftFrom: ReadonlyVec3 | null = null;
  readonly #hero: Vec3 = [NaN, NaN, NaN];
  readonly #goal: Vec3 = [NaN, NaN, NaN];

  constructor(readonly guide: Guide) {}

  /** `null` if there is no way. */
  lead(hero: CharacterRules, goal: ReadonlyVec3): Lead | null {
    const { position } = hero;
    const isFresh = vec3.distance(position, this.#hero) < STALE && vec3.distance(goal, this.#goal) < STALE;
    // In the air, the floor that is nearest says nothing of where he will land.
    if (this.#lead && (isFresh || !hero.motor.grounded || this.#isCrossing(hero))) return this.#lead;
    vec3.copy(this.#hero, position);
    vec3.copy(this.#goal, goal);
    this.#leftFrom = null;
    const corners = this.guide.lead(position, goal);
    return this.#lead = corners.length > 0 ? this.#choose(position, corners) : null;
  }

  #isCrossing({ position, motor }: CharacterRules): boolean {
    const from = this.#leftFrom, to = this.#lead!.position;
    if (!from) return false;
    return motor.platform !== null || (
      levelDistance(position, to) > AT_CROSSING && missesBy(position, from, to) < OFF_CROSSING.aside &&
      position[1] > Math.min(from[1], to[1]) - OFF_CROSSING.below
    );
  }

  #choose(hero: ReadonlyVec3, corners: Corner[]): Lead {
    const distance = vec3.distance(hero, corners[0].position) + lengthOf(corners);
    // A wall's edge is many small corners, and the pointer would flicker from each to the next.
    const canSkipTo = (next: number): boolean =>
      corners.slice(0, next).every(({ position, crossing }) =>
        !crossing &&
        (levelDistance(position, hero) < REACHED || missesBy(position, hero, corners[next].position) < CUT)
      );
    let next = 0;
    while (next + 1 < corners.length && canSkipTo(next + 1)) next++;
    const { position, crossing } = corners[next];
    const isThere = levelDistance(hero, position) < AT_CROSSING && heightApart(hero, position) < AT_CROSSING;
    if (!crossing || !isThere || crossing === "lift") {
      return { position, crossing: isThere ? crossing : null, distance };
    }
    this.#leftFrom = position;
    return { position: corners[next + 1].position, crossing, distance };
  }
}
