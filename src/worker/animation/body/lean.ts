import { radians } from "../scalars.ts";
import { Spring } from "../spring.ts";
import type { Motion } from "../stride.ts";
import * as v from "../vectors.ts";

/** Of the angle at which a body would really balance. The whole of it looks like falling over. */
const SHARE = 0.16;
const GRAVITY = 9.8;
const STEEPEST = Math.tan(radians(11));
/** Per second: how fast the remembered velocity follows the real one. Their difference is the acceleration. */
const MEMORY = 14;
const RESPONSE = 0.25;

const leaning = v.vector();

/** Leans a body into its acceleration, which takes in its turns. */
export class Lean {
  readonly rotation: v.Rotation = v.rotation();
  readonly #x = new Spring();
  readonly #z = new Spring();
  #velocityX = 0.0;
  #velocityZ = 0.0;

  update({ x, z, turn, seconds }: Motion, weight: number): void {
    if (seconds <= 0) return;
    const cosine = Math.cos(turn), sine = Math.sin(turn);
    const oldX = cosine * this.#velocityX - sine * this.#velocityZ;
    const oldZ = sine * this.#velocityX + cosine * this.#velocityZ;
    const taken = 1 - Math.exp(-MEMORY * seconds);
    const changeX = (x / seconds - oldX) * taken, changeZ = (z / seconds - oldZ) * taken;
    this.#velocityX = oldX + changeX;
    this.#velocityZ = oldZ + changeZ;

    const change = Math.sqrt(changeX * changeX + changeZ * changeZ);
    const slope = weight * Math.min(SHARE * change / seconds / GRAVITY, STEEPEST) / (change || 1);
    const leanX = this.#x.follow(changeX * slope, RESPONSE, seconds);
    const leanZ = this.#z.follow(changeZ * slope, RESPONSE, seconds);
    v.arcBetween(this.rotation, v.UP, v.set(leaning, leanX, 1, leanZ));
  }
}
