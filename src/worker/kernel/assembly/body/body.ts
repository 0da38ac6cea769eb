import { endOf } from "../parts";
import { Stride } from "../playback/stride";
import { UP, V, ZERO } from "../points";
import { ease, lesser } from "../scalars";
import { follow, Spring, valueOf } from "../spring";
import { Brief } from "./brief";
import { Gaze } from "./gaze";
import { Lean } from "./lean";
import { Leg, LEG_BYTES } from "./leg";
import { Pelvis } from "./pelvis";
import { BodyPlan } from "./plan";

/** How much of the hips' twist the spine undoes. The head undoes the rest. */
const SPINE_SHARE: f32 = 0.85;
/** How much of the feet's turn the hips share when standing, and the seconds in which they follow it. */
const HIPS_LAG: f32 = 0.8, LAG_RESPONSE: f32 = 0.15;
/** Seconds in which planting fades in and out. */
const FADE_RESPONSE: f32 = 0.12;
/** Metres that a bound of twice the stride rises by: about what gravity asks of so long a flight. */
const BOUND_HEIGHT: f32 = 0.07;
/** In leg lengths, for each unit of lean: how far feet are put out against it. */
const BRACE: f32 = 0.6;
/** Metres a second between which feet that are not being planted stop following the ground. */
const SHUFFLING: f32 = 2.5, TUMBLING: f32 = 5;

/** What is remembered of one instance's body. Its lean, gaze, pelvis and legs follow it. */
@unmanaged
export class Body {
  private lag: Spring;
  /** From 0 to 1: how far feet are being planted, and how much of the pose plants none. A cut changes both at once. */
  private planting: Spring;
  private freedom: Spring;
  private bound: Spring;
  /** From 0 to 1: how far the legs ignore the ground, which in a roll goes by too fast to follow. */
  tumble: Spring;
  /** Radians that the hips are turned to the left. */
  private twist: f32;
  private wasGrounded: bool;

  get lean(): Lean {
    return changetype<Lean>(endOf(this));
  }

  get gaze(): Gaze {
    return changetype<Gaze>(endOf(this.lean));
  }

  get pelvis(): Pelvis {
    return changetype<Pelvis>(endOf(this.gaze));
  }

  /** 0 is the left. */
  leg(side: usize): Leg {
    return changetype<Leg>(endOf(this.pelvis) + side * LEG_BYTES);
  }

  /** Turns the hips toward the travel, and keeps the chest and the head forward. It returns by how much more than before. */
  twistHips(plan: BodyPlan, brief: Brief, stride: Stride): f32 {
    // Turning on the spot, the chest leads and the hips stay half with the feet.
    const feet = (this.leg(0).foot.yaw + this.leg(1).foot.yaw) / 2;
    this.lag = follow(this.lag, HIPS_LAG * (1 - brief.gait) * feet, LAG_RESPONSE, brief.seconds);
    const twist = valueOf(stride.twist) + valueOf(this.lag), change = twist - this.twist;
    this.twist = twist;
    if (abs(twist) < 1e-4) return change;
    plan.whole.carry(V.about(UP, twist), ZERO, ZERO);
    const back = V.about(UP, -twist * SPINE_SHARE / 2);
    plan.spine.turn(back);
    plan.chest.turn(back);
    plan.head.turn(V.about(UP, -twist * (1 - SPINE_SHARE)));
    return change;
  }

  /** Places the feet, and returns how far the pelvis must be moved for them. `turn` is how far the hips have turned. */
  placeFeet(plan: BodyPlan, brief: Brief, stride: Stride, turn: f32): v128 {
    const seconds = brief.seconds, legLength = plan.leftLeg.length, grounded = brief.grounded === 1;
    const isPlanting = grounded && brief.planted > 0.5;
    // One who jumps as he goes down stairs has still to be spared the last of the capsule's drop.
    const stayedOnGround = this.wasGrounded && (grounded || V.y(brief.move) < 0);
    this.wasGrounded = grounded;
    this.planting = follow(this.planting, isPlanting ? 1 : 0, FADE_RESPONSE, seconds);
    this.freedom = follow(this.freedom, 1 - brief.planted, FADE_RESPONSE, seconds);
    this.bound = follow(this.bound, lesser(stride.bound, 1) * brief.gait, FADE_RESPONSE, seconds);
    const tumble: f32 = (1 - brief.planted) * ease((brief.speed - SHUFFLING) / (TUMBLING - SHUFFLING));
    if (seconds > 0) this.tumble = follow(this.tumble, tumble, FADE_RESPONSE, seconds);
    const leap = BOUND_HEIGHT * stride.flight * valueOf(this.bound);
    const offset = V.withY(V.scale(this.lean.slope, -BRACE * legLength), leap);
    const axis = V.of(Mathf.sin(valueOf(stride.axis)), 0, Mathf.cos(valueOf(stride.axis)));
    const stretch = valueOf(stride.stretch);

    for (let side: usize = 0; side < 2; side++) {
      const leg = this.leg(side), legPlan = side ? plan.rightLeg : plan.leftLeg, own = brief.foot(side);
      const lowest = leg.read(legPlan, axis, stretch, offset), mayTouch = isPlanting && own.contact > 0.5;
      leg.keepOffWall(own, seconds);
      leg.foot.move(brief, mayTouch ? lowest : Infinity, turn, legLength, this.leg(1 - side).foot);
      leg.foot.raise(brief, own.swing, 1 - valueOf(this.freedom));
      leg.terrain.update(brief, own, leg.foot, stayedOnGround);
      leg.aim(legPlan);
    }
    const left = this.leg(0), right = this.leg(1), planting = valueOf(this.planting);
    this.pelvis.ride(brief, stayedOnGround);
    const rise = this.pelvis.rise(brief, left, right, legLength, stretch, planting, valueOf(this.freedom));
    return V.of(
      this.pelvis.sway(brief, left, right, planting),
      rise + leap - valueOf(this.lean.sink) * legLength,
      0,
    );
  }
}

export function bodyBytes(): usize {
  return changetype<usize>(changetype<Body>(0).leg(2));
}
