import { all, mix } from "../lanes";
import { lerp } from "../scalars";

/** The feet of any pose but a gait's. */
export const BOTH_DOWN: v128 = f32x4(1, 1, 0, 0);

/** What a pose says about its feet. It is blended along with the pose, so each number runs from 0 to 1. */
@unmanaged
export class Footing {
  /** Whether the left foot and the right may be on the ground, and then how far up the arc of its swing each is. */
  feet: v128;
  /** Whether feet are to be planted at all, and how much of the legs' pose comes from a gait. */
  planted: f32;
  gait: f32;
  /** The weight of all that has been added. */
  private total: f32;

  reset(): void {
    this.feet = BOTH_DOWN;
    this.planted = 1;
    this.gait = this.total = 0;
  }

  /** Makes it the weighted mean of all that has been added since it was reset. */
  add(feet: v128, planted: f32, gait: f32, weight: f32): void {
    this.total += weight;
    if (weight > 0) this.blend(feet, planted, gait, weight / this.total);
  }

  blend(feet: v128, planted: f32, gait: f32, share: f32): void {
    this.feet = mix(this.feet, feet, all(share));
    this.planted = lerp(this.planted, planted, share);
    this.gait = lerp(this.gait, gait, share);
  }
}
