// An enemy makes for the next corner of its way, and feels its way round whatever is too tight for it there.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { type CollisionWorld, createHit, STEP_SECONDS, sweepSphere } from "../../mod.ts";
import type { Vec3 } from "../../math/vector.ts";
import { RADIANS } from "../../math/angles.ts";
import { bearing, levelDistance } from "./geometry.ts";
import type { Enemy } from "./enemy.ts";

/** It feels this far ahead, with a ball as wide as itself that clears any step it can climb. In metres. */
const FEELER = { length: 1.1, clearance: 0.4 };
/** Degrees off the straight way, in the order that they are tried. */
const TURNS = [25, 50, 75, 100, 125];

/** It looks at the way this often, in seconds, and counts a corner as passed within these metres. */
const CORNER = { seconds: 0.25, passed: 0.7 };

const obstacle = createHit();
const middle: Vec3 = [0, 0, 0];
const travel: Vec3 = [0, 0, 0];

function isClear({ position, radius }: Enemy, world: CollisionWorld, yaw: number, length: number): boolean {
  vec3.set(middle, position[0], position[1] + FEELER.clearance + radius, position[2]);
  vec3.set(travel, Math.sin(yaw) * length, 0, Math.cos(yaw) * length);
  return !sweepSphere(obstacle, world, middle, radius, travel);
}

/** The yaw to walk along to get to `goal`. It keeps to one side for as long as that leads anywhere. */
export function wayToward(enemy: Enemy, world: CollisionWorld, goal: ReadonlyVec3): number {
  const straight = bearing(enemy.position, goal);
  const length = Math.min(FEELER.length, levelDistance(enemy.position, goal) - enemy.radius);
  if (length <= 0 || isClear(enemy, world, straight, length)) return straight;
  for (let sides = 0; sides < 2; sides++) {
    for (const degrees of TURNS) {
      const yaw = straight + enemy.side * degrees * RADIANS;
      if (isClear(enemy, world, yaw, length)) return yaw;
    }
    enemy.side = enemy.side > 0 ? -1 : 1;
  }
  return straight;
}

/** Where to head for to get to `goal` on foot. Enemies do not jump or ride, so across a gap that is the goal itself. */
export function nextCorner(enemy: Enemy, goal: ReadonlyVec3): ReadonlyVec3 {
  const { guide, position } = enemy;
  if (guide && (enemy.cornerSeconds -= STEP_SECONDS) <= 0) {
    const corners = guide.lead(position, goal);
    const turns = corners.some(({ crossing }) => crossing) ? [] : corners.slice(1, -1);
    enemy.corner = turns.find((turn) => levelDistance(turn.position, position) > CORNER.passed)?.position ??
      null;
    enemy.cornerSeconds = CORNER.seconds;
  }
  return enemy.corner ?? goal;
}
