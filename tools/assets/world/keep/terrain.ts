// A level valley floor, ringed by a crag too steep to climb, with hills and mountains beyond.
import { round } from "../../kit/glb.ts";
import { mixed, plus, scaled, smoothstep, times, type Vec3 } from "../../../../src/math/expressions.ts";
import { mix } from "../../../../src/math/scalars.ts";
import { rgb } from "../../kit/color.ts";
import { cos, sin } from "../../kit/degrees.ts";
import { type Mesh, paint, polygon, smooth, type Triangle } from "../../kit/mesh.ts";
import { loft } from "../../kit/shapes.ts";
import { jitter, noise } from "../noise.ts";
import { PLATFORMS } from "./buildings.ts";
import { asDecor, COLORS, faceted, type Scenery, stone, TURF } from "./finishes.ts";
import type { Area } from "./masonry.ts";

export const VALLEY_RADIUS = 64;
const SECTORS = 72;
const CRAG_HEIGHT = 5.5;
const CRAG_DEPTH = 2.4;
const FLOOR_RADII = [0, 7.4, ...times(15, (ring) => 10.2 + 2.8 * ring), 53, 57, 61, VALLEY_RADIUS];
const HILL_RADII = [VALLEY_RADIUS + CRAG_DEPTH, 70, 77, 86, 98, 114, 134, 158, 186, 218, 250];

export const GRASS = { lush: rgb(0x6c9440), dry: rgb(0xa5ab4e), dirt: rgb(0xa08a60), far: rgb(0x587c4c) };

const PAVING_CELL = 1.5;
/** Paving lies this far above the turf: enough not to flicker, and too little to swallow a sole. */
const PAVING_LIFT = 1 / 64;
const PAVED: Area[] = [
  [-2.2, 2.2, -57, -14],
  [-10.5, 10.5, -15, 14],
  [9, 15, -6, -0.5],
  [-14, 0, -22.5, -17],
  [-19.5, -9, 7, 11],
  [-19.6, -15.4, 8, 22],
  [-32, -15, 22, 38],
  [-7.5, -1, -46, -39.5],
];

/** Metres inside the paving's overgrown edge; negative outside it. */
export function pavedBy(x: number, z: number): number {
  const inside = PAVED.map(([west, east, south, north]) =>
    Math.min(x - west, east - x, z - south, north - z)
  );
  return Math.min(1.3, Math.max(...inside)) + 0.45 * noise(x / 1.7, z / 1.7, 4) +
    0.3 * noise(x / 4, z / 4, 5);
}

export function grassColor([x, , z]: Vec3): Vec3 {
  const dryness = smoothstep(-0.7, 0.9, noise(x / 13, z / 13, 6) + 0.5 * noise(x / 4, z / 4, 7));
  return mixed(mixed(GRASS.lush, GRASS.dry, dryness), GRASS.dirt, 0.6 * smoothstep(-2, 0.5, pavedBy(x, z)));
}

/** The point of the landscape at a bearing, in degrees, and a nominal distance from the middle. */
export function landAt(bearing: number, radius: number): Vec3 {
  const bay = 3 * noise(bearing / 24, 0, 8, 15) * smoothstep(57, VALLEY_RADIUS, radius);
  const [x, z] = [(radius + bay) * sin(bearing), (radius + bay) * cos(bearing)];
  const bank = smoothstep(57, VALLEY_RADIUS, radius) * (0.9 + 0.7 * noise(x / 9, z / 9, 9));
  const crag = smoothstep(0, CRAG_DEPTH, radius - VALLEY_RADIUS) *
    (CRAG_HEIGHT + 1.5 * noise(x / 11, z / 11, 10));
  const hills = smoothstep(66, 115, radius) * (5 + 7 * noise(x / 37, z / 37, 11));
  const peaks = smoothstep(140, 218, radius) *
    (27 + 20 * noise(x / 52, z / 52, 12) + 7 * noise(x / 17, z / 17, 13));
  return [round(x, 32), round(bank + crag + hills + peaks, 64), round(z, 32)];
}

function rings(radii: number[]): Vec3[][] {
  return radii.map((radius) => times(SECTORS, (sector) => landAt(360 * sector / SECTORS, radius)));
}

