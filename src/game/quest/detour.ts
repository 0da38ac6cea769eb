// Robots have no map. They feel their way round a pillar or the end of a wall.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { type CollisionWorld, createHit, sweepSphere } from "../../mod.ts";
import type { Vec3 } from "../../math/vector.ts";
import { RADIANS } from "../../math/angles.ts";
import { bearing, levelDistance } from "./geometry.ts";
import type { Robot } from "./robot.ts";

/** It feels this far ahead, with a ball as wide as itself that clears any step it can climb. In metres. */
const FEELER = { length: 1.1, clearance: 0.4 };
/** Degrees off the straight way, in the order that they are tried. */
const TURNS = [25, 50, 75, 100, 125];

const obstacle = createHit();
const middle: Vec3 = [0, 0, 0];
const travel: Vec3 = [0, 0, 0];

function isClear({ position, radius }: Robot, world: CollisionWorld, yaw: number, length: number): boolean {
  vec3.set(middle, position[0], position[1] + FEELER.clearance + radius, position[2]);
  vec3.set(travel, Math.sin(yaw) * length, 0, Math.cos(yaw) * length);
  return !sweepSphere(obstacle, world, middle, radius, travel);
}

/** The yaw to walk along to get to `goal`. It keeps to one side for as long as that leads anywhere. */
export function wayToward(robot: Robot, world: CollisionWorld, goal: ReadonlyVec3): number {
  const straight = bearing(robot.position, goal);
  const length = Math.min(FEELER.length, levelDistance(robot.position, goal) - robot.radius);
  if (length <= 0 || isClear(robot, world, straight, length)) return straight;
  for (let sides = 0; sides < 2; sides++) {
    for (const degrees of TURNS) {
      const yaw = straight + robot.side * degrees * RADIANS;
      if (isClear(robot, world, yaw, length)) return yaw;
    }
    robot.side = robot.side > 0 ? -1 : 1;
  }
  return straight;
}
