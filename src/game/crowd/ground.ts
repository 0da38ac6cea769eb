// Where a crowd may walk: a grid of one-metre cells, probed outward from the spawn only as far as it is needed.
import {
  type Capsule,
  castRay,
  type CollisionWorld,
  createHit,
  findOverlap,
  probeGround,
} from "../../mod.ts";
import type { Vec3 } from "../../math/vector.ts";

/** Cells along each side of the grid. Those on its border are never open. */
const SIDE = 256;
/** A cell's plane: the height at its centre, and its slopes along x and z. */
const PLANE_LENGTH = 3;

/** Metres: the most that the ground may rise or drop between cells, and the height at which a way must be clear. */
const CLIMB = 0.9, CHEST = 1;
/** The cosine of the steepest open slope. A crowd does not plant its feet. */
const FLATNESS = 0.97;
/** Metres from an open cell's centre along x and z within which the ground is a plane, and how nearly. */
const FOOTPRINT = 0.7, UNEVENNESS = 0.04;
/** Room for a body at any point of a cell, held clear of a slope. */
const ROOM: Capsule = { radius: 1, height: 2 }, ROOM_LIFT = 0.1;

const CORNERS = [[-1, -1], [1, -1], [-1, 1], [1, 1]] as const;
/** Every other ring grows diagonally too, which makes the area an octagon. */
const NEIGHBOURS = [1, -1, SIDE, -SIDE, SIDE + 1, SIDE - 1, 1 - SIDE, -1 - SIDE];
const SIDE_NEIGHBOURS = NEIGHBOURS.slice(0, 4);

const hit = createHit();
const corner = new Float64Array(3);

const isBorder = (line: number): boolean => line === 0 || line === SIDE - 1;

export class OpenGround {
  /** The open cells found so far, nearest the spawn first. */
  readonly cells: number[] = [];
  /** By cell: 1 if it is open. */
  readonly open: Uint8Array = new Uint8Array(SIDE * SIDE);
  readonly #planes = new Float64Array(SIDE * SIDE * PLANE_LENGTH);
  readonly #reached = new Uint8Array(SIDE * SIDE);
  readonly #cornerX: number;
  readonly #cornerZ: number;
  /** Every cell reached, ring after ring. Stairs and doorways are crossed, though nobody stands on them. */
  readonly #trail: number[];
  /** In `#trail`: the next cell to step out of, and the end of its ring. */
  #next = 0;
  #ringEnd = 1;
  #steps = SIDE_NEIGHBOURS;

  constructor([x, y, z]: Vec3) {
    this.#cornerX = x - SIDE / 2 - 0.5;
    this.#cornerZ = z - SIDE / 2 - 0.5;
    const start = this.cellAt(Float64Array.of(x, y, z), 0);
    this.#trail = [start];
    this.#reached[start] = 1;
    this.#planes[start * PLANE_LENGTH] = y;
  }

  /**
   * Probes on until there are `count` open cells, or no more can be reached, and gives true. It gives false if it has
   * first stepped out of `most` cells, and goes on from there when it is called again.
   */
  extend(world: CollisionWorld, count: number, most = Infinity): boolean {
    const trail = this.#trail;
    for (; this.cells.length < count && this.#next < trail.length; most--) {
      if (most <= 0) return false;
      if (this.#next === this.#ringEnd) {
        this.#ringEnd = trail.length;
        this.#steps = this.#steps === NEIGHBOURS ? SIDE_NEIGHBOURS : NEIGHBOURS;
      }
      const from = trail[this.#next++];
      for (const step of this.#steps) if (this.#reach(world, from, from + step)) trail.push(from + step);
    }
    return true;
  }

  /**
   * The cell of the point whose x, y and z are in `points` from `at`; outside the grid, one on its border.
   * Points come in arrays because a fraction that is passed to a call may be allocated.
   */
  cellAt(points: Float64Array, at: number): number {
    const column = Math.floor(points[at] - this.#cornerX) | 0;
    const row = Math.floor(points[at + 2] - this.#cornerZ) | 0;
    return column >= 0 && column < SIDE && row >= 0 && row < SIDE ? row * SIDE + column : 0;
  }

  /** Puts a point on the ground of an open cell, by setting its y. */
  settle(points: Float64Array, at: number, cell: number): void {
    const planes = this.#planes, plane = cell * PLANE_LENGTH;
    const x = points[at] - this.#cornerX - cell % SIDE - 0.5;
    const z = points[at + 2] - this.#cornerZ - (cell / SIDE | 0) - 0.5;
    points[at + 1] = planes[plane] + planes[plane + 1] * x + planes[plane + 2] * z;
  }

  /** Writes an open cell's slopes along x and z to `out`, from `at`. */
  readSlopes(out: Float64Array, at: number, cell: number): void {
    out[at] = this.#planes[cell * PLANE_LENGTH + 1];
    out[at + 1] = this.#planes[cell * PLANE_LENGTH + 2];
  }

  centreOf(cell: number): Vec3 {
    const x = this.#cornerX + cell % SIDE + 0.5, z = this.#cornerZ + (cell / SIDE | 0) + 0.5;
    return [x, this.#planes[cell * PLANE_LENGTH], z];
  }

  /** Tries to step into a new cell, and notes whether it is open. */
  #reach(world: CollisionWorld, from: number, cell: number): boolean {
    if (this.#reached[cell] || isBorder(cell % SIDE) || isBorder(cell / SIDE | 0)) return false;
    const [fromX, fromY, fromZ] = this.centreOf(from);
    const [x, , z] = this.centreOf(cell);
    if (!probeGround(hit, world, [x, fromY + CLIMB, z], 2 * CLIMB) || hit.platform) return false;
    const y = hit.point[1];
    const [normalX, upward, normalZ] = hit.normal;
    if (castRay(hit, world, [fromX, fromY + CHEST, fromZ], [x - fromX, y - fromY, z - fromZ])) return false;

    this.#reached[cell] = 1;
    this.#planes.set([y, -normalX / upward, -normalZ / upward], cell * PLANE_LENGTH);
    if (upward >= FLATNESS && this.#hasRoom(world, cell)) {
      this.open[cell] = 1;
      this.cells.push(cell);
    }
    return true;
  }

  #hasRoom(world: CollisionWorld, cell: number): boolean {
    const [x, y, z] = this.centreOf(cell);
    return !findOverlap(hit, world, ROOM, [x, y + ROOM_LIFT, z]) && CORNERS.every(([alongX, alongZ]) => {
      corner[0] = x + alongX * FOOTPRINT;
      corner[2] = z + alongZ * FOOTPRINT;
      this.settle(corner, 0, cell);
      return probeGround(hit, world, [corner[0], corner[1] + CLIMB, corner[2]], CLIMB + UNEVENNESS) &&
        !hit.platform && hit.point[1] < corner[1] + UNEVENNESS;
    });
  }
}
