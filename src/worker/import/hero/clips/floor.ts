// A borrowed roll or fall was made for another body, and would put a big head, a belly or long arms through the floor.
import { vec3 } from "gl-matrix";
import { RADIANS } from "../../../../math/angles.ts";
import { groupBy } from "../../../group_by.ts";
import { sided, SPINE } from "../humanoid/bones.ts";
import {
  about,
  best,
  cross,
  inverse,
  level,
  middle,
  minus,
  plus,
  positionOf,
  smoothstep,
  transformed,
  turnBetween,
  unit,
  UP,
} from "../../../../math/expressions.ts";
import { type Side, SIDES } from "../names.ts";
import { AROUND, type FleshPoint } from "../rig/flesh.ts";
import type { Pose } from "../rig/pose.ts";
import type { Stance } from "../rig/stance.ts";
import { moveHand, type Transfer } from "./limbs.ts";

/** Metres. A hand that only brushes the ground is left as it was animated. */
const BRUSHING = 0.04;

/** In leg lengths: hips below the first are lying down, and those above the second are not. */
const LYING_HIPS = [0.25, 0.45] as const;
const MAX_ARCH = 25 * RADIANS;

/** Outermost points of some of the body, each in the space of the bone that moves it. */
export type Hull = { node: number; point: vec3 }[];

export interface Hulls extends Record<Side, Hull> {
  trunk: Hull;
  knees: Record<Side, Hull>;
}

/** Those of the head and trunk, of each arm beyond the middle of its forearm, and of each leg about its knee. */
export function hullsOf({ humanoid, pose, flesh }: Stance): Hulls {
  const bones = new Set(Object.values(humanoid));
  const carriers = pose.tree.nearest((node) => bones.has(node));
  function hullOf(among: FleshPoint[], parts: string[]): Hull {
    const fleshByNode = groupBy(among, ({ node }) => carriers[node]);
    return parts.filter((bone) => bone in humanoid).flatMap((bone) => {
      const node = humanoid[bone];
      const toBone = inverse(pose.global(node));
      return AROUND.flatMap((way) =>
        best(fleshByNode.get(node) ?? [], ({ position }) => vec3.dot(position, way)) ?? []
      )
        .map(({ position }) => ({ node, point: transformed(position, toBone) }));
    });
  }
  const [left, right] = SIDES.map((side) => {
    const parts = sided(side, ["LowerArm", "Hand"]);
    const [x] = middle(pose.position(humanoid[parts[0]]), pose.position(humanoid[parts[1]]));
    return hullOf(flesh.filter(({ position }) => Math.abs(position[0]) > Math.abs(x)), parts);
  });
  // A robe or a tail may hang from the hips to the ground, and must not stop the hero from crouching.
  const [, knee] = pose.position(humanoid.leftLowerLeg);
  const [, hip] = pose.position(humanoid.leftUpperLeg);
  const aboveKnees = flesh.filter(({ position }) => position[1] > (knee + 2 * hip) / 3);
  const aboutKnees = flesh.filter(({ position }) => Math.abs(position[1] - knee) < (hip - knee) / 2);
  const knees = {
    left: hullOf(aboutKnees, sided("left", ["UpperLeg", "LowerLeg"])),
    right: hullOf(aboutKnees, sided("right", ["UpperLeg", "LowerLeg"])),
  };
  return { left, right, knees, trunk: hullOf(aboveKnees, ["hips", ...SPINE, "head"]) };
}

function depthOf(hull: Hull, pose: Pose): number {
  return hull.reduce(
    (depth, { node, point }) => Math.max(depth, -transformed(point, pose.global(node))[1]),
    0,
  );
}

/** Lifts the body until none of its trunk is below the ground. */
export function clearGround(transfer: Transfer, { trunk }: Hulls): void {
  const { to, pose } = transfer;
  raiseHead(transfer, trunk);
  const depth = depthOf(trunk, pose);
  if (depth > 0) pose.move(to.humanoid.hips, plus(pose.position(to.humanoid.hips), [0, depth, 0]));
}

/** A lying body bends to rest a big head on the ground, where lifting it all would leave the hips in the air. */
function raiseHead({ from, source, to: { humanoid }, pose }: Transfer, trunk: Hull): void {
  const [head, rest] = [true, false].map((isHead) =>
    trunk.filter(({ node }) => (node === humanoid.head) === isHead)
  );
  const excess = depthOf(head, pose) - depthOf(rest, pose) - 2 * BRUSHING;
  if (!(excess > 0)) return;
  const back = minus(pose.position(humanoid.head), pose.position(humanoid.spine));
  const lying = (1 - smoothstep(...LYING_HIPS, positionOf(source(from.humanoid.hips))[1] / from.legLength)) *
    smoothstep(0.7, 0.95, vec3.length(level(unit(back))));
  const bend = lying * Math.min(excess / vec3.length(back), MAX_ARCH);
  if (bend > 0) pose.turn(humanoid.spine, about(unit(cross(back, UP)), bend));
}

/** Swings a lying leg up from its hip, until a thick knee or shin is out of the ground. */
export function liftKnees({ to: { humanoid }, pose }: Transfer, { knees }: Hulls): void {
  for (const side of SIDES) {
    const depth = depthOf(knees[side], pose) - BRUSHING / 2, hip = humanoid[`${side}UpperLeg`];
    if (!(depth > 0)) continue;
    const thigh = minus(pose.position(humanoid[`${side}LowerLeg`]), pose.position(hip));
    pose.turn(hip, turnBetween(thigh, plus(thigh, [0, Math.min(depth, vec3.length(thigh) / 2), 0])));
  }
}

/** Bends an arm that is too long for the clip, so that its hand stays out of the ground. */
export function liftHands(transfer: Transfer, hulls: Hulls): void {
  const { to, pose } = transfer;
  for (const side of SIDES) {
    const depth = depthOf(hulls[side], pose) - BRUSHING;
    if (depth > 0) moveHand(transfer, side, plus(pose.position(to.humanoid[`${side}Hand`]), [0, depth, 0]));
  }
}
