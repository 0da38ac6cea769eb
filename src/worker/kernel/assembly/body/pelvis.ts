// Where the pelvis goes, for both legs to reach their feet.
import { V } from "../points";
import { Brief } from "./brief";
import { Leg } from "./leg";
import { clamp, greater, lerp, lesser } from "../scalars";
import { follow, Spring, valueOf, withValue } from "../spring";

/** It follows the ground, and its climb is averaged, over these seconds or these metres, whichever are sooner. */
const RESPONSE: f32 = 0.22, DISTANCE: f32 = 1;
/** Seconds. A spring that was much quicker could overflow. */
const QUICKEST: f32 = 0.001;
/** In leg lengths: how far it sinks for a stride twice the clip's, and for a foot that is out of reach. */
const STRIDE_CROUCH: f32 = 0.16, REACH_CROUCH: f32 = 0.15;
/** In leg lengths: the most that it moves in all, and that a foot is raised before it must rise with it. */
const TRAVEL: f32 = 0.6, HIGHEST_STEP: f32 = 0.5;
/** Metres that it may move with no foot to plant. At its limit it takes every jolt of the capsule. */
const FREE_TRAVEL: f32 = 0.6;
/** Metres a second. */
const RUNNING_SPEED: f32 = 4.5;
/** How much of the way to the supporting foot it goes in a step on the spot, and in how many seconds. */
const SWAY: f32 = 0.3, SWAY_RESPONSE: f32 = 0.22;

@unmanaged
export class Pelvis {
  /** Metres a second that it rises on average. */
  climb: Spring;
  private x: Spring;
  private y: Spring;
  /** Metres a second that a slope was raising him by in the last frame. */
  private slopeClimb: f32;

  /** While one foot steps on the spot, the weight goes over the other. It returns the metres to the left. */
  sway(brief: Brief, left: Leg, right: Leg, planting: f32): f32 {
    const isLeft = left.foot.isStepping, support = isLeft ? right.foot : left.foot;
    const share: f32 = isLeft === right.foot.isStepping ? 0 : SWAY * (1 - brief.gait) * planting;
    return valueOf(this.x = follow(this.x, share * V.x(support.toe), SWAY_RESPONSE, brief.seconds));
  }

  /** It follows a slope at once. On stairs it keeps the average rate of climb, and takes none of the capsule's steps. */
  ride(brief: Brief, stayedOnGround: bool): void {
    const seconds = brief.seconds, step = V.y(brief.move);
    if (seconds <= 0) return;
    const slopeClimb: f32 = stayedOnGround ? slopeRise(brief) / seconds : 0;
    this.climb = withValue(this.climb, valueOf(this.climb) + slopeClimb - this.slopeClimb);
    this.slopeClimb = slopeClimb;
    this.climb = follow(this.climb, stayedOnGround ? step / seconds : 0, responseAt(brief.speed), seconds);
    if (stayedOnGround) this.y = withValue(this.y, valueOf(this.y) + valueOf(this.climb) * seconds - step);
  }

  /** It returns the metres above its animation. `stretch` is the stride's, and `planting` and `freedom` the body's. */
  rise(brief: Brief, left: Leg, right: Leg, legLength: f32, stretch: f32, planting: f32, freedom: f32): f32 {
    if (brief.seconds <= 0) return valueOf(this.y);
    // Standing, it sinks until both legs reach. Running, the lower foot is already leaving.
    const lower = lesser(left.terrain.height, right.terrain.height);
    const higher = greater(left.terrain.height, right.terrain.height);
    const reachable = clamp(lesser(left.headroom, right.headroom), lower - REACH_CROUCH * legLength, lower);
    const pace = lesser(brief.speed / RUNNING_SPEED, 1);
    const moving = lerp(lower, (lower + higher) / 2, pace);
    const level = greater(lerp(reachable, moving, brief.gait), higher - HIGHEST_STEP * legLength);
    const crouch = STRIDE_CROUCH * legLength * greater(stretch, 0);
    const free = follow(this.y, planting * level - crouch, responseAt(brief.speed), brief.seconds);
    const limit = lerp(TRAVEL * legLength, FREE_TRAVEL, freedom);
    return valueOf(this.y = withValue(free, clamp(valueOf(free), -limit, limit)));
  }
}

function responseAt(speed: f32): f32 {
  return clamp(DISTANCE / speed, QUICKEST, RESPONSE);
}

/** Metres that his travel rises on the slope that both feet's planes agree on. One alone may be a heel on a stair. */
function slopeRise(brief: Brief): f32 {
  const left = V.x(V.dot(brief.foot(0).slope, brief.move)),
    right = V.x(V.dot(brief.foot(1).slope, brief.move));
  return clamp(left, lesser(right, 0), greater(right, 0));
}
