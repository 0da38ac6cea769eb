// What all of a model's bodies share. Written by animation/body_plan.ts.
import { Bone } from "./bone";
import { Limb } from "./limb";

@unmanaged
export class LegPlan {
  /** The axis that the knee bends about, in the thigh's own space. */
  hinge: v128;
  /** Metres above the ground when the foot is flat on it. */
  toeHeight: f32;
  ankleHeight: f32;
  /** Metres from hip to ankle, with the knee straight. */
  length: f32;
  limb: Limb;
  toe: Bone;
}

/** A socket's axes and origin, in its bone's space. */
@unmanaged
export class Socket {
  guard: v128;
  blade: v128;
  origin: v128;
  bone: Bone;
}

@unmanaged
export class ReachPlan {
  arm: Limb;
  back: Socket;
  hand: Socket;
}

@unmanaged
export class BodyPlan {
  /** Every steered node. */
  whole: Bone;
  spine: Bone;
  /** The spine again on a rig without one, as the neck is the head. */
  chest: Bone;
  neck: Bone;
  head: Bone;
  leftLeg: LegPlan;
  rightLeg: LegPlan;
  reach: ReachPlan | null;
}
