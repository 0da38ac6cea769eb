import { mix } from "../../math/scalars.ts";

/** What a pose says about its feet. It is blended along with the pose, so each field runs from 0 to 1. */
export class Footing {
  /** Whether the left foot and the right may be on the ground. Only a gait ever says no. */
  left = 1.0;
  right = 1.0;
  /** Whether feet are to be planted at all. */
  planted = 1.0;
  /** How much of the legs' pose comes from a gait. */
  gait = 0.0;

  set(left: number, right: number, planted: number, gait: number): void {
    this.left = left;
    this.right = right;
    this.planted = planted;
    this.gait = gait;
  }

  blend(other: Footing, weight: number): void {
    this.left = mix(this.left, other.left, weight);
    this.right = mix(this.right, other.right, weight);
    this.planted = mix(this.planted, other.planted, weight);
    this.gait = mix(this.gait, other.gait, weight);
  }
}
