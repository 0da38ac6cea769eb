// Turning joints alone lets feet slide and hands part, since no two bodies have the same proportions.
import { mat4, quat, vec3 } from "gl-matrix";
import { vector } from "../../../../math/frame_vectors.ts";
import { clamp } from "../../../../math/scalars.ts";
import { createTwoBones, solveTwoBones } from "../../../../math/two_bones.ts";
import { ARM, LEG, sided } from "../humanoid/bones.ts";
import {
  across,
  FORWARD,
  inverse,
  minus,
  NO_TURN,
  plus,
  positionOf,
  product,
  scaled,
  smoothstep,
  sumOf,
  transformed,
  turnBetween,
  turned,
  turnOf,
  unit,
  UP,
} from "../../../../math/expressions.ts";
import { type Side, SIDES } from "../names.ts";
import type { Pose } from "../rig/pose.ts";
import type { Globals } from "../rig/rig.ts";
import { clearance, type Stance } from "../rig/stance.ts";

/** The most that a limb is stretched, of its full length, so that it never snaps straight. */
const MAX_EXTENSION = 0.999;
/** A leg goes beyond these only where its source's does. Folded or straight, a knee jumps at the least push. */
const EASY_FOLD = 0.55, EASY_EXTENSION = 0.97;
/** The most that the hips drop to let a foot reach, in leg lengths. */
const MAX_DROP = 0.12;
/** In leg lengths: a foot is placed by the ground as it gets this far below its hip, and until it is this far up. */
const HANGING = [0, 0.4] as const, LIFTED = [0.03, 0.25] as const;
/** The most of the way to its hip that an ankle is taken. Nearer, the knee would swing right round. */
const MAX_FOLD = 0.35;
/** In leg lengths, from the ankle to the ball. A human's is 0.2. */
const LONG_INSTEP = 0.35;
/** The height of the hips' up axis, between a body that is tumbling or lying and one that is on its feet. */
const UPRIGHT = [0, 0.8] as const;
/** Wrists nearer than the first share a hilt, and past the second they do not. In arm lengths. */
const SHARED_HILT = [0.35, 0.55] as const;

/** The least and the most that a limb may span, of its full length. */
type Extension = [number, number];

/** A source's pose at one moment, and the target's as it is being made. */
export interface Transfer {
  from: Stance;
  source: Globals;
  to: Stance;
  pose: Pose;
}

/** Puts the ball of each foot where the source's is, to scale, so that it is still whenever that one is. */
export function plantFeet(transfer: Transfer): void {
  const { to, pose } = transfer;
  const ankles = SIDES.map((side) => ankleGoal(transfer, side));
  const extensions = SIDES.map((side) => legExtension(transfer, side));
  const drop = Math.max(...SIDES.map((side, index) => {
    const [hip, knee, ankle] = sided(side, LEG).slice(0, 3).map((bone) => pose.position(to.humanoid[bone]));
    const reach = extensions[index][1] * (vec3.distance(hip, knee) + vec3.distance(knee, ankle));
    const [x, y, z] = minus(hip, ankles[index]);
    // A leg that points forward or up gains nothing from lower hips.
    const drop = y - Math.sqrt(Math.max(reach ** 2 - x ** 2 - z ** 2, 0));
    return clamp(drop, 0, MAX_DROP * to.legLength) * smoothstep(0.4, 0.7, y / reach);
  }));
  const { hips } = to.humanoid;
  pose.move(hips, minus(pose.position(hips), [0, drop, 0]));
  SIDES.forEach((side, index) =>
    reach(transfer, sided(side, LEG), ankles[index], FORWARD, extensions[index])
  );
}

function legExtension({ from, source }: Transfer, side: Side): Extension {
  const [hip, knee, ankle] = sided(side, LEG).slice(0, 3).map((bone) =>
    positionOf(source(from.humanoid[bone]))
  );
  const extension = vec3.distance(hip, ankle) / (vec3.distance(hip, knee) + vec3.distance(knee, ankle) || 1);
  return [Math.min(extension, EASY_FOLD), clamp(extension, EASY_EXTENSION, MAX_EXTENSION)];
}

/**
 * A foot that is long for its leg tips less. Tipped as far as the source's, it would stilt the body at each push-off,
 * and fold the ankle so far that a blend could turn it either way round.
 */
export function levelLongFeet({ from, to, pose }: Transfer): void {
  const upOf = (node: number): vec3 => turned(UP, turnFromStance(to, pose, node));
  const upright = smoothstep(...UPRIGHT, upOf(to.humanoid.hips)[1]);
  for (const side of SIDES) {
    const excess = 1 - Math.max(LONG_INSTEP, instepOf(from, side)) / instepOf(to, side);
    if (!(excess > 0)) continue;
    const nodes = sided(side, ["Foot", "Toes"]).flatMap((bone) => to.humanoid[bone] ?? []);
    const levelled = nodes.map((node) => {
      const turn = quat.slerp([], NO_TURN, turnBetween(upOf(node), UP), upright * excess);
      return product(mat4.fromQuat([], turn), pose.global(node));
    });
    nodes.forEach((node, index) => pose.orient(node, levelled[index]));
  }
}

