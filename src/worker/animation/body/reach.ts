// Takes the right hand to the hilt on the back, so that the sword can change sockets without moving.
import { mat4, quat, vec3 } from "gl-matrix";
import type { HeroInfo, Humanoid, Socket } from "../../../protocol/hero.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { ease } from "../scalars.ts";
import { type LimbGoal, solveLimb } from "./limb.ts";
import { positionOf } from "./posture.ts";

/** Metres from the hilt within which the hand is pulled all the way, and beyond which it is left alone. */
const NEAR = 0.3, FAR = 0.9;
/** The cosine of half the widest angle that the hand is turned all the way through. */
const WHOLLY_TURNED = 0.8;

const [back, hand] = [mat4.create(), mat4.create()];
const [wrist, grip, target] = [vec3.create(), vec3.create(), vec3.create()];
const [rotation, handRotation] = [quat.create(), quat.create()];
const NO_TURN = quat.create();
const goal: LimbGoal = { end: vec3.create(), rotation, bend: null, swivel: 0 };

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
  // The clip brings the hand near, and this only closes the gap. A far pull would go through the shoulder, and
  // a turn near 180 degrees could flip to the other way round.
  const nearness = ease((FAR - vec3.distance(wrist, target)) / (FAR - NEAR));
  vec3.lerp(goal.end, wrist, target, weight * nearness);
  quat.slerp(rotation, NO_TURN, rotation, weight * ease(Math.abs(rotation[3]) / WHOLLY_TURNED));
  solveLimb(skeleton, rightUpperArm, rightLowerArm, rightHand, goal);
}
