import { RADIANS } from "../../../math/angles.ts";
import { Spring } from "../../../math/spring.ts";
import type { Motion } from "../motion.ts";
import * as v from "../../../math/frame_vectors.ts";

/** Of the angle at which a body would really balance. The whole of it looks like falling over. */
const SHARE = 0.18;
const GRAVITY = 9.8;
const STEEPEST = Math.tan(13 * RADIANS);
/** Per second: how fast the remembered velocity follows the real one. Their difference is the acceleration. */
const MEMORY = 20;
/** It swings a little past upright, as a body settles. */
const RESPONSE = 0.45, HERTZ = 2;
/** In leg lengths: how far the knees give at the steepest lean. It takes these seconds. */
const DEEPEST = 0.11, SINK_RESPONSE = 0.3;
/** For each m/s that he lands with, up to the last: how fast he sinks, in leg lengths a second, and tips forward. */
const GIVE = 0.55, TIP = 0.22, HARDEST = 13;

const change = v.vector(), leaning = v.vector();

/** Leans a body into its acceleration, which takes in its turns, and bends its knees to that and to a landing. */
export class Lean {
  /** Metres to the left and forward, for each metre of height. */
  readonly x: Spring = new Spring(RESPONSE, HERTZ);
  readonly z: Spring = new Spring(RESPONSE, HERTZ);
  /** In leg lengths. */
  readonly sink: Spring = new Spring(SINK_RESPONSE);
  readonly #velocity = v.vector();
  #fallSpeed = 0.0;

  rotation(out: v.Rotation): v.Rotation {
    return v.arcBetween(out, v.UP, v.set(leaning, this.x.value, 1, this.z.value));
  }

  /** `weight` is how much of this the clips have left undone. */
  update(motion: Motion, grounded: boolean, weight: number): void {
    const { x, y, z, seconds } = motion;
    if (seconds <= 0) return;
    motion.keepHeading(this.#velocity);
    v.subtract(change, v.set(change, x / seconds, 0, z / seconds), this.#velocity);
    v.scale(change, change, 1 - Math.exp(-MEMORY * seconds));
    v.add(this.#velocity, this.#velocity, change);

    const size = v.length(change);
    const slope = grounded ? weight * Math.min(SHARE * size / seconds / GRAVITY, STEEPEST) : 0;
    const impact = grounded ? weight * this.#fallSpeed : 0;
    this.#fallSpeed = grounded ? 0 : Math.min(Math.max(-y / seconds, 0), HARDEST);
    this.sink.velocity += GIVE * impact;
    this.z.velocity += TIP * impact;
    this.x.follow(change[0] * slope / (size || 1), RESPONSE, motion);
    this.z.follow(change[2] * slope / (size || 1), RESPONSE, motion);
    this.sink.follow(DEEPEST * (slope / STEEPEST) ** 2, SINK_RESPONSE, motion);
  }
}
