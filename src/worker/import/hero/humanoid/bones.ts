// VRM 1.0's humanoid bones, and how they hang together.
import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { across, middle, minus, unit } from "../../../../math/expressions.ts";
import { type Side, SIDES } from "../names.ts";

export const SPINE = ["spine", "chest", "upperChest"];
export const ARM = ["UpperArm", "LowerArm", "Hand"];
export const LEG = ["UpperLeg", "LowerLeg", "Foot", "Toes"];
export const FINGERS = ["Thumb", "Index", "Middle", "Ring", "Little"];

export function fingerBones(side: Side, finger: string): string[] {
  const joints = finger === "Thumb"
    ? ["Metacarpal", "Proximal", "Distal"]
    : ["Proximal", "Intermediate", "Distal"];
  return joints.map((joint) => side + finger + joint);
}

export const sided = (side: Side, parts: string[]): string[] => parts.map((part) => side + part);

/** Each chain starts at the bone that it hangs from. */
const CHAINS = [
  ["hips", ...SPINE, "neck", "head"],
  ...SIDES.flatMap((side) => [
    ["hips", ...sided(side, LEG)],
    ["upperChest", `${side}Shoulder`, ...sided(side, ARM)],
    ...FINGERS.map((finger) => [`${side}Hand`, ...fingerBones(side, finger)]),
  ]),
];

/** Every bone that we use, each after the one that it hangs from. */
export const BONES = [...new Set(CHAINS.flat())];

const PARENTS = new Map(CHAINS.flatMap((chain) => chain.slice(1).map((bone, index) => [bone, chain[index]])));

/** The nearest bone that a rig has above `bone`, in the body's anatomy and whatever its tree says. */
export function boneAbove(humanoid: Humanoid, bone: string): string | undefined {
  let above = PARENTS.get(bone);
  while (above && !(above in humanoid)) above = PARENTS.get(above);
  return above;
}

/** The bones without which a rig is not a humanoid. */
export const LIMB_BONES = SIDES.flatMap((side) =>
  sided(side, ["UpperArm", "LowerArm", "UpperLeg", "LowerLeg"])
);

/** The bone that the back socket hangs on. */
export function upperSpine(humanoid: Humanoid): number {
  return humanoid[boneAbove(humanoid, "neck")!];
}

export type Positions = (node: number) => vec3;

/** The point between a bone's left and right. */
export function between(humanoid: Humanoid, part: string, at: Positions): vec3 {
  return middle(at(humanoid[`left${part}`]), at(humanoid[`right${part}`]));
}

/** Unit vectors from the knees to the shoulders, and toward the body's left. */
export function bodyAxes(humanoid: Humanoid, at: Positions): { up: vec3; left: vec3 } {
  const up = unit(minus(between(humanoid, "UpperArm", at), between(humanoid, "LowerLeg", at)));
  const span = (part: string): vec3 => minus(at(humanoid[`left${part}`]), at(humanoid[`right${part}`]));
  return { up, left: unit(across(vec3.add([], span("UpperLeg"), span("UpperArm")), up)) };
}
