// The rig at rest: a T-pose, palms down, facing +Z with his left at +X. No joint is rotated at rest.
import {
  compose,
  FORWARD,
  LEFT,
  minus,
  type Quat,
  stretched,
  turnToAxes,
  type Vec3,
} from "../../../src/math/expressions.ts";
import { cos, degreesAbout, sin } from "../kit/degrees.ts";

export const SIDES = ["left", "right"] as const;
export type Side = typeof SIDES[number];
export const SIGN: Record<Side, number> = { left: 1, right: -1 };

/** A point or direction given for the left side, moved to `side`. */
export const onSide = (side: Side, vector: Vec3): Vec3 => stretched(vector, [SIGN[side], 1, 1]);

type Bone = readonly [name: string, parent: string | null, position: Vec3];

function limbs(side: Side): Bone[] {
  const bones: Bone[] = [
    ["Shoulder", "upperChest", [0.04, 1.45, -0.01]],
    ["UpperArm", `${side}Shoulder`, [0.21, 1.44, -0.01]],
    ["LowerArm", `${side}UpperArm`, [0.495, 1.44, -0.02]],
    ["Hand", `${side}LowerArm`, [0.755, 1.44, -0.01]],
    ["Pauldron", `${side}Shoulder`, [0.21, 1.44, -0.01]],
    ["UpperLeg", "hips", [0.1, 0.95, 0]],
    ["LowerLeg", `${side}UpperLeg`, [0.1, 0.525, 0.01]],
    ["Foot", `${side}LowerLeg`, [0.1, 0.1, -0.015]],
    ["Toes", `${side}Foot`, [0.1, 0.025, 0.125]],
    // The tabard hangs from the thighs, so that it stays outside them when foot planting moves a leg.
    ["FrontFlap", `${side}UpperLeg`, [0.09, 1.02, 0.135]],
    ["FrontHem", `${side}FrontFlap`, [0.09, 0.8, 0.16]],
    ["BackFlap", `${side}UpperLeg`, [0.09, 1.02, -0.135]],
    ["BackHem", `${side}BackFlap`, [0.09, 0.8, -0.16]],
  ];
  return bones.map(([name, parent, position]) => [side + name, parent, onSide(side, position)]);
}

/** Parents first, with positions in model space. */
const BONES: readonly Bone[] = [
  ["root", null, [0, 0, 0]],
  ["hips", "root", [0, 1, 0]],
  ["spine", "hips", [0, 1.09, 0]],
  ["chest", "spine", [0, 1.2, 0]],
  ["upperChest", "chest", [0, 1.32, 0]],
  ["neck", "upperChest", [0, 1.5, -0.01]],
  ["head", "neck", [0, 1.585, 0]],
  ["plume", "head", [0, 1.87, -0.04]],
  ["plumeTip", "plume", [0, 1.88, -0.22]],
  ...SIDES.flatMap(limbs),
];

export const JOINTS: readonly string[] = BONES.map(([name]) => name);
export const PARENT: Record<string, string | null> = Object.fromEntries(
  BONES.map(([name, parent]) => [name, parent]),
);
export const REST: Record<string, Vec3> = Object.fromEntries(
  BONES.map(([name, , position]) => [name, position]),
);

/** From a joint's parent to the joint, at rest. */
export const restOffset = (joint: string): Vec3 => minus(REST[joint], REST[PARENT[joint] ?? joint]);

export interface Transform {
  position: Vec3;
  rotation: Quat;
}

/**
 * Grip space (+Y along the blade, +X where the knuckles and the leading edge face) from three angles. At zero the
 * blade points forward, edge down. `raise` swings it up and over in a plane whose top is `tilt` to his right, so
 * changing `raise` alone is a clean cut. `twist` turns it about its own length.
 */
export function bladeRotation([tilt, raise, twist]: Vec3): Quat {
  return compose(
    degreesAbout(FORWARD, tilt),
    degreesAbout(LEFT, -raise),
    degreesAbout(FORWARD, twist),
    turnToAxes([0, -1, 0], FORWARD),
  );
}

/** Degrees by which the hilt lies across the palm toward the fingers, as in a handshake. */
export const GRIP_SLANT = 25;
/** From the left wrist to the middle of the fist. */
export const FIST: Vec3 = [0.088, -0.018, 0.005];
export const SHEATHED_BLADE: Vec3 = [33, 263, 90];

/** Where the sword hangs, relative to a joint. */
export const SOCKETS = {
  hand: {
    parent: "rightHand",
    position: onSide("right", FIST),
    rotation: turnToAxes([-1, 0, 0], [-sin(GRIP_SLANT), 0, cos(GRIP_SLANT)]),
  },
  back: {
    parent: "upperChest",
    position: [-0.215, 0.27, -0.19],
    rotation: bladeRotation(SHEATHED_BLADE),
  },
} satisfies Record<string, Transform & { parent: string }>;
