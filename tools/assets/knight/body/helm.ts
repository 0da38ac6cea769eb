import type { Part } from "../../kit/glb.ts";
import {
  cross,
  LEFT,
  minus,
  mixed,
  plus,
  scaled,
  smoothstep,
  sumOf,
  unit,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { mapVertices } from "../../kit/mesh.ts";
import { ring } from "../../kit/shapes.ts";
import { CLOTH, DARK_CLOTH, DULL_STEEL, type Finish, GOLD, SHADOW, STEEL } from "./palette.ts";
import {
  banded,
  chain,
  finished,
  patch,
  placed,
  pointOn,
  reshaped,
  type Shape,
  shell,
  skinned,
} from "./tailoring.ts";

const SKULL: Shape = {
  keel: 0.026,
  sections: [
    [1.565, 0.104, 0.118, 0.112, STEEL],
    [1.63, 0.119, 0.134, 0.126],
    [1.725, 0.123, 0.132, 0.136],
    [1.775, 0.114, 0.118, 0.128],
    [1.818, 0.088, 0.086, 0.1],
    [1.848, 0.046, 0.044, 0.054],
    [1.858, 0, 0, 0],
  ],
};

const BROW: Shape = {
  keel: 0.032,
  sections: [[1.712, 0.12, 0.128, 0.132, GOLD], [1.714, 0.131, 0.142, 0.144], [1.738, 0.13, 0.138, 0.143], [
    1.744,
    0.118,
    0.124,
    0.131,
  ]],
};

/** Two plates that flare over the nape. */
const NAPE: Shape = {
  sections: [
    [1.57, 0.1, 0.1, 0.11, GOLD],
    [1.556, 0.142, 0.14, 0.172],
    [1.572, 0.14, 0.138, 0.166, STEEL],
    [1.618, 0.13, 0.133, 0.146, DULL_STEEL],
    [1.64, 0.126, 0.13, 0.137],
    [1.634, 0.136, 0.14, 0.153, STEEL],
    [1.714, 0.125, 0.134, 0.138],
  ],
};

function face(): Part[] {
  const slot = (angles: number[], heights: number[]): Part[] =>
    finished(SHADOW, patch(SKULL, angles, heights, 0.003));
  return [
    ...slot([-67.5, -45, -22.5, 0, 22.5, 45, 67.5], [1.684, 1.714]),
    ...[-42, -30, -18, 18, 30, 42].flatMap((angle) => slot([angle - 1.8, angle + 1.8], [1.606, 1.63, 1.652])),
    ...finished(GOLD, patch(SKULL, [-6, 0, 6], [1.562, 1.63, 1.716], 0.007), 20),
  ];
}

/** Draws the face down toward its middle, which gives the brow a frown and the chin a point. */
function frowning(parts: Part[]): Part[] {
  return reshaped(parts, (mesh) =>
    mapVertices(mesh, ({ position: [x, y, z] }) => {
      const drop = 0.024 * smoothstep(0, 0.1, z) * (1 - Math.abs(x) / 0.13) * smoothstep(1.83, 1.75, y);
      return { position: [x, y - drop, z] };
    }));
}

/** A ridge from the brow, over the crown, to the back. */
function comb(): Part[] {
  const heights = [1.738, 1.775, 1.818, 1.848];
  const path = [
    ...heights.map((y) => pointOn(SKULL, 0, y, 0)),
    [0, 1.858, 0] as const,
    ...heights.toReversed().map((y) => pointOn(SKULL, 180, y, 0)),
  ];
  const rows = path.map((point): Vec3[] => {
    const outward = unit(minus(point, [0, 1.72, 0]));
    const foot = plus(point, scaled(outward, -0.008));
    return [plus(foot, [-0.018, 0, 0]), plus(point, scaled(outward, 0.02)), plus(foot, [0.018, 0, 0])];
  });
  return banded(rows, [GOLD], true);
}

/** A lock of horsehair along a Bezier curve: thin at its root, full in the middle and pointed. */
function lock(curve: Vec3[], width: number, depth: number, finish: Finish): Part[] {
  const at = (t: number, points = curve): Vec3 =>
    points.length === 1
      ? points[0]
      : at(t, points.slice(1).map((point, index) => mixed(points[index], point, t)));
  const rows = [0.3, 0.7, 0.95, 1, 0.9, 0.68, 0.38, 0].map((fullness, row, { length }) => {
    const t = row / (length - 1);
    const outward = unit(cross(LEFT, minus(at(t + 0.01), at(t))));
    const section = ring(0, fullness * width, fullness * depth, 8);
    return section.map(([x, , z]) => sumOf(at(t), scaled(LEFT, x), scaled(outward, z)));
  });
  return banded(rows, [finish], false, 58);
}

function plume(): Part[] {
  const root: Vec3 = [0, 1.86, -0.03];
  const pair = (make: (side: number) => Part[]): Part[] => [-1, 1].flatMap(make);
  return [
    ...lock([root, [0, 2.03, -0.05], [0, 2, -0.31], [0, 1.78, -0.44]], 0.052, 0.05, CLOTH),
    ...pair((side) =>
      lock(
        [root, [side * 0.03, 1.99, -0.07], [side * 0.085, 1.93, -0.27], [side * 0.07, 1.73, -0.36]],
        0.04,
        0.044,
        CLOTH,
      )
    ),
    ...lock([root, [0, 1.95, -0.1], [0, 1.88, -0.29], [0, 1.66, -0.33]], 0.05, 0.046, DARK_CLOTH),
  ];
}

export function helm(): Part[] {
  const holder = shell({
    sections: [[0, 0.03, 0.03, 0.03, GOLD], [0.03, 0.02, 0.02, 0.02], [0.055, 0.03, 0.03, 0.03], [
      0.055,
      0,
      0,
      0,
    ]],
  }, 8);
  const metal = [
    ...shell(SKULL, 16),
    ...shell(BROW, 16),
    ...shell(NAPE, 10, [72, 288]),
    ...face(),
    ...comb(),
    ...placed(holder, { turn: [-15, 0, 0], at: [0, 1.845, -0.025] }),
  ];
  return [
    ...skinned(frowning(metal), "head"),
    ...skinned(plume(), ([, , z]) => chain(-z, "head", ["plume", 0.03, 0.12], ["plumeTip", 0.16, 0.3])),
  ];
}
