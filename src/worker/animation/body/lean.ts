import { RADIANS } from "../../../math/angles.ts";
import { Spring } from "../../../math/spring.ts";
import type { Motion } from "../motion.ts";
import * as v from "../../../math/frame_vectors.ts";

/** Of the angle at which a body would really balance. The whole of it looks like falling over. */
const SHARE = 0.16;
const GRAVITY = 9.8;
const STEEPEST = Math.tan(11 * RADIANS);
/** Per second: how fast the remembered velocity follows the real one. Their difference is the acceleration. */
const MEMORY = 14;
const RESPONSE = 0.25;

const change = v.vector(), leaning = v.vector();

/** Leans a body into its acceleration, which takes in its turns. */
export class Lean {
  readonly #x = new Spring();
  readonly #z = new Spring();
  readonly #velocity = v.vector();

  update(out: v.Rotation, motion: Motion, weight: number): void {
    if (motion.seconds > 0) this.#follow(motion, weight);
    v.arcBetween(out, v.UP, v.set(leaning, this.#x.value, 1, this.#z.value));
  }

  #follow(motion: Motion, weight: number): void {
    const { x, z, seconds } = motion;
    motion.keepHeading(this.#velocity);
    v.subtract(change, v.set(change, x / seconds, 0, z / seconds), this.#velocity);
    v.scale(change, change, 1 - Math.exp(-MEMORY * seconds));
    v.add(this.#velocity, this.#velocity, change);

    const size = v.length(change);
    const slope = weight * Math.min(SHARE * size / seconds / GRAVITY, STEEPEST) / (size || 1);
    this.#x.follow(change[0] * slope, RESPONSE, motion);
    this.#z.follow(change[2] * slope, RESPONSE, motion);
  }
}