function hillColor({ position }: { position: Vec3 }): Vec3 {
  const wooded = mixed(grassColor(position), GRASS.far, smoothstep(5, 16, position[1]));
  return mixed(wooded, rgb(0x8b8fa0), smoothstep(17, 34, position[1]));
}

/** Each point of a closed ring, and the one halfway to the next. */
function halved(ring: Vec3[]): Vec3[] {
  return ring.flatMap((point, index) => [point, mixed(point, ring[(index + 1) % ring.length], 0.5)]);
}

/** Buttresses and gullies of rock, with turf hanging over the brow. */
function crag(): Scenery[] {
  const [foot, brow] = rings([VALLEY_RADIUS, VALLEY_RADIUS + CRAG_DEPTH]).map(halved);
  const ledge = foot.map((point, index): Vec3 => {
    const [x, , z] = mixed(point, brow[index], (index % 2 ? 0.5 : -0.1) + 0.25 * jitter(index));
    return [x, mix(point[1], brow[index][1], 0.78 + 0.14 * jitter(index, 1)), z];
  });
  const rock = ({ position }: { position: Vec3 }): Vec3 =>
    brow.includes(position) ? grassColor(position) : scaled(COLORS.rock, 1.15 + 0.4 * jitter(...position));
  return faceted(loft([brow, ledge, foot.map((point) => plus(point, [0, -0.3, 0]))]), rock);
}

export function landscape(): Scenery[] {
  const floor = smooth(loft(rings(FLOOR_RADII).toReversed())).filter((triangle) => !isCovered(triangle));
  return [
    { finish: TURF, mesh: paint(floor, ({ position }) => grassColor(position)) },
    ...highGround(),
  ];
}

/** All that lies beyond the valley's floor. */
export function highGround(): Scenery[] {
  return [...crag(), ...asDecor(faceted(loft(rings(HILL_RADII).toReversed()), hillColor))];
}

/** The part of a level square that is paved. */
function pavedPart(corners: Vec3[]): Mesh {
  const depths = corners.map(([x, , z]) => pavedBy(x, z));
  return polygon(corners.flatMap((corner, index) => {
    const next = (index + 1) % corners.length;
    const crossing = mixed(corner, corners[next], round(depths[index] / (depths[index] - depths[next]), 16));
    return [
      ...depths[index] > 0 ? [corner] : [],
      ...depths[index] > 0 !== depths[next] > 0 ? [crossing] : [],
    ];
  }));
}

/** The corners of a square of the paving's grid. */
function pavingCell(column: number, row: number): Vec3[] {
  return [[0, 1], [1, 1], [1, 0], [0, 0]]
    .map(([x, z]) => [(column + x) * PAVING_CELL, PAVING_LIFT, (row + z) * PAVING_CELL]);
}

export function paving(): Scenery[] {
  const half = round(VALLEY_RADIUS / PAVING_CELL, 1);
  const mesh = times(
    2 * half,
    (row) => times(2 * half, (column) => pavedPart(pavingCell(column - half, row - half))),
  ).flat(2);
  const mossy = ({ position: [x, , z] }: { position: Vec3 }): Vec3 =>
    mixed([0.62, 0.72, 0.42], [1, 1, 1], smoothstep(0, 1, pavedBy(x, z)));
  return stone(paint(mesh, mossy));
}

/** Whether paving or a platform hides all of a triangle of turf. Software rendering would shade it all the same. */
function isCovered(triangle: Triangle): boolean {
  const [xs, zs] = [0, 2].map((axis) => triangle.map(({ position }) => position[axis]));
  const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  const cells = (low: number, high: number): number[] => {
    const first = Math.floor(low / PAVING_CELL);
    return times(Math.floor(high / PAVING_CELL) - first + 1, (index) => first + index);
  };
  return Object.values(PLATFORMS).some((area) =>
    west > area[0] && east < area[1] && south > area[2] && north < area[3]
  ) ||
    cells(west, east).every((column) =>
      cells(south, north).every((row) => pavingCell(column, row).every(([x, , z]) => pavedBy(x, z) > 0))
    );
}
