// Whether someone who is moved from outside is on the ground.
import { vec3 } from "gl-matrix";
import { createHit } from "../../collision/queries.ts";
import type { Vec3 } from "../../math/vector.ts";
import { STEP_SECONDS } from "../intent.ts";
import type { CharacterRecord } from "../rules/record.ts";

/** Metres above the ground at which he still stands on it, as a physics engine's capsule does on a slope. */
const STANDING_GAP = 0.1;
/** Metres within which the ground is looked for, to time a landing. */
const SEARCH_DEPTH = 8;
/** A capsule can rest on an edge anywhere within its radius. */
const RIM = [[1, 0], [-1, 0], [0, 1], [0, -1]];
/** His climb is averaged over these seconds. In the air it is further from that average than these m/s. */
const TREND_SECONDS = 0.15, FALLING_CHANGE = 0.7;
/** After these seconds of a steady climb he stands on something that the world lacks, unless he falls this fast. */
const STEADY_SECONDS = 0.2, PLUMMET_SPEED = 8;

const hit = createHit();
const origin: Vec3 = [0, 0, 0];

export class Support {
  /** Metres from his feet down to the ground that is straight below. Negative if he is under it. */
  drop = 0;
  #trend = 0;
  #steadySeconds = Infinity;

  /** Call it in each step, once he has his position and velocity. */
  isGrounded(character: CharacterRecord): boolean {
    const rising = character.velocity[1];
    this.#trend += (rising - this.#trend) * STEP_SECONDS / TREND_SECONDS;
    const isSteady = Math.abs(rising - this.#trend) < FALLING_CHANGE && rising > -PLUMMET_SPEED;
    this.#steadySeconds = isSteady ? this.#steadySeconds + STEP_SECONDS : 0;
    this.drop = dropAt(character, 0, 0);
    if (character.motor.grounded ? isSteady : this.#steadySeconds > STEADY_SECONDS) return true;
    return this.drop < STANDING_GAP || RIM.some(([x, z]) => dropAt(character, x, z) < STANDING_GAP);
  }
}

function dropAt({ position, surroundings, motor: { shape } }: CharacterRecord, x: number, z: number): number {
  vec3.set(
    origin,
    position[0] + x * shape.radius,
    position[1] + shape.stepHeight,
    position[2] + z * shape.radius,
  );
  return surroundings.probe(hit, origin, SEARCH_DEPTH) ? position[1] - hit.point[1] : Infinity;
}
