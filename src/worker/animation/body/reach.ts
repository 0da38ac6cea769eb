// Takes the right hand to the hilt on the back, so that the sword can change sockets without moving.
import { mat4, quat, vec3 } from "gl-matrix";
import type { HeroInfo, Humanoid, Socket } from "../../../protocol/hero.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { type LimbGoal, solveLimb } from "./limb.ts";
import { positionOf } from "./posture.ts";

const [back, hand] = [mat4.create(), mat4.create()];
const [wrist, grip, target] = [vec3.create(), vec3.create(), vec3.create()];
const [rotation, handRotation] = [quat.create(), quat.create()];
const NO_TURN = quat.create();
/** The elbow goes out to the right and forward. */
const goal: LimbGoal = { end: vec3.create(), rotation, bend: vec3.fromValues(-0.8, 0, 0.6), swivel: 0 };

function socketMatrix(out: mat4, skeleton: Skeleton, { node, offset }: Socket): mat4 {
  return mat4.multiply(out, skeleton.readGlobal(out, node), offset);
}

export function reachForHilt(
  skeleton: Skeleton,
  { rightUpperArm, rightLowerArm, rightHand }: Humanoid,
  sockets: NonNullable<HeroInfo["sockets"]>,
  weight: number,
): void {
  mat4.getRotation(rotation, socketMatrix(back, skeleton, sockets.back));
  mat4.getRotation(handRotation, socketMatrix(hand, skeleton, sockets.hand));
  quat.normalize(rotation, quat.multiply(rotation, rotation, quat.conjugate(handRotation, handRotation)));

  vec3.subtract(grip, positionOf(wrist, skeleton, rightHand), mat4.getTranslation(grip, hand));
  vec3.add(target, mat4.getTranslation(target, back), vec3.transformQuat(grip, grip, rotation));
  vec3.lerp(goal.end, wrist, target, weight);
  quat.slerp(rotation, NO_TURN, rotation, weight);
  solveLimb(skeleton, rightUpperArm, rightLowerArm, rightHand, goal);
}
