import type { Part } from "../../kit/glb.ts";
import { times, type Vec3 } from "../../../../src/math/expressions.ts";
import { cos, sin } from "../../kit/degrees.ts";
import { flip, type Mesh, place, polygon, type Weights } from "../../kit/mesh.ts";
import { box, loft, sphere } from "../../kit/shapes.ts";
import { CLOTH, DARK_CLOTH, GOLD, HOSE, LEATHER, STEEL, TAN } from "./palette.ts";
import { chain, finished, patch, placed, pointOn, type Shape, shell, skinned } from "./tailoring.ts";

const CUIRASS: Shape = {
  roundness: 0.85,
  keel: 0.012,
  sections: [
    [1.04, 0.148, 0.108, 0.108, STEEL],
    [1.12, 0.152, 0.114, 0.108],
    [1.2, 0.176, 0.138, 0.12],
    [1.29, 0.2, 0.156, 0.136],
    [1.38, 0.206, 0.148, 0.14],
    [1.45, 0.196, 0.116, 0.124],
    [1.5, 0.15, 0.078, 0.094],
    [1.525, 0.07, 0.05, 0.06],
  ],
};

const BELT: Shape = {
  roundness: 0.85,
  sections: [[1.005, 0.16, 0.12, 0.12, LEATHER], [1.008, 0.178, 0.146, 0.146], [
    1.076,
    0.17,
    0.14,
    0.134,
    TAN,
  ], [1.082, 0.148, 0.11, 0.106]],
};

/** A rolled hood around the neck. */
const COWL: Shape = {
  sections: [
    [1.45, 0.128, 0.134, 0.14, CLOTH],
    [1.485, 0.15, 0.15, 0.158],
    [1.52, 0.138, 0.13, 0.146, DARK_CLOTH],
    [1.527, 0.118, 0.112, 0.124, CLOTH],
    [1.552, 0.116, 0.112, 0.122],
    [1.57, 0.075, 0.075, 0.085, HOSE],
    [1.62, 0.07, 0.07, 0.07],
  ],
};

function spineWeights([, y]: Vec3): Weights {
  return chain(y, "hips", ["spine", 1.06, 1.16], ["chest", 1.14, 1.27], ["upperChest", 1.24, 1.38], [
    "neck",
    1.5,
    1.6,
  ]);
}

/** The tabard above the belt, on the side that faces `facing` degrees. */
function bib(facing: number): Part[] {
  const heights = CUIRASS.sections.slice(0, -1).map(([y]) => y);
  const strip = (angles: number[], lift: number): Mesh =>
    patch(CUIRASS, angles.map((angle) => facing + angle), heights, lift);
  return [
    ...finished(CLOTH, strip([-46, -30, -14, 0, 14, 30, 46], 0.007)),
    ...finished(GOLD, [...strip([-53, -46], 0.007), ...strip([46, 53], 0.007)]),
  ];
}

/** The strap that carries the sword, from the right shoulder to the left hip. */
function baldric(): Part[] {
  const course = [[-48, 1.5], [-36, 1.45], [-22, 1.38], [-3, 1.29], [20, 1.2], [34, 1.16], [50, 1.12], [
    84,
    1.07,
  ]];
  const section = [[-9, 0.004], [-8, 0.021], [8, 0.021], [9, 0.004]];
  const strap = (turn: (angle: number) => number): Mesh => {
    const rows = course.map(([angle, y]) =>
      section.map(([across, lift]) => pointOn(CUIRASS, turn(angle + across), y + across * 0.0012, lift))
    );
    return loft(rows, { open: true });
  };
  return finished(LEATHER, [...flip(strap((angle) => angle)), ...strap((angle) => 180 - angle)]);
}

/** His badge, a beacon's eight rays, facing +Z. */
function star(radius: number): Part[] {
  const outline = times(16, (index): Vec3 => {
    const reach = radius * [1, 0.36, 0.62, 0.36][index % 4];
    return [reach * cos(22.5 * index), 1.15 * reach * sin(22.5 * index), 0];
  });
  return finished(
    GOLD,
    outline.flatMap((point, index) => polygon([[0, 0, radius * 0.14], point, outline[(index + 1) % 16]])),
    1,
  );
}

function beltFittings(): Part[] {
  const pouch = [
    ...finished(LEATHER, box([0.095, 0.1, 0.055], 0.016)),
    ...finished(TAN, place(box([0.102, 0.05, 0.064], 0.012), { at: [0, 0.032, 0] })),
    ...finished(GOLD, place(box([0.02, 0.026, 0.01]), { at: [0, 0.008, 0.032] })),
  ];
  const studs = [-50, 50, 90, 126, 162, 198].flatMap((angle) =>
    place(sphere(0.015, 4, 2), { turn: [0, angle, 0], at: pointOn(BELT, angle, 1.042, 0) })
  );
  return [
    ...finished(GOLD, studs),
    ...finished(GOLD, place(box([0.085, 0.085, 0.02], 0.008), { at: [0, 1.042, 0.146] }), 20),
    ...finished(LEATHER, place(box([0.046, 0.046, 0.01]), { at: [0, 1.042, 0.153] })),
    ...placed(pouch, { turn: [0, -112, 0], at: pointOn(BELT, -118, 1.03, 0.022) }),
  ];
}

export function torso(): Part[] {
  return [
    ...skinned([
      ...shell(CUIRASS, 20),
      ...shell(COWL, 14),
      ...bib(0),
      ...bib(180),
      ...baldric(),
      ...placed(star(0.082), { at: [0, 1.315, 0.185] }),
      ...placed(star(0.105), { scale: [1, 1, 0.7], turn: [5, 180, 0], at: [0, 1.3, -0.159] }),
    ], spineWeights),
    ...skinned([...shell(BELT, 20), ...beltFittings()], "hips"),
  ];
}
