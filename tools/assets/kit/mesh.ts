// Meshes are immutable lists of triangles. They are joined with `[...a, ...b]`, and welded when written.
import { vec3 } from "gl-matrix";
import {
  cross,
  minus,
  ORIGIN,
  plus,
  type Quat,
  scaled,
  stretched,
  sumOf,
  turned,
  unit,
  type Vec3,
} from "../../../src/math/expressions.ts";
import { cos, euler } from "./degrees.ts";

/** How much each joint, by name, moves a vertex. At most four, and they are normalised when written. */
export type Weights = Readonly<Record<string, number>>;

export interface Vertex {
  position: Vec3;
  normal: Vec3;
  /** Linear RGB. */
  color: Vec3;
  weights?: Weights;
}

/** Anticlockwise, seen from outside. */
export type Triangle = readonly [Vertex, Vertex, Vertex];
export type Mesh = readonly Triangle[];

/** Applied in this order: scale, turn, move. */
export interface Placement {
  /** An odd number of negative factors mirrors the mesh, which still faces outward. */
  scale?: Vec3 | number;
  /** A quaternion, or degrees about X, Y and Z as `euler` takes them. */
  turn?: Vec3 | Quat;
  at?: Vec3;
}

const WHITE: Vec3 = [1, 1, 1];
const LEAST_AREA = 1e-10;

/** A white, flat-shaded fan over a convex outline. Triangles with no area are left out. */
export function polygon(corners: readonly Vec3[]): Mesh {
  return corners.slice(2).flatMap((last, index): Mesh => {
    const [first, middle] = [corners[0], corners[index + 1]];
    const area = cross(minus(middle, first), minus(last, first));
    if (vec3.length(area) < LEAST_AREA) return [];
    const vertex = (position: Vec3): Vertex => ({ position, normal: unit(area), color: WHITE });
    return [[vertex(first), vertex(middle), vertex(last)]];
  });
}

export function mapVertices(mesh: Mesh, change: (vertex: Vertex) => Partial<Vertex>): Mesh {
  const changed = (vertex: Vertex): Vertex => ({ ...vertex, ...change(vertex) });
  return mesh.map(([a, b, c]) => [changed(a), changed(b), changed(c)]);
}

/** The same surface, seen from its other side. */
export function flip(mesh: Mesh): Mesh {
  return rewind(mapVertices(mesh, ({ normal }) => ({ normal: scaled(normal, -1) })));
}

function rewind(mesh: Mesh): Mesh {
  return mesh.map(([a, b, c]) => [a, c, b]);
}

export function place(mesh: Mesh, { scale: size = 1, turn = ORIGIN, at = ORIGIN }: Placement): Mesh {
  const [x, y, z] = typeof size === "number" ? [size, size, size] : size;
  const rotation = turn.length === 3 ? euler(turn) : turn;
  const placed = mapVertices(mesh, ({ position, normal }) => ({
    position: plus(turned(stretched(position, [x, y, z]), rotation), at),
    normal: turned(unit(stretched(normal, [1 / x, 1 / y, 1 / z])), rotation),
  }));
  return x * y * z < 0 ? rewind(placed) : placed;
}

export function paint(mesh: Mesh, color: Vec3 | ((vertex: Vertex) => Vec3)): Mesh {
  return mapVertices(mesh, (vertex) => ({ color: typeof color === "function" ? color(vertex) : color }));
}

/** Averages the normals of faces that share a corner and meet at less than `crease` degrees. */
export function smooth(mesh: Mesh, crease = 50): Mesh {
  const key = (position: Vec3): string => position.map((value) => Math.round(value * 1e5 + 0.123)).join();
  const corners = mesh.flatMap((triangle) =>
    triangle.map(({ position, normal }, index) => {
      const edge = (step: number): Vec3 => unit(minus(triangle[(index + step) % 3].position, position));
      return { position, normal, angle: Math.acos(vec3.dot(edge(1), edge(2))) };
    })
  );
  const sharing = Map.groupBy(corners, ({ position }) => key(position));
  // The margin keeps faces that meet at exactly `crease` from depending on the last bit of a cosine.
  const limit = cos(crease) + 1e-6;
  return mapVertices(mesh, ({ position, normal }) => {
    const alike = sharing.get(key(position))!.filter((corner) => vec3.dot(corner.normal, normal) > limit);
    return { normal: unit(sumOf(...alike.map((corner) => scaled(corner.normal, corner.angle)))) };
  });
}
