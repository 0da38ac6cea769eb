// Where one toe goes. A planted toe is fixed to the ground. A free one follows the animation, carrying what is left
// of its offset from it, and is kept clear of the ground, so that a toe is never seen to move along it.
import { RADIANS } from "../../../math/angles.ts";
import { clamp, ease, mix } from "../../../math/scalars.ts";
import type { Motion } from "../motion.ts";
import * as v from "../../../math/frame_vectors.ts";

/** Leg lengths and radians from its animated place at which a foot steps, once the other is down. */
const STEP_DISTANCE = 0.24, STEP_ANGLE = 26 * RADIANS;
/** Here it steps without waiting, and here it pivots on the toe rather than twist further. */
const STUMBLE_DISTANCE = 0.5, WIDEST_ANGLE = 60 * RADIANS;
const STEP_SECONDS = 0.24;
/** The top of a step's arc, for each metre of its length, and at most. */
const ARC_SLOPE = 0.3, HIGHEST_ARC = 0.09;
/** Metres: the top of a swing is at least this high, however low a short leg or a shuffling clip would have it. */
const LOWEST_SWING = 0.068;
/** The fastest that an arc rises or comes down, in metres a second. A step that cuts another short takes over from its height. */
const ARC_SPEED = 1.5;
/** A free toe keeps this many metres above the ground, and takes this long to get there and to come down. */
const CLEARANCE = 0.03, LIFT_SECONDS = 0.025;
/** Seconds over which a toe that has just left the ground starts to move along it. */
const PEEL_SECONDS = 0.06;
/** A toe that lands while it is still moving comes to rest over this many seconds, on its way down. */
const BRAKE_SECONDS = 0.018;
/** Metres above flat: a foot that no gait vouches for lands below the first, and lifts above the second. */
const TOUCHING = 0.025, LIFTED = 0.04;
/** A gait's contact is believed this much higher, since blending gaits lifts their feet. */
const GAIT_ALLOWANCE = 0.06;
/** Metres a second over the ground at which a low foot is lifted as in a swing, and a matched clip's does not land. */
const PASSING_SPEED = 2.5;
/** How many times sooner than that its lift is whole. */
const LIFT_HASTE = 1.5;
/** How much sooner a foot catches up with a matched clip, whose steps are quick. */
const MATCHED_HASTE = 1;
/** A planted toe within this many metres of flat is pressed flat. */
const PRESS = 0.02;

const next = v.vector();

/** What the animation wants of a foot in this frame. */
export interface FootCue {
  /** The toe, with its height measured from flat. */
  toe: v.Vector;
  /** Of the toe or the heel, whichever is nearer to flat. */
  lowest: number;
  /** Whether the graph lets it be on the ground. */
  mayTouch: boolean;
  /** From 0 to 1: how much of the pose has planted feet. The rest plays as it was made, and is not lifted clear. */
  planted: number;
  /** From 0 to 1: how much of the pose is a gait. */
  gait: number;
  /** From 0 to 1: how far up the arc of a gait's swing it is. */
  swing: number;
  /** From 0 to 1: how much of the pose is a clip that places its feet for this very motion. */
  matched: number;
}

export class Foot {
  planted = false;
  footfalls = 0;
  /** The toe in model space, with its height measured from flat. */
  readonly toe: v.Vector = v.vector();
  /** Radians that the foot is turned to the left of its animation. */
  yaw = 0.0;
  /** From 0 on the ground to 1 clear of it. */
  lift = 0.0;
  /** Metres that a step of its own lifts it now, where no gait does. */
  stepHeight = 0.0;
  /** Where it is planted, or last was. */
  readonly #lock = v.vector();
  readonly #offset = v.vector();
  /** Over the ground, in the last frame that it was free. */
  readonly #velocity = v.vector();
  #brakeSeconds = 0.0;
  #brakeTotal = 0.0;
  #yawOffset = 0.0;
  #arc = 0.0;
  /** How high either kind of arc has it now. */
  #hop = 0.0;
  #freeSeconds = STEP_SECONDS;
  /** The animation has lifted it since it was last planted, so it need not finish a step before it lands. */
  #wasLifted = true;

  constructor(readonly legLength: number) {}

  /** Whether it is taking a step that the animation does not have. */
  get isStepping(): boolean {
    return !this.planted && !this.#wasLifted;
  }