/** From the ankle to the ball of the foot, in leg lengths. */
function instepOf({ humanoid, pose, soles, legLength }: Stance, side: Side): number {
  const foot = pose.global(humanoid[`${side}Foot`]);
  return vec3.distance(positionOf(foot), transformed(soles[side].ball, foot)) / legLength;
}

function turnFromStance(stance: Stance, pose: Pose, node: number): quat {
  return turnOf(product(pose.global(node), inverse(stance.pose.global(node))));
}

function ankleGoal({ from, source, to, pose }: Transfer, side: Side): vec3 {
  const scale = to.legLength / from.legLength;
  const [sourceFoot, foot] = [from.humanoid[`${side}Foot`], to.humanoid[`${side}Foot`]];
  const [sourceBall, ball] = [from.soles[side].ball, to.soles[side].ball];
  const moved = minus(
    transformed(sourceBall, source(sourceFoot)),
    transformed(sourceBall, from.pose.global(sourceFoot)),
  );
  const wanted = plus(transformed(ball, to.pose.global(foot)), scaled(moved, scale));
  const offset = minus(wanted, transformed(ball, pose.global(foot)));
  const height = clearance(from.soles[side], source(sourceFoot));
  offset[1] = scale * height - clearance(to.soles[side], pose.global(foot));

  // A large head may have lifted the hips to where a foot would go. So one that is off the ground rises with them,
  // and a tucked leg keeps its shape.
  const [sourceHip, hip] = [from.humanoid[`${side}UpperLeg`], to.humanoid[`${side}UpperLeg`]];
  const [, hipHeight] = positionOf(source(sourceHip)), inAir = smoothstep(...LIFTED, height / from.legLength);
  const raised = pose.position(hip)[1] - to.pose.position(hip)[1] -
    scale * (hipHeight - from.pose.position(sourceHip)[1]);
  offset[1] += inAir * Math.max(raised, 0);
  const hang = (hipHeight - positionOf(source(sourceFoot))[1]) / from.legLength;
  const weight = Math.max(smoothstep(...HANGING, hang), 1 - inAir);
  const line = minus(pose.position(foot), pose.position(hip));
  const fold = weight * -vec3.dot(offset, line) / (vec3.dot(line, line) || 1);
  return sumOf(pose.position(foot), scaled(offset, weight), scaled(line, Math.max(fold - MAX_FOLD, 0)));
}

/** Where the source holds something in both hands, keeps the target's left hand by its right. */
export function joinHands(transfer: Transfer): void {
  const { from, source, to, pose } = transfer;
  const armLength = ({ pose, humanoid }: Stance): number =>
    vec3.distance(pose.position(humanoid.leftUpperArm), pose.position(humanoid.leftHand));
  const gap = minus(positionOf(source(from.humanoid.leftHand)), positionOf(source(from.humanoid.rightHand)));
  const weight = 1 - smoothstep(...SHARED_HILT, vec3.length(gap) / armLength(from));
  if (!(weight > 0)) return;
  const beside = plus(pose.position(to.humanoid.rightHand), scaled(gap, armLength(to) / armLength(from)));
  const goal = vec3.lerp([], pose.position(to.humanoid.leftHand), beside, weight);
  moveHand(transfer, "left", goal);
}

export function moveHand(transfer: Transfer, side: Side, wrist: vec3): void {
  reach(transfer, sided(side, ARM), wrist, scaled(FORWARD, -1), [0, MAX_EXTENSION]);
}

/** Two-bone IK that keeps the end's orientation. `bend` is the way that the middle joint points in the T-pose. */
function reach(
  { to, pose }: Transfer,
  bones: string[],
  goal: vec3,
  bend: vec3,
  [least, most]: Extension,
): void {
  const [upper, lower, end] = bones.map((bone) => to.humanoid[bone]);
  const [root, joint, tip] = [upper, lower, end].map((node) => pose.position(node));
  const [near, far] = [vec3.distance(root, joint), vec3.distance(joint, tip)];
  if (!(near > 0 && far > 0)) return;
  const [line, direction] = [unit(minus(tip, root)), unit(minus(goal, root))];

  // A straight limb does not show its bend, so the upper bone's own turn has a say.
  const natural = turned(bend, turnFromStance(to, pose, upper));
  const shown = across(plus(minus(joint, root), scaled(natural, 0.25 * near)), line);
  const solved = solveTwoBones(createTwoBones(), {
    upperLength: near,
    lowerLength: far,
    target: vector(...minus(goal, root)),
    pole: vector(...turned(shown, turnBetween(line, direction))),
    shortest: Math.max(Math.abs(near - far) + 1e-3 * near, least * (near + far)),
    longest: most * (near + far),
  });

  const orientation = pose.global(end);
  pose.turn(upper, turnBetween(minus(joint, root), solved.joint));
  const from = (point: vec3): vec3 => minus(point, pose.position(lower));
  const turn = turnBetween(from(pose.position(end)), from(plus(root, solved.tip)));
  pose.turn(lower, turn);
  pose.orient(end, orientation);
}
