import type { Skeleton } from "../../kernel/skeleton.ts";
import type { Leg } from "../../model/ready_model.ts";
import type { FootCue } from "./foot.ts";
import { Limb, type LimbGoal } from "./limb.ts";
import * as v from "../../../math/frame_vectors.ts";

/** One of a model's legs, with room for what is worked out for it in a frame. The model's instances take turns in it. */
export class LegPlan {
  readonly limb: Limb;
  readonly cue: FootCue = {
    toe: v.vector(),
    lowest: 0.0,
    mayTouch: false,
    planted: 0.0,
    gait: 0.0,
    swing: 0.0,
    matched: 0.0,
  };
  /** From the toe to the ankle, as animated. */
  readonly instep: v.Vector = v.vector();
  /** How the foot is to be turned from its animation. */
  readonly turn: v.Rotation = v.rotation();
  readonly goal: LimbGoal & { bend: v.Vector } = {
    end: v.vector(),
    rotation: v.rotation(),
    bend: v.vector(),
    swivel: 0.0,
    slack: 0.0,
  };

  constructor(skeleton: Skeleton, readonly leg: Leg) {
    this.limb = new Limb(skeleton, leg.hip, leg.knee, leg.ankle);
  }
}
