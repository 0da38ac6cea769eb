// White, flat-shaded shapes, to be smoothed, painted and placed.
import { stretched, times, type Vec3 } from "../../../src/math/expressions.ts";
import { cos, sin } from "./degrees.ts";
import { type Mesh, polygon } from "./mesh.ts";

export type Point = readonly [number, number];

export interface LoftOptions {
  /** Leaves each ring's last point unjoined to its first, for a sheet. */
  open?: boolean;
  /** Fills the first and last rings, which must be convex. */
  caps?: boolean;
}

/** A skin over rings of equal length. It faces out if they run anticlockwise, seen from beyond the last. */
export function loft(rings: readonly (readonly Vec3[])[], { open, caps }: LoftOptions = {}): Mesh {
  const count = rings[0].length;
  const sides = rings.slice(1).flatMap((above, row) =>
    times(open ? count - 1 : count, (index) => {
      const [below, next] = [rings[row], (index + 1) % count];
      return polygon([below[index], below[next], above[next], above[index]]);
    }).flat()
  );
  return caps ? [...sides, ...polygon(rings[0].toReversed()), ...polygon(rings.at(-1)!)] : sides;
}

/** A level ellipse about the Y axis, from +Z toward +X: the order for a loft that rises. */
export function ring(y: number, radiusX: number, radiusZ: number, sides: number): Vec3[] {
  return times(sides, (side) => [radiusX * sin(360 * side / sides), y, radiusZ * cos(360 * side / sides)]);
}

/** Turns `[radius, y]` points, listed from the bottom, about the Y axis. A radius of 0 closes an end. */
export function lathe(profile: readonly Point[], sides: number): Mesh {
  return loft(profile.map(([radius, y]) => ring(y, radius, radius, sides)));
}

export function sphere(radius: number, sides: number, rows = Math.ceil(sides / 2)): Mesh {
  const parallel = (degrees: number): Point => [radius * sin(degrees), -radius * cos(degrees)];
  return lathe(times(rows + 1, (row) => parallel(180 * row / rows)), sides);
}

/** A convex, anticlockwise `[x, y]` outline, made `depth` thick about z = 0. */
export function prism(outline: readonly Point[], depth: number): Mesh {
  return loft([-depth / 2, depth / 2].map((z) => outline.map(([x, y]): Vec3 => [x, y, z])), { caps: true });
}

const QUADRANTS: readonly Vec3[] = [[1, 1, 1], [1, 1, -1], [-1, 1, -1], [-1, 1, 1]];

/** A box about the origin: 12 triangles, or 44 with its edges cut back by `bevel`. */
export function box([width, height, depth]: Vec3, bevel = 0): Mesh {
  const level = (y: number, inset: number): Vec3[] => {
    const [x, z] = [width / 2 - bevel, depth / 2 - bevel];
    const corner: Vec3[] = [[x, y, z + bevel - inset], [x + bevel - inset, y, z]];
    return QUADRANTS.flatMap((signs, index) =>
      (index % 2 ? corner.toReversed() : corner).map((point) => stretched(point, signs))
    );
  };
  const top = height / 2;
  const rings = [level(-top, bevel), level(bevel - top, 0), level(top - bevel, 0), level(top, bevel)];
  return loft(rings, { caps: true });
}
