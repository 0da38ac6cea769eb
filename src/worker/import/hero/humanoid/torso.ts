import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { across, minus } from "../../../../math/expressions.ts";
import type { Figure } from "../rig/figure.ts";
import { between, bodyAxes } from "./bones.ts";

/** How far a bone of the trunk may be from the body's axis, and from its middle plane, in torso lengths. */
const MAX_LEAN = 0.6;
const MAX_SIDEWAYS = 0.15;

/** Where nodes are on a body whose limbs are known. Distances are in lengths of its torso. */
export interface Torso {
  /** 0 at the thighs and 1 at the shoulders. */
  height(point: vec3): number;
  fromPelvis(node: number): number;
  /** Whether a node is on the body's middle, and is not named for a side. */
  isCentral(node: number): boolean;
}

export function torsoOf({ positions, names }: Figure, limbs: Humanoid): Torso {
  const at = (node: number): vec3 => positions[node];
  const [pelvis, shoulders] = [between(limbs, "UpperLeg", at), between(limbs, "UpperArm", at)];
  const length = vec3.distance(pelvis, shoulders);
  const { up, left } = bodyAxes(limbs, at);
  const height = (point: vec3): number => vec3.dot(minus(point, pelvis), up) / length;
  return {
    height,
    fromPelvis: (node) => vec3.distance(at(node), pelvis) / length,
    isCentral(node): boolean {
      const offset = across(minus(at(node), height(at(node)) > 0.5 ? shoulders : pelvis), up);
      return !names[node].side && vec3.length(offset) < MAX_LEAN * length &&
        Math.abs(vec3.dot(offset, left)) < MAX_SIDEWAYS * length;
    },
  };
}
