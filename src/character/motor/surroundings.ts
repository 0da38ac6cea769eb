import { vec3 } from "gl-matrix";
import { createHit, type Hit, probeGround, sweepCapsule } from "../../collision/queries.ts";
import type { CollisionWorld } from "../../collision/world.ts";
import type { Numbers, Vec3 } from "../../math/vector.ts";
import { predictLanding } from "./landing.ts";
import { type Motor, placeMotor, stepMotor } from "./motor.ts";

/** All that a character asks of its world, be that triangles or a caller's ground query. */
export interface Surroundings {
  /** What a camera keeps out of. */
  readonly solids: CollisionWorld;
  place(motor: Motor, position: Numbers): void;
  step(motor: Motor, gravity: number, seconds: number): void;
  /** 0 on the ground, and Infinity over a void. */
  secondsToLand(motor: Motor, gravity: number): number;
  /** As `probeGround`. */
  probe(out: Hit, origin: Numbers, depth: number): boolean;
  /** How much of a level `offset` the motor can be pushed by before a wall stops it, from 0 to 1. */
  freeFraction(motor: Motor, offset: Numbers): number;
}

/** Metres by which a push is raised, so that the floor does not stop it. */
const FLOOR_CLEARANCE = 0.05;

const wall = createHit();
const raised: Vec3 = [0, 0, 0];

export function solidSurroundings(world: CollisionWorld): Surroundings {
  return {
    solids: world,
    place: (motor, position) => placeMotor(motor, world, position),
    step: (motor, gravity, seconds) => stepMotor(motor, world, gravity, seconds),
    secondsToLand: (motor, gravity) => predictLanding(motor, world, gravity),
    probe: (out, origin, depth) => probeGround(out, world, origin, depth),
    freeFraction({ base, shape }, offset): number {
      vec3.set(raised, base[0], base[1] + FLOOR_CLEARANCE, base[2]);
      return sweepCapsule(wall, world, shape, raised, offset) ? wall.fraction : 1;
    },
  };
}
