// The left leg is modelled about the Y axis, moved under its hip, and mirrored.
import type { Part } from "../../kit/glb.ts";
import type { Vec3 } from "../../../../src/math/expressions.ts";
import { REST } from "../skeleton.ts";
import { cop } from "./arms.ts";
import { DULL_STEEL, type Finish, GOLD, HOSE, LEATHER, SOLE, STEEL, TAN } from "./palette.ts";
import {
  banded,
  bothSides,
  chain,
  finished,
  patch,
  placed,
  type Shape,
  shell,
  skinned,
} from "./tailoring.ts";

const THIGH: Shape = {
  sections: [
    [0.42, 0.056, 0.058, 0.06, HOSE],
    [0.48, 0.06, 0.068, 0.056],
    [0.525, 0.064, 0.074, 0.052],
    [0.58, 0.07, 0.08, 0.064],
    [0.7, 0.086, 0.094, 0.086],
    [0.82, 0.095, 0.1, 0.1],
    [0.9, 0.092, 0.098, 0.104],
    [0.98, 0.066, 0.08, 0.085],
  ],
};

const CUISSE: Shape = {
  keel: 0.008,
  sections: [[0.575, 0.077, 0.086, 0.07, STEEL], [0.7, 0.094, 0.101, 0.09], [
    0.79,
    0.1,
    0.105,
    0.1,
    DULL_STEEL,
  ], [0.795, 0.09, 0.094, 0.09]],
};

const BOOT: Shape = {
  sections: [
    [0.07, 0.052, 0.055, 0.07, LEATHER],
    [0.125, 0.047, 0.046, 0.061],
    [0.19, 0.047, 0.045, 0.06],
    [0.26, 0.06, 0.055, 0.078],
    [0.33, 0.07, 0.062, 0.093],
    [0.392, 0.068, 0.064, 0.087, SOLE],
    [0.382, 0.084, 0.086, 0.101, TAN],
    [0.448, 0.088, 0.086, 0.096, SOLE],
    [0.44, 0.054, 0.056, 0.056],
  ],
};

const GREAVE: Shape = {
  keel: 0.014,
  sections: [
    [0.125, 0.061, 0.066, 0.07, GOLD],
    [0.143, 0.058, 0.058, 0.069, STEEL],
    [0.19, 0.056, 0.054, 0.068],
    [0.26, 0.069, 0.063, 0.086],
    [0.33, 0.078, 0.068, 0.1],
    [0.39, 0.074, 0.066, 0.094],
  ],
};

/** A strap that holds the greave on, around the back of the boot. */
function strap(y: number): Part[] {
  return finished(TAN, patch(BOOT, [100, 120, 150, 180, 210, 240, 260], [y - 0.012, y + 0.012], 0.005));
}

const SOLE_THICKNESS = 0.02;

/** Arches over the sole, from heel to toe. */
const INSTEP: [z: number, halfWidth: number, height: number, finish?: Finish][] = [
  [-0.094, 0, 0.05, LEATHER],
  [-0.088, 0.036, 0.085],
  [-0.05, 0.054, 0.125],
  [0.025, 0.056, 0.135, STEEL],
  [0.08, 0.062, 0.104, DULL_STEEL],
  [0.079, 0.06, 0.094, STEEL],
  [0.128, 0.065, 0.08, DULL_STEEL],
  [0.127, 0.062, 0.071, STEEL],
  [0.18, 0.05, 0.06],
  [0.215, 0.02, 0.04],
  [0.222, 0, SOLE_THICKNESS],
];

function foot(): Part[] {
  const arch = [[1, 0], [0.95, 0.5], [0.58, 0.88], [0, 1], [-0.58, 0.88], [-0.95, 0.5], [-1, 0]];
  const upper = INSTEP.map(([z, halfWidth, height]) =>
    arch.map(([x, y]): Vec3 => [x * halfWidth, SOLE_THICKNESS + y * (height - SOLE_THICKNESS), z])
  );
  // The heel stands proud of the arch, which shows when he runs.
  const welt = (z: number, halfWidth: number, underside = 0): Vec3[] =>
    [[-1, SOLE_THICKNESS], [-1, underside], [1, underside], [1, SOLE_THICKNESS]].map((
      [x, y],
    ) => [x * halfWidth, y, z]);
  const sole = [
    welt(-0.098, 0),
    welt(-0.092, 0.04),
    welt(-0.055, 0.058),
    welt(-0.01, 0.059),
    welt(-0.008, 0.059, 0.014),
    welt(0.08, 0.066),
    welt(0.128, 0.07),
    welt(0.184, 0.054),
    welt(0.22, 0.023),
    welt(0.228, 0),
  ];
  return [
    ...banded(upper, INSTEP.map((row) => row[3]), true),
    ...banded(sole, [SOLE, SOLE, SOLE, SOLE, LEATHER]),
  ];
}

export function legs(): Part[] {
  const knee = placed(cop(0.066), { turn: [90, 0, 0], at: [0, REST.leftLowerLeg[1], 0.062] });
  const leg = [
    shell(THIGH, 12),
    shell(CUISSE, 7, [-90, 120]),
    shell(BOOT, 12),
    shell(GREAVE, 8, [-112, 112]),
    strap(0.17),
    strap(0.3),
  ].flat();
  const parts = [
    ...skinned(
      leg,
      ([, y]) =>
        chain(y, "hips", ["leftUpperLeg", 1.02, 0.88], ["leftLowerLeg", 0.59, 0.46], [
          "leftFoot",
          0.16,
          0.07,
        ]),
    ),
    ...skinned(knee, () => ({ leftUpperLeg: 0.4, leftLowerLeg: 0.6 })),
    ...skinned(foot(), ([, , z]) => chain(z, "leftFoot", ["leftToes", 0.09, 0.15])),
  ];
  return bothSides(placed(parts, { at: [REST.leftUpperLeg[0], 0, 0] }));
}
