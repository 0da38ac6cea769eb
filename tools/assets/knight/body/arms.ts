// The left arm is modelled, and mirrored. Its shells are drawn along +Y from the shoulder, then laid along +X.
import type { Part } from "../../kit/glb.ts";
import { plus, type Vec3 } from "../../../../src/math/expressions.ts";
import { type Mesh, place } from "../../kit/mesh.ts";
import { box } from "../../kit/shapes.ts";
import { FIST, GRIP_SLANT, REST } from "../skeleton.ts";
import { CLOTH, DULL_STEEL, GOLD, LEATHER, MAIL, SOLE, STEEL, TAN } from "./palette.ts";
import { bothSides, chain, finished, placed, type Shape, shell, skinned } from "./tailoring.ts";

const SLEEVE: Shape = {
  sections: [
    [-0.06, 0.06, 0.07, 0.07, CLOTH],
    [0.03, 0.072, 0.074, 0.074],
    [0.12, 0.066, 0.068, 0.068],
    [0.2, 0.07, 0.072, 0.072, GOLD],
    [0.216, 0.071, 0.073, 0.073, MAIL],
    [0.214, 0.056, 0.058, 0.058],
    [0.25, 0.052, 0.052, 0.056],
    [0.285, 0.05, 0.048, 0.058],
    [0.32, 0.05, 0.05, 0.055],
    [0.38, 0.048, 0.048, 0.05],
  ],
};

const GAUNTLET: Shape = {
  sections: [
    [0.36, 0.046, 0.046, 0.048, SOLE],
    [0.335, 0.068, 0.064, 0.076, GOLD],
    [0.356, 0.067, 0.063, 0.073, STEEL],
    [0.43, 0.056, 0.056, 0.06],
    [0.505, 0.043, 0.046, 0.046, TAN],
    [0.507, 0.048, 0.052, 0.052],
    [0.535, 0.046, 0.051, 0.051, LEATHER],
    [0.56, 0.028, 0.036, 0.036],
  ],
};

/** A domed plate over a joint, facing +Y. */
export function cop(radius: number): Part[] {
  const sections = ([[-0.5, 0, DULL_STEEL], [-0.2, 0.86, GOLD], [0, 1], [0.14, 0.86, STEEL], [0.46, 0.52], [
    0.62,
    0,
  ]] as const)
    .map(([y, size, finish]) =>
      [y * radius, size * radius, size * radius * 1.15, size * radius * 1.15, finish] as const
    );
  return shell({ sections }, 8);
}

/** The great plate of the shoulder, a dome about +Y. */
const PAULDRON: Shape = {
  roundness: 0.9,
  sections: [
    [0.02, 0, 0, 0, MAIL],
    [-0.012, 0.136, 0.126, 0.126, GOLD],
    [0.012, 0.134, 0.124, 0.124],
    [0.014, 0.126, 0.117, 0.117, DULL_STEEL],
    [0.036, 0.12, 0.112, 0.112, STEEL],
    [0.04, 0.124, 0.116, 0.116],
    [0.078, 0.095, 0.088, 0.088],
    [0.1, 0.048, 0.044, 0.044],
    [0.108, 0, 0, 0],
  ],
};

/** The plates that overlap down the arm from under it. */
const LAMES: Shape = {
  sections: [
    [0.02, 0.078, 0.08, 0.08, STEEL],
    [0.112, 0.088, 0.094, 0.094, DULL_STEEL],
    [0.104, 0.075, 0.078, 0.078, STEEL],
    [0.152, 0.081, 0.085, 0.085, DULL_STEEL],
    [0.148, 0.066, 0.068, 0.068],
  ],
};

function fist(): Part[] {
  const lump = (size: Vec3, bevel: number, at: Vec3, turn?: Vec3): Mesh =>
    place(box(size, bevel), { at, turn });
  const fingers = [-1, 0, 1].flatMap((finger) =>
    lump([0.062, 0.074, 0.036], 0.013, [0.018, 0, finger * 0.032])
  );
  return [
    ...finished(LEATHER, lump([0.1, 0.062, 0.094], 0.02, [0.05, -0.004, 0])),
    ...finished(LEATHER, place(fingers, { turn: [0, GRIP_SLANT / 2, 0], at: FIST })),
    ...finished(LEATHER, lump([0.075, 0.034, 0.034], 0.011, [0.062, -0.034, 0.046], [0, -12, -28])),
    ...finished(STEEL, lump([0.088, 0.022, 0.092], 0.009, [0.064, 0.026, 0]), 20),
  ];
}

export function arms(): Part[] {
  const shoulder = REST.leftUpperArm;
  const alongArm = (parts: Part[]): Part[] => placed(parts, { turn: [0, 0, -90], at: shoulder });
  const elbow = placed(cop(0.052), { turn: [-90, 0, 0], at: plus(REST.leftLowerArm, [0, 0, -0.04]) });
  return bothSides([
    ...skinned(
      alongArm(shell(SLEEVE, 10)),
      ([x]) => chain(x, "leftShoulder", ["leftUpperArm", 0.13, 0.26], ["leftLowerArm", 0.44, 0.55]),
    ),
    ...skinned(alongArm(shell(GAUNTLET, 10)), ([x]) => chain(x, "leftLowerArm", ["leftHand", 0.73, 0.78])),
    ...skinned(alongArm(shell(LAMES, 10)), "leftUpperArm"),
    ...skinned(elbow, () => ({ leftUpperArm: 0.5, leftLowerArm: 0.5 })),
    ...skinned(
      placed(shell(PAULDRON, 16), { turn: [0, 0, 4], at: plus(shoulder, [0.012, 0.028, 0]) }),
      "leftPauldron",
    ),
    ...skinned(placed(fist(), { scale: 1.08, at: REST.leftHand }), "leftHand"),
  ]);
}
