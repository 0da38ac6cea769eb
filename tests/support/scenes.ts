// Levels built in code. A shape is a list of triangles, nine numbers each, wound counter-clockwise from outside.
import { buildBvh, type Bvh } from "../../src/collision/bvh.ts";
import { rotateY, type Vec3 } from "../../src/math/vector.ts";
import { type CollisionWorld, createWorld } from "../../src/collision/world.ts";
import { RADIANS } from "../../src/math/angles.ts";

export type Shape = number[];

export function quad(a: Vec3, b: Vec3, c: Vec3, d: Vec3): Shape {
  return [a, b, c, a, c, d].flat();
}

export function floor(halfSize = 100, y = 0): Shape {
  return quad([-halfSize, y, -halfSize], [-halfSize, y, halfSize], [halfSize, y, halfSize], [
    halfSize,
    y,
    -halfSize,
  ]);
}

/** A surface from `left` to `right` in x, through a line of [z, y] points. It faces up where z grows. */
export function strip(profile: [number, number][], left = -50, right = 50): Shape {
  return profile.slice(1).flatMap(([z, y], index) => {
    const [fromZ, fromY] = profile[index];
    return quad([left, fromY, fromZ], [left, y, z], [right, y, z], [right, fromY, fromZ]);
  });
}

export function box([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3): Shape {
  return [
    ...strip([[z0, y0], [z0, y1], [z1, y1], [z1, y0], [z0, y0]], x0, x1),
    ...quad([x0, y0, z0], [x0, y0, z1], [x0, y1, z1], [x0, y1, z0]),
    ...quad([x1, y0, z0], [x1, y1, z0], [x1, y1, z1], [x1, y0, z1]),
  ];
}

/** An upright wall with no thickness, between two [x, z] points. */
export function wall([x0, z0]: [number, number], [x1, z1]: [number, number], height = 4): Shape {
  return quad([x0, 0, z0], [x1, 0, z1], [x1, height, z1], [x0, height, z0]);
}

/** A flight that rises along +Z from z = 0, with a long landing. `bevel` cuts each edge, and `nosing` juts it out. */
export function stairs(riser: number, tread: number, count: number, { bevel = 0, nosing = 0 } = {}): Shape {
  const profile = Array.from({ length: count }, (_, index): [number, number][] => {
    const z = index * tread, top = (index + 1) * riser, lip = top - 2 * bevel - nosing;
    return [[z, top - riser], [z, lip], [z - nosing, lip], [z - nosing, top - 2 * bevel], [
      z - nosing + bevel,
      top,
    ]];
  });
  return strip([...profile.flat(), [count * tread + 50, count * riser]]);
}

/** A slope that rises along +Z from z = 0 for `run` metres, with a long landing. */
export function ramp(degrees: number, run: number): Shape {
  const top = run * Math.tan(degrees * RADIANS);
  return strip([[0, 0], [run, top], [run + 50, top]]);
}

/** A square of ground around the origin, `cells` quads on a side. */
export function terrain(size: number, cells: number, heightAt: (x: number, z: number) => number): Shape {
  const corner = (column: number, row: number): Vec3 => {
    const x = (column / cells - 0.5) * size, z = (row / cells - 0.5) * size;
    return [x, heightAt(x, z), z];
  };
  return Array.from({ length: cells * cells }, (_, cell) => {
    const column = cell % cells, row = Math.floor(cell / cells);
    return quad(
      corner(column, row),
      corner(column, row + 1),
      corner(column + 1, row + 1),
      corner(column + 1, row),
    );
  }).flat();
}

/** Turns a shape about +Y by degrees, and then moves it. */
export function placed(shape: Shape, [x, y, z]: Vec3, degrees = 0): Shape {
  return Array.from({ length: shape.length / 3 }, (_, corner) => {
    const turned = rotateY([0, 0, 0], shape.slice(corner * 3, corner * 3 + 3), degrees * RADIANS);
    return [turned[0] + x, turned[1] + y, turned[2] + z];
  }).flat();
}

export function bvhOf(...shapes: Shape[]): Bvh {
  return buildBvh(new Float32Array(shapes.flat()));
}

export function worldOf(...shapes: Shape[]): CollisionWorld {
  return createWorld(bvhOf(...shapes));
}
