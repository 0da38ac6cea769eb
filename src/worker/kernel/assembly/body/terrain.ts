// The ground under one foot, smoothed so that a stair's edge is a quick rise and not a jump.
import { sub } from "../lanes";
import { V } from "../points";
import { Brief, FootBrief } from "./brief";
import { Foot } from "./foot";
import { follow, Spring, valueOf, withValue } from "../spring";

/** Seconds in which the height closes on a new surface, and the tilt on a new slope. */
const HEIGHT_RESPONSE: f32 = 0.08, TILT_RESPONSE: f32 = 0.18;
/** A foot that rose for a step, and was planted short of it, comes down sooner. */
const PLANTED_RESPONSE: f32 = 0.055;

@unmanaged
export class Terrain {
  private level: Spring;
  private slopeX: Spring;
  private slopeZ: Spring;
  private lastToe: v128;

  /** Under the toe, in model space. */
  get height(): f32 {
    return valueOf(this.level);
  }

  /** Not of unit length. */
  get normal(): v128 {
    return V.of(-valueOf(this.slopeX), 1, -valueOf(this.slopeZ));
  }

  /** In the air, everything eases to nothing. */
  update(brief: Brief, ground: FootBrief, foot: Foot, stayedOnGround: bool): void {
    const slope = V.scale(ground.slope, brief.grounded), seconds = brief.seconds;
    if (stayedOnGround) {
      // Following the slope exactly leaves only steps to be smoothed, so nothing lags on a ramp.
      const rise = V.x(V.dot(slope, sub(foot.toe, brief.leaveBehind(this.lastToe))));
      this.level = withValue(this.level, this.height + rise - V.y(brief.move));
    }
    this.lastToe = foot.toe;
    const target = brief.grounded * ground.height + V.x(V.dot(slope, foot.toe));
    this.level = follow(this.level, target, foot.planted ? PLANTED_RESPONSE : HEIGHT_RESPONSE, seconds);
    this.slopeX = follow(this.slopeX, V.x(slope), TILT_RESPONSE, seconds);
    this.slopeZ = follow(this.slopeZ, V.z(slope), TILT_RESPONSE, seconds);
  }
}
