// Bakes ambient occlusion into vertex colours, by marching rays through a grid of filled cells.
import { vec3 } from "gl-matrix";
import { mixed, plus, scaled, stretched, times, type Vec3 } from "../../../../src/math/expressions.ts";
import { cos, sin } from "../../kit/degrees.ts";
import { mapVertices, type Mesh, smooth, type Vertex } from "../../kit/mesh.ts";
import type { Scenery } from "./finishes.ts";

const CELL = 0.4;
/** The grid's size in cells, and its low corner, which is off the round numbers that walls stand on. */
const [ACROSS, HIGH] = [360, 90];
const CORNER: Vec3 = [-72.0137, -1.2137, -72.0137];
const RAY_STEPS = 9;
const RAY_COUNT = 40;
const GOLDEN_ANGLE = 137.508;
/** What is left of a colour where no sky shows: shade is bluish. */
const DEEPEST_SHADE: Vec3 = [0.24, 0.26, 0.34];
/** Occlusion is stored in few levels, so that more vertices weld and gzip. */
const LEVELS = 16;

const RAYS = times(RAY_COUNT, (ray): Vec3 => {
  const y = 1 - (2 * ray + 1) / RAY_COUNT;
  const level = Math.sqrt(1 - y * y);
  return [level * sin(ray * GOLDEN_ANGLE), y, level * cos(ray * GOLDEN_ANGLE)];
});

/** -1 outside the grid. */
function cellAt(x: number, y: number, z: number): number {
  const column = Math.floor((x - CORNER[0]) / CELL);
  const level = Math.floor((y - CORNER[1]) / CELL);
  const row = Math.floor((z - CORNER[2]) / CELL);
  const inside = Math.min(column, level, row) >= 0 && Math.max(column, row) < ACROSS && level < HIGH;
  return inside ? (level * ACROSS + row) * ACROSS + column : -1;
}

/** Fills the cells just behind each face, so that a face does not shade itself. */
function fill(cells: Uint8Array, mesh: Mesh): void {
  for (const triangle of mesh) {
    const [a, b, c] = triangle.map(({ position, normal }) => plus(position, scaled(normal, -CELL / 2)));
    if (cellAt(...a) < 0) continue;
    const steps = Math.ceil(
      Math.max(vec3.distance(a, b), vec3.distance(b, c), vec3.distance(c, a)) / CELL * 1.3137,
    );
    for (let i = 0; i <= steps; i++) {
      for (let j = 0; i + j <= steps; j++) {
        const along = (axis: number): number =>
          a[axis] + ((b[axis] - a[axis]) * i + (c[axis] - a[axis]) * j) / steps;
        const cell = cellAt(along(0), along(1), along(2));
        if (cell >= 0) cells[cell] = 1;
      }
    }
  }
}

/** From 0 to 1: how much of the view from a vertex is blocked. Near things count for more. */
function occlusion(cells: Uint8Array, { position, normal }: Vertex): number {
  const [x, y, z] = plus(position, scaled(normal, CELL * 0.8));
  let [blocked, total] = [0, 0];
  for (const ray of RAYS) {
    const weight = vec3.dot(ray, normal);
    if (weight < 0.1) continue;
    total += weight;
    for (let step = 0; step < RAY_STEPS; step++) {
      const far = (step + 0.5) * CELL;
      const cell = cellAt(x + ray[0] * far, y + ray[1] * far, z + ray[2] * far);
      if (cell < 0 || !cells[cell]) continue;
      blocked += weight * (1 - step / (RAY_STEPS + 3));
      break;
    }
  }
  return total ? Math.floor(blocked / total * LEVELS + 0.5137) / LEVELS : 0;
}

/** Darkens `scenery` where `occluders` hide the sky from it. */
export function bakeOcclusion(scenery: readonly Scenery[], occluders: readonly Scenery[]): Scenery[] {
  const cells = new Uint8Array(ACROSS * ACROSS * HIGH);
  for (const { mesh } of occluders) fill(cells, mesh);
  return scenery.map((piece) => ({
    ...piece,
    // A faceted mesh is written without normals, so its corners weld if they are shaded alike.
    mesh: mapVertices(piece.finish.faceted ? smooth(piece.mesh, 179) : piece.mesh, (vertex) => ({
      color: stretched(vertex.color, mixed([1, 1, 1], DEEPEST_SHADE, occlusion(cells, vertex))),
    })),
  }));
}
