// Finding the way through a level. The navigation mesh behind it is fetched while play begins.
import type { Numbers, Vec3 } from "../../math/vector.ts";
import { vec3 } from "gl-matrix";
import { sum } from "../../math/expressions.ts";

/** What it takes to get between two places that no floor joins. */
export type Crossing = "jump" | "ferry" | "lift";

export interface Corner {
  readonly position: Vec3;
  /** How the next corner is reached, if not on foot. */
  readonly crossing: Crossing | null;
}

/** Leads one traveller. It keeps to the way that it has found for as long as he does, so it never dithers. */
export interface Guide {
  /** The shortest way from the floor that is nearest `from`, which is its first corner. Empty if there is none. */
  lead(from: Numbers, to: Numbers): Corner[];
}

export interface Ways {
  createGuide(): Guide;
}

/** Metres along some corners. */
export function lengthOf(corners: readonly Corner[]): number {
  return sum(corners.slice(1).map(({ position }, index) => vec3.distance(position, corners[index].position)));
}
