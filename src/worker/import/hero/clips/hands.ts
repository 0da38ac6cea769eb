// Fingers for clips that have none of their own.
import type { Clip } from "../../../model/model.ts";
import { fingerBones, FINGERS } from "../humanoid/bones.ts";
import { RADIANS } from "../../../../math/angles.ts";
import { about, FORWARD, minus, turnBetween } from "../../../../math/expressions.ts";
import { type Side, SIDES } from "../names.ts";
import { Pose } from "../rig/pose.ts";
import type { Stance } from "../rig/stance.ts";
import { held, withChannels } from "./bake.ts";

/** Degrees at each joint of a finger, from the knuckle. */
const RELAXED = [25, 35, 20];
const FIST = [70, 85, 50];
/** Where the bones of a right thumb point in a fist, in the T-pose. */
const THUMB_IN_FIST = [[-0.6, -0.65, 0.45], [-0.75, -0.65, -0.1], [-0.8, -0.3, -0.5]];

/** The T-pose, with the finger bones that `chosen` accepts curled. */
export function curlFingers(stance: Stance, chosen: (bone: string) => boolean, degrees = RELAXED): Pose {
  const pose = new Pose(stance.pose.tree, stance.pose.locals);
  for (const side of SIDES) {
    for (const finger of FINGERS.slice(1)) {
      fingerBones(side, finger).forEach((bone, joint) => {
        if (!(bone in stance.humanoid && chosen(bone))) return;
        pose.turn(
          stance.humanoid[bone],
          about(FORWARD, degrees[joint] * RADIANS * (side === "right" ? 1 : -1)),
        );
      });
    }
  }
  return pose;
}

/** A baked clip with one hand closed round a hilt throughout. */
export function withFist(stance: Stance, baked: Clip, side: Side): Clip {
  const nodesOf = (finger: string): number[] =>
    fingerBones(side, finger).filter((bone) => bone in stance.humanoid).map((bone) => stance.humanoid[bone]);
  const pose = curlFingers(stance, (bone) => bone.startsWith(side), FIST);
  const thumb = nodesOf("Thumb");
  thumb.forEach((node, joint) => {
    // The last bone has no joint after it, so it is taken to carry straight on.
    const [from, to] = joint + 1 < thumb.length ? [node, thumb[joint + 1]] : [thumb[joint - 1] ?? node, node];
    const [x, y, z] = THUMB_IN_FIST[joint];
    pose.turn(
      node,
      turnBetween(minus(pose.position(to), pose.position(from)), [side === "right" ? x : -x, y, z]),
    );
  });
  const targets = FINGERS.flatMap(nodesOf).map((node) => ({ node, path: "rotation" } as const));
  return withChannels(baked, held(baked, targets, (node) => pose.locals[node]));
}
