import { sub } from "../lanes";
import { LEFT, UP, V } from "../points";
import { Brief } from "./brief";
import { BodyPlan } from "./plan";
import { clamp, ease, RADIANS } from "../scalars";
import { follow, Spring, valueOf } from "../spring";

const WIDEST: f32 = 60 * RADIANS, STEEPEST: f32 = 25 * RADIANS;
/** The head gives up on a target as it passes from the first of these angles to the second, behind the shoulder. */
const GLIMPSED: f32 = 90 * RADIANS, HIDDEN: f32 = 130 * RADIANS;
const RESPONSE: f32 = 0.35;

/** Turns the neck and head toward a point, within limits. */
@unmanaged
export class Gaze {
  /** Radians to the left, and up. */
  private yaw: Spring;
  private pitch: Spring;

  apply(plan: BodyPlan, brief: Brief): void {
    let yaw: f32 = 0, pitch: f32 = 0;
    if (brief.look !== 0) {
      const sight = sub(brief.lookAt, plan.head.position), bearing = Mathf.atan2(V.x(sight), V.z(sight));
      const weight = brief.look * ease((HIDDEN - abs(bearing)) / (HIDDEN - GLIMPSED));
      yaw = weight * clamp(bearing, -WIDEST, WIDEST);
      pitch = weight * clamp(Mathf.atan2(V.y(sight), V.levelLength(sight)), -STEEPEST, STEEPEST);
    }
    yaw = valueOf(this.yaw = follow(this.yaw, yaw, RESPONSE, brief.seconds));
    pitch = valueOf(this.pitch = follow(this.pitch, pitch, RESPONSE, brief.seconds));
    if (yaw === 0 && pitch === 0) return;

    const half = V.after(V.about(UP, yaw / 2), V.about(LEFT, -pitch / 2));
    plan.neck.turn(half);
    plan.head.turn(half);
  }
}
