import { vec3 } from "gl-matrix";
import { createHit, sweepSphere } from "../../collision/queries.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { CollisionWorld } from "../../collision/world.ts";
import { isWalkable } from "./footing.ts";
import type { Motor } from "./motor.ts";

/** The arc is followed in chords that grow, since only a near landing needs to be exact. They span 5.7 s. */
const FIRST_CHORD_SECONDS = 0.05;
const CHORD_GROWTH = 1.5;
const CHORDS = 10;

const hit = createHit();
const centre: Vec3 = [0, 0, 0];
const velocity: Vec3 = [0, 0, 0];
const chord: Vec3 = [0, 0, 0];

/** Seconds until the motor lands if nothing steers it: 0 on the ground, and Infinity over a void. */
export function predictLanding(motor: Motor, world: CollisionWorld, gravity: number): number {
  if (motor.grounded) return 0;
  const { base, shape } = motor;
  vec3.set(centre, base[0], base[1] + shape.radius, base[2]);
  vec3.add(velocity, motor.velocity, motor.drift);
  let elapsed = 0;
  for (let index = 0, seconds = FIRST_CHORD_SECONDS; index < CHORDS; index++, seconds *= CHORD_GROWTH) {
    vec3.scale(chord, velocity, seconds);
    chord[1] -= gravity * seconds * seconds / 2;
    const blocked = sweepSphere(hit, world, centre, shape.radius, chord);
    const fraction = blocked ? hit.fraction : 1;
    vec3.scaleAndAdd(centre, centre, chord, fraction);
    velocity[1] -= gravity * seconds * fraction;
    elapsed += seconds * fraction;
    if (!blocked) continue;
    // Something steep ends the arc's level travel. If it is still in the way after that, it is the ground.
    const dropping = velocity[0] === 0 && velocity[2] === 0 && hit.normal[1] > 0;
    if (dropping || isWalkable(shape, hit.normal)) return elapsed;
    vec3.set(velocity, 0, hit.normal[1] < -0.5 ? 0 : velocity[1], 0);
  }
  return Infinity;
}
