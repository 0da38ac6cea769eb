import type { Capsule } from "../../collision/queries.ts";
import type { Vec3 } from "../../math/vector.ts";

/** A capsule, and the ground that it can cross. */
export interface BodyShape extends Capsule {
  /** The tallest step that it walks up or down, in metres. */
  readonly stepHeight: number;
  /** The steepest slope that it stands on, in degrees. */
  readonly maxSlope: number;
}

export const HUMAN_SHAPE: BodyShape = { radius: 0.3, height: 1.8, stepHeight: 0.35, maxSlope: 45 };

export interface PlacedCapsule {
  readonly shape: BodyShape;
  /** The capsule's lowest point, in world space. */
  readonly base: Vec3;
}
