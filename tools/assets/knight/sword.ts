// The sword, in grip space: the origin in the fist, +Y along the blade, +X along the crossguard.
import type { Part } from "../kit/glb.ts";
import type { Vec3 } from "../../../src/math/expressions.ts";
import { place } from "../kit/mesh.ts";
import { loft, sphere } from "../kit/shapes.ts";
import { EDGE, FULLER, GOLD, LEATHER, TAN } from "./body/palette.ts";
import { bySurface, finished, placed, type Section, shell } from "./body/tailoring.ts";

const GUARD_HEIGHT = 0.078;
const BLADE: [y: number, halfWidth: number][] = [
  [GUARD_HEIGHT, 0.036],
  [0.15, 0.036],
  [0.17, 0.046],
  [0.5, 0.042],
  [0.86, 0.037],
  [1, 0],
];

/** One face of the blade: two bright bevels either side of a dull fuller. */
function bladeFace(): Part[] {
  const strip = (...across: [x: number, z: number][]): ReturnType<typeof loft> =>
    loft(BLADE.map(([y, halfWidth]) => across.map(([x, z]): Vec3 => [x * halfWidth, y, z * halfWidth])), {
      open: true,
    });
  return [
    ...finished(EDGE, [...strip([-1, 0], [-0.3, 0.24]), ...strip([0.3, 0.24], [1, 0])], 10),
    ...finished(FULLER, strip([-0.3, 0.24], [0, 0.14], [0.3, 0.24]), 10),
  ];
}

/** Half of the crossguard, curving toward the blade and flaring at its end. */
function quillon(): Part[] {
  const stations = [[0, 0, 0.024], [0.05, 0, 0.016], [0.1, 0.01, 0.014], [0.135, 0.026, 0.024], [
    0.158,
    0.042,
    0,
  ]];
  const rings = stations.map(([x, rise, size]): Vec3[] => {
    const y = GUARD_HEIGHT + rise;
    return [[x, y + size, 0], [x, y, size], [x, y - size, 0], [x, y, -size]];
  });
  return finished(GOLD, loft(rings), 30);
}

export function sword(): Part[] {
  const wraps = [-0.1, -0.073, -0.046, -0.019, 0.008, 0.035, 0.062].map((y, index): Section => {
    const radius = index % 2 ? 0.02 : 0.017;
    return [y, radius, radius, radius, index % 2 ? TAN : LEATHER];
  });
  const half = [...bladeFace(), ...quillon()];
  return bySurface([
    ...half,
    ...placed(half, { turn: [0, 180, 0] }),
    ...shell({ sections: wraps }, 8),
    ...finished(
      GOLD,
      place(sphere(1, 4, 2), { scale: [0.045, 0.058, 0.032], at: [0, GUARD_HEIGHT + 0.008, 0] }),
      10,
    ),
    ...finished(GOLD, place(sphere(1, 8, 4), { scale: [0.034, 0.034, 0.024], at: [0, -0.12, 0] }), 30),
  ]);
}
