// Where one toe goes. A planted toe is fixed to the ground. A free one follows the animation, carrying what is left
// of its offset from it, and is kept clear of the ground, so that a toe is never seen to move along it.
import { all, mix, sub } from "../lanes";
import { V } from "../points";
import { Brief } from "./brief";
import { clamp, ease, greater, lerp, lesser, RADIANS } from "../scalars";

/** Leg lengths and radians from its animated place at which a foot steps, once the other is down. */
const STEP_DISTANCE: f32 = 0.24, STEP_ANGLE: f32 = 26 * RADIANS;
/** Here it steps without waiting, and here it pivots on the toe rather than twist further. */
const STUMBLE_DISTANCE: f32 = 0.5, WIDEST_ANGLE: f32 = 60 * RADIANS;
const STEP_SECONDS: f32 = 0.24;
/** The top of a step's arc, for each metre of its length, and at most. */
const ARC_SLOPE: f32 = 0.3, HIGHEST_ARC: f32 = 0.09;
/** Metres: the top of a swing is at least this high, however low a short leg or a shuffling clip would have it. */
const LOWEST_SWING: f32 = 0.068;
/** The fastest that an arc rises or comes down, in metres a second. A step that cuts another short takes over from its height. */
const ARC_SPEED: f32 = 1.5;
/** A free toe keeps this many metres above the ground, and takes this long to get there and to come down. */
const CLEARANCE: f32 = 0.03, LIFT_SECONDS: f32 = 0.025;
/** Seconds over which a toe that has just left the ground starts to move along it. */
const PEEL_SECONDS: f32 = 0.06;
/** A toe that lands while it is still moving comes to rest over this many seconds, on its way down. */
const BRAKE_SECONDS: f32 = 0.018;
/** Metres above flat: a foot that no gait vouches for lands below the first, and lifts above the second. */
const TOUCHING: f32 = 0.025, LIFTED: f32 = 0.04;
/** A gait's contact is believed this much higher, since blending gaits lifts their feet. */
const GAIT_ALLOWANCE: f32 = 0.06;
/** Metres a second over the ground at which a low foot is lifted as in a swing, and a matched clip's does not land. */
const PASSING_SPEED: f32 = 2.5;
/** How many times sooner than that its lift is whole. */
const LIFT_HASTE: f32 = 1.5;
/** How much sooner a foot catches up with a matched clip, whose steps are quick. */
const MATCHED_HASTE: f32 = 1;
/** A planted toe within this many metres of flat is pressed flat. */
const PRESS: f32 = 0.02;

@unmanaged
export class Foot {
  /** The toe as animated and as placed, in model space, with its height measured from flat. */
  animated: v128;
  toe: v128;
  /** Where it is planted, or last was, and how far that was from its animation when it left. */
  private lock: v128;
  private offset: v128;
  /** Over the ground, in the last frame that it was free. */
  private velocity: v128;
  /** Radians that the foot is turned to the left of its animation. */
  yaw: f32;
  /** From 0 on the ground to 1 clear of it. */
  lift: f32;
  /** Metres that a step of its own lifts it now, where no gait does. */
  stepHeight: f32;
  footfalls: u32;
  private brakeSeconds: f32;
  private brakeTotal: f32;
  private yawOffset: f32;
  private arc: f32;
  /** How high either kind of arc has it now. */
  private hop: f32;
  /** Of the step that began when it last left the ground. */
  private secondsLeft: f32;
  planted: bool;
  /** It is taking a step that the animation does not have, and must finish that before it lands. */
  isStepping: bool;

