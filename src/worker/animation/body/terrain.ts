// The ground under one foot, smoothed so that a stair's edge is a quick rise and not a jump.
import type { Motion } from "../motion.ts";
import { Spring } from "../../../math/spring.ts";
import * as v from "../../../math/frame_vectors.ts";
import type { Foot } from "./foot.ts";

/** Seconds in which the height closes on a new surface, and the tilt on a new slope. */
const HEIGHT_RESPONSE = 0.08, TILT_RESPONSE = 0.18;
/** A foot that rose for a step, and was planted short of it, comes down sooner. */
const PLANTED_RESPONSE = 0.055;

export class Terrain {
  /** Under the toe, in model space. */
  readonly height: Spring = new Spring();
  readonly #slopeX = new Spring();
  readonly #slopeZ = new Spring();
  readonly #toe = v.vector();

  /** Not of unit length. */
  normal(out: v.Vector): v.Vector {
    return v.set(out, -this.#slopeX.value, 1, -this.#slopeZ.value);
  }

  /** `plane` indexes a ground plane in the request. It is -1 in the air, where everything eases to nothing. */
  follow(
    packet: Float64Array,
    plane: number,
    { toe, planted }: Foot,
    motion: Motion,
    stayedOnGround: boolean,
  ): void {
    const slopeX = plane < 0 ? 0 : packet[plane + 1], slopeZ = plane < 0 ? 0 : packet[plane + 2];
    const target = plane < 0 ? 0 : packet[plane] + slopeX * toe[0] + slopeZ * toe[2];
    if (stayedOnGround) {
      // Following the slope exactly leaves only steps to be smoothed, so nothing lags on a ramp.
      motion.leaveBehind(this.#toe);
      this.height.value += slopeX * (toe[0] - this.#toe[0]) + slopeZ * (toe[2] - this.#toe[2]) - motion.y;
    }
    v.copy(this.#toe, toe);
    this.height.follow(target, planted ? PLANTED_RESPONSE : HEIGHT_RESPONSE, motion);
    this.#slopeX.follow(slopeX, TILT_RESPONSE, motion);
    this.#slopeZ.follow(slopeZ, TILT_RESPONSE, motion);
  }
}
