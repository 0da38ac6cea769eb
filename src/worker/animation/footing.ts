import { mix } from "../../math/scalars.ts";
import { type Cursor, type Gait, swingAt } from "../model/gait.ts";

/** What a pose says about its feet. It is blended along with the pose, so each field runs from 0 to 1. */
export class Footing {
  /** Whether the left foot and the right may be on the ground. Only a gait ever says no. */
  left = 1.0;
  right = 1.0;
  /** How far up the arc of its swing each is. */
  leftSwing = 0.0;
  rightSwing = 0.0;
  /** Whether feet are to be planted at all. */
  planted = 1.0;
  /** How much of the legs' pose comes from a gait. */
  gait = 0.0;

  /** For a gait at `cursor`, or with `null` for any other clip. */
  set(gait: Gait | null, cursor: Cursor, isPlanted: boolean): void {
    this.left = gait ? cursor.contacts & 1 : 1;
    this.right = gait ? cursor.contacts >> 1 : 1;
    this.leftSwing = gait ? swingAt(cursor, gait.swings[0]) : 0;
    this.rightSwing = gait ? swingAt(cursor, gait.swings[1]) : 0;
    this.planted = isPlanted ? 1 : 0;
    this.gait = gait ? 1 : 0;
  }

  blend(other: Footing, weight: number): void {
    this.left = mix(this.left, other.left, weight);
    this.right = mix(this.right, other.right, weight);
    this.leftSwing = mix(this.leftSwing, other.leftSwing, weight);
    this.rightSwing = mix(this.rightSwing, other.rightSwing, weight);
    this.planted = mix(this.planted, other.planted, weight);
    this.gait = mix(this.gait, other.gait, weight);
  }
}