  /**
   * Plants it or moves it on. `lowest` is the height of the animated toe or heel, whichever is nearer to flat, or
   * Infinity where the graph keeps it off the ground. `turn` is how far the body, hips included, has turned.
   */
  move(brief: Brief, lowest: f32, turn: f32, legLength: f32, other: Foot): void {
    this.lock = brief.leaveBehind(this.lock);
    this.toe = brief.leaveBehind(this.toe);
    const touches = lowest < (this.planted ? LIFTED : TOUCHING) + GAIT_ALLOWANCE * brief.gait;
    if (this.planted) {
      this.brake(brief.seconds);
      this.yaw = clamp(this.yaw - turn, -WIDEST_ANGLE, WIDEST_ANGLE);
      if (!touches || this.mustStep(legLength, other)) this.release();
    }
    // One that lands has swung for the whole frame. Brought down for the whole of it too, it would be seen to skid in.
    const descent = this.planted ? brief.seconds : brief.seconds / 2;
    if (!this.planted) {
      this.swing(brief);
      if (!touches) this.isStepping = false;
      else if (brief.matched * this.pace < 1 && (!this.isStepping || this.secondsLeft === 0)) this.plant();
    }
    if (this.planted) this.toe = this.lock;
    this.lift = clamp(this.lift + (this.planted ? -descent : brief.seconds) / LIFT_SECONDS, 0, 1);
  }

  /** Sets the toe's height. `swing` is as in its brief, and `clear` is how much of the pose is to be lifted clear. */
  raise(brief: Brief, swing: f32, clear: f32): void {
    const gait = brief.gait, most = ARC_SPEED * brief.seconds;
    const arc = this.arc * Mathf.sin(Mathf.PI * this.secondsLeft / STEP_SECONDS);
    const passing: f32 = this.planted ? 0 : (this.isStepping ? 1 : 1 - gait) * ease(LIFT_HASTE * this.pace);
    const least = (LOWEST_SWING - CLEARANCE) * greater(swing / greater(gait, 0.5), passing);
    this.hop += clamp(greater(arc, least) - this.hop, -most, most);
    this.stepHeight += clamp((this.isStepping ? arc * (1 - gait) : 0) - this.stepHeight, -most, most);
    const height = V.y(this.animated), free = greater(height, clear * (CLEARANCE + this.hop));
    this.toe = V.withY(this.toe, lerp(greater(height - PRESS, 0), free, this.lift));
  }

  release(): void {
    this.planted = false;
    this.isStepping = true;
    this.secondsLeft = STEP_SECONDS;
    this.yawOffset = this.yaw;
    this.offset = V.withY(sub(this.lock, this.animated), 0);
    this.arc = lesser(ARC_SLOPE * V.length(this.offset), HIGHEST_ARC - CLEARANCE);
  }

  private get pace(): f32 {
    return V.levelLength(this.velocity) / PASSING_SPEED;
  }

  private mustStep(legLength: f32, other: Foot): bool {
    const distance = V.levelLength(sub(this.lock, this.animated)) / legLength;
    const isAwkward = distance > STEP_DISTANCE || abs(this.yaw) > STEP_ANGLE;
    return distance > STUMBLE_DISTANCE || (isAwkward && other.planted);
  }

  private swing(brief: Brief): void {
    this.secondsLeft = greater(this.secondsLeft - brief.seconds * (1 + MATCHED_HASTE * brief.matched), 0);
    const remaining = ease(this.secondsLeft / STEP_SECONDS);
    const peeled = ease((STEP_SECONDS - this.secondsLeft) / PEEL_SECONDS);
    const next = mix(this.lock, V.addScaled(this.animated, this.offset, remaining), all(peeled));
    if (brief.seconds > 0) this.velocity = V.scale(sub(next, this.toe), 1 / brief.seconds);
    this.toe = next;
    this.yaw = this.yawOffset * remaining;
  }

  private plant(): void {
    this.planted = true;
    this.isStepping = false;
    this.footfalls++;
    this.lock = this.toe;
    this.brakeSeconds = this.brakeTotal = BRAKE_SECONDS * this.lift;
  }

  private brake(seconds: f32): void {
    this.brakeSeconds = greater(this.brakeSeconds - seconds, 0);
    if (this.brakeSeconds === 0) return;
    this.lock = V.addScaled(this.lock, this.velocity, seconds * this.brakeSeconds / this.brakeTotal);
  }
}