  /** `turn` is how far the body, hips included, has turned. */
  update(cue: FootCue, other: Foot, motion: Motion, turn: number): void {
    const { seconds } = motion;
    motion.leaveBehind(this.#lock);
    motion.leaveBehind(this.toe);
    const limit = (this.planted ? LIFTED : TOUCHING) + GAIT_ALLOWANCE * cue.gait;
    const touches = cue.mayTouch && cue.lowest < limit;
    if (this.planted) {
      this.#brake(seconds);
      this.yaw = clamp(this.yaw - turn, -WIDEST_ANGLE, WIDEST_ANGLE);
      if (!touches || this.#mustStep(cue, other)) this.release(cue.toe);
    }
    let pace = 0, liftSeconds = this.planted ? -seconds : seconds;
    if (!this.planted) {
      this.#swing(cue, seconds);
      pace = Math.sqrt(this.#velocity[0] ** 2 + this.#velocity[2] ** 2) / PASSING_SPEED;
      this.#wasLifted ||= !touches;
      if (touches && cue.matched * pace < 1 && (this.#wasLifted || this.#freeSeconds >= STEP_SECONDS)) {
        this.#plant();
        // It has swung for the whole of this frame. Brought down for the whole of it too, it would be seen to skid in.
        liftSeconds = -seconds / 2;
      }
    }
    if (this.planted) v.copy(this.toe, this.#lock);

    this.lift = clamp(this.lift + liftSeconds / LIFT_SECONDS, 0, 1);
    const arc = this.#arc * Math.sin(Math.PI * Math.min(this.#freeSeconds / STEP_SECONDS, 1));
    const swing = (LOWEST_SWING - CLEARANCE) *
      Math.max(
        cue.swing / Math.max(cue.gait, 0.5),
        (this.isStepping ? 1 : 1 - cue.gait) * ease(LIFT_HASTE * pace),
      );
    const most = ARC_SPEED * seconds;
    this.#hop += clamp(Math.max(arc, swing) - this.#hop, -most, most);
    this.stepHeight += clamp((this.isStepping ? arc * (1 - cue.gait) : 0) - this.stepHeight, -most, most);
    const height = cue.toe[1];
    this.toe[1] = mix(
      Math.max(height - PRESS, 0),
      Math.max(height, cue.planted * (CLEARANCE + this.#hop)),
      this.lift,
    );
  }

  release(animated: v.Vector): void {
    this.planted = this.#wasLifted = false;
    this.#freeSeconds = 0;
    this.#yawOffset = this.yaw;
    v.subtract(this.#offset, this.#lock, animated)[1] = 0;
    this.#arc = Math.min(ARC_SLOPE * v.length(this.#offset), HIGHEST_ARC - CLEARANCE);
  }

  #mustStep({ toe }: FootCue, other: Foot): boolean {
    const x = this.#lock[0] - toe[0], z = this.#lock[2] - toe[2];
    const distance = Math.sqrt(x * x + z * z) / this.legLength;
    const isAwkward = distance > STEP_DISTANCE || Math.abs(this.yaw) > STEP_ANGLE;
    return distance > STUMBLE_DISTANCE || (isAwkward && other.planted);
  }

  #swing({ toe: animated, matched }: FootCue, seconds: number): void {
    this.#freeSeconds += seconds * (1 + MATCHED_HASTE * matched);
    const remaining = 1 - ease(this.#freeSeconds / STEP_SECONDS);
    v.addScaled(next, animated, this.#offset, remaining);
    v.lerp(next, this.#lock, next, ease(this.#freeSeconds / PEEL_SECONDS));
    if (seconds > 0) v.scale(this.#velocity, v.subtract(this.#velocity, next, this.toe), 1 / seconds);
    v.copy(this.toe, next);
    this.yaw = this.#yawOffset * remaining;
  }

  #plant(): void {
    this.planted = true;
    this.footfalls++;
    v.copy(this.#lock, this.toe);
    this.#brakeSeconds = this.#brakeTotal = BRAKE_SECONDS * this.lift;
  }

  #brake(seconds: number): void {
    if (this.#brakeSeconds <= seconds) return void (this.#brakeSeconds = 0);
    this.#brakeSeconds -= seconds;
    v.addScaled(this.#lock, this.#lock, this.#velocity, seconds * this.#brakeSeconds / this.#brakeTotal);
  }
}
