// Below the belt: the mail skirt, the plates at the hips, and the tabard's two flaps.
import type { Part } from "../../kit/glb.ts";
import { cos, lerp, smoothstep, type Vec3 } from "../../kit/math.ts";
import { flip, place, type Weights } from "../../kit/mesh.ts";
import { loft } from "../../kit/shapes.ts";
import { CLOTH, DARK_CLOTH, DULL_STEEL, GOLD, HOSE, MAIL, STEEL } from "./palette.ts";
import { blend, bothSides, chain, finished, placed, type Shape, shell, skinned } from "./tailoring.ts";

const SEAT: Shape = {
  roundness: 0.85,
  sections: [[0.84, 0, 0, 0, HOSE], [0.87, 0.16, 0.085, 0.095, MAIL], [0.94, 0.18, 0.105, 0.118], [
    1.02,
    0.16,
    0.112,
    0.112,
  ]],
};

const TASSET: Shape = {
  sections: [
    [0.8, 0.1, 0.1, 0.1, GOLD],
    [0.79, 0.134, 0.122, 0.122],
    [0.81, 0.133, 0.122, 0.122, STEEL],
    [0.9, 0.112, 0.112, 0.112, DULL_STEEL],
    [0.894, 0.125, 0.122, 0.122, STEEL],
    [0.96, 0.104, 0.116, 0.116],
    [1.015, 0.072, 0.104, 0.104],
  ],
};

const FLAP_TOP = 1.02;
const FLAP_THICKNESS = 0.005;

/** A flap on the +Z side. `across` runs from -1 to 1 and `down` from 0 to 1. Its hem is cut to a point or a fork. */
function flap(width: number, drop: (across: number) => number): Part[] {
  const point = (across: number, down: number): Vec3 => {
    const fold = 0.011 * down * cos(across * 410);
    const z = lerp(0.136, 0.182, Math.sqrt(down)) - lerp(0.042, 0.036, down) * Math.abs(across) ** 2.5 + fold;
    return [across * lerp(0.118, width, down), FLAP_TOP - down * drop(across), z];
  };
  const sheet = (columns: number[], rows: number[]): ReturnType<typeof loft> =>
    loft(rows.map((down) => columns.map((across) => point(across, down))), { open: true });
  const [columns, rows] = [[-0.87, -0.66, -0.44, -0.22, 0, 0.22, 0.44, 0.66, 0.87], [
    0.92,
    0.74,
    0.56,
    0.38,
    0.2,
    0.07,
    0,
  ]];
  const [allColumns, allRows] = [[-1, ...columns, 1], [1, ...rows]];
  return [
    ...finished(CLOTH, sheet(columns, rows)),
    ...finished(GOLD, [
      ...sheet(allColumns, [1, rows[0]]),
      ...sheet([-1, columns[0]], rows),
      ...sheet([columns.at(-1)!, 1], rows),
    ]),
    ...finished(DARK_CLOTH, place(flip(sheet(allColumns, allRows)), { at: [0, 0, -FLAP_THICKNESS] })),
  ];
}

function flapWeights(face: "Front" | "Back"): (position: Vec3) => Weights {
  return ([x, y]) => {
    const side = (name: string): Weights =>
      chain(y, "hips", [`${name}${face}Flap`, FLAP_TOP, 0.95], [`${name}${face}Hem`, 0.88, 0.72]);
    return blend(side("right"), side("left"), smoothstep(-0.11, 0.11, x));
  };
}

export function skirt(): Part[] {
  const tasset = placed(shell(TASSET, 6, [28, 152]), { at: [0.1, 0, 0] });
  const back = flap(0.185, (across) => 0.36 + 0.11 * Math.abs(across));
  return [
    ...skinned(shell(SEAT, 12), "hips"),
    ...bothSides(skinned(tasset, ([, y]) => chain(y, "hips", ["leftUpperLeg", 1.03, 0.82]))),
    ...skinned(flap(0.135, (across) => 0.42 - 0.08 * Math.abs(across)), flapWeights("Front")),
    ...skinned(placed(back, { turn: [0, 180, 0] }), flapWeights("Back")),
  ];
}
