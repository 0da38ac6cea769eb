// Meshes are immutable lists of triangles. They are joined with `[...a, ...b]`, and welded when written.
import {
  add,
  cos,
  cross,
  dot,
  euler,
  length,
  multiply,
  normalize,
  ORIGIN,
  type Quat,
  rotate,
  scale,
  subtract,
  type Vec3,
} from "./math.ts";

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
    const area = cross(subtract(middle, first), subtract(last, first));
    if (length(area) < LEAST_AREA) return [];
    const vertex = (position: Vec3): Vertex => ({ position, normal: normalize(area), color: WHITE });
    return [[vertex(first), vertex(middle), vertex(last)]];
  });
}

export function mapVertices(mesh: Mesh, change: (vertex: Vertex) => Partial<Vertex>): Mesh {
  const changed = (vertex: Vertex): Vertex => ({ ...vertex, ...change(vertex) });
  return mesh.map(([a, b, c]) => [changed(a), changed(b), changed(c)]);
}

/** The same surface, seen from its other side. */
export function flip(mesh: Mesh): Mesh {
  return rewind(mapVertices(mesh, ({ normal }) => ({ normal: scale(normal, -1) })));
}

function rewind(mesh: Mesh): Mesh {
  return mesh.map(([a, b, c]) => [a, c, b]);
}

export function place(mesh: Mesh, { scale: size = 1, turn = ORIGIN, at = ORIGIN }: Placement): Mesh {
  const [x, y, z] = typeof size === "number" ? [size, size, size] : size;
  const rotation = turn.length === 3 ? euler(turn) : turn;
  const placed = mapVertices(mesh, ({ position, normal }) => ({
    position: add(rotate(rotation, multiply(position, [x, y, z])), at),
    normal: rotate(rotation, normalize(multiply(normal, [1 / x, 1 / y, 1 / z]))),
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
      const edge = (step: number): Vec3 =>
        normalize(subtract(triangle[(index + step) % 3].position, position));
      return { position, normal, angle: Math.acos(dot(edge(1), edge(2))) };
    })
  );
  const sharing = Map.groupBy(corners, ({ position }) => key(position));
  // The margin keeps faces that meet at exactly `crease` from depending on the last bit of a cosine.
  const limit = cos(crease) + 1e-6;
  return mapVertices(mesh, ({ position, normal }) => {
    const alike = sharing.get(key(position))!.filter((corner) => dot(corner.normal, normal) > limit);
    return { normal: normalize(add(...alike.map((corner) => scale(corner.normal, corner.angle)))) };
  });
}
