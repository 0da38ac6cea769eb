// Below the belt: the mail skirt, the plates at the hips, and the tabard's two flaps.
import type { Part } from "../../kit/glb.ts";
import { mix } from "../../../../src/math/scalars.ts";
import type { Vec3 } from "../../../../src/math/expressions.ts";
import { cos } from "../../kit/degrees.ts";
import { flip, type Mesh, place } from "../../kit/mesh.ts";
import { loft } from "../../kit/shapes.ts";
import { CLOTH, DARK_CLOTH, DULL_STEEL, GOLD, HOSE, MAIL, STEEL } from "./palette.ts";
import { bothSides, chain, finished, placed, type Shape, shell, skinned } from "./tailoring.ts";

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

/** The left half of the split tabard, on the +Z side. Its hem slants from the `inner` edge's length to the `outer`'s. */
function flap(width: number, inner: number, outer: number): Part[] {
  const point = (across: number, down: number): Vec3 => {
    const fold = -0.012 * down * cos(across * 400);
    const z = mix(0.136, 0.178, Math.sqrt(down)) - mix(0.042, 0.03, down) * across ** 2.5 + fold;
    const x = mix(0.016 * down, mix(0.122, width, down), across);
    return [x, FLAP_TOP - down * mix(inner, outer, across), z];
  };
  const sheet = (columns: number[], rows: number[]): Mesh =>
    loft(rows.map((down) => columns.map((across) => point(across, down))), { open: true });
  const [columns, rows] = [[0, 0.22, 0.45, 0.68, 0.88], [0.92, 0.76, 0.6, 0.45, 0.3, 0.17, 0.07, 0]];
  const lining = flip(sheet([...columns, 1], [1, ...rows]));
  return [
    ...finished(CLOTH, sheet(columns, rows)),
    ...finished(GOLD, [...sheet([...columns, 1], [1, rows[0]]), ...sheet([columns.at(-1)!, 1], rows)]),
    ...finished(DARK_CLOTH, place(lining, { at: [0, 0, -FLAP_THICKNESS] })),
  ];
}

function hung(parts: Part[], face: "Front" | "Back"): Part[] {
  return skinned(
    parts,
    ([, y]) => chain(y, "hips", [`left${face}Flap`, FLAP_TOP, 0.95], [`left${face}Hem`, 0.9, 0.7]),
  );
}

export function skirt(): Part[] {
  const tasset = placed(shell(TASSET, 6, [28, 152]), { at: [0.1, 0, 0] });
  return [
    ...skinned(shell(SEAT, 12), "hips"),
    ...bothSides([
      ...skinned(tasset, ([, y]) => chain(y, "hips", ["leftUpperLeg", 1.03, 0.82])),
      ...hung(flap(0.16, 0.39, 0.32), "Front"),
      ...hung(placed(flap(0.195, 0.38, 0.47), { scale: [1, 1, -1] }), "Back"),
    ]),
  ];
}
