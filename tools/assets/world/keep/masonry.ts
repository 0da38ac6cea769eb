// Walls and floors, cut into cells so that their vertices can carry shade and moss.
import { round } from "../../kit/glb.ts";
import { mixed, scaled, times, type Vec3 } from "../../../../src/math/expressions.ts";
import { mix } from "../../../../src/math/scalars.ts";
import { cos, sin } from "../../kit/degrees.ts";
import { type Mesh, place, polygon } from "../../kit/mesh.ts";
import { box, loft, type Point } from "../../kit/shapes.ts";
import { hash, jitter } from "../noise.ts";
import { asDecor, COLORS, faceted, placed, type Scenery, stone } from "./finishes.ts";

const CELL = 2.3;
/** The height of one course of the masonry texture. Broken walls end on a whole one. */
export const COURSE = 0.5;
/** Faces are cut at the same heights, so that neighbours' shade matches. */
const CUTS = [1.25, 3.5, 7, 13];
export const STEP = { rise: 0.17, tread: 0.32 };

/** Lowest and highest x, then z. */
export type Area = readonly [number, number, number, number];

const at = ([x, z]: Point, y: number): Vec3 => [x, y, z];
const between = (a: Point, b: Point, t: number): Point => [mix(a[0], b[0], t), mix(a[1], b[1], t)];
const span = (a: Point, b: Point): number => Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);

/** Points from `a` to `b`, about `gap` apart. */
function stations(a: Point, b: Point, gap = CELL): Point[] {
  const count = Math.max(1, round(span(a, b) / gap, 1));
  return times(count + 1, (index) => between(a, b, index / count));
}

/** A regular outline with a flat side toward +Z. `radius` reaches the middle of each side. */
export function circle([x, z]: Point, radius: number, sides: number): Point[] {
  const reach = radius / cos(180 / sides);
  return times(sides, (side) => {
    const bearing = 360 * (side + 0.5) / sides;
    return [x + reach * sin(bearing), z + reach * cos(bearing)];
  });
}

/** An upright face. From in front, `left` is on the left. */
function face(left: Point, right: Point, bottom: number, top: number): Mesh {
  if (top <= bottom) return [];
  const heights = [bottom, ...CUTS.filter((y) => y > bottom + 0.4 && y < top - 0.4), top];
  return loft(heights.map((y) => stations(left, right).map((point) => at(point, y))), { open: true });
}

function sides(outline: readonly Point[], bottom: number, top: number): Mesh {
  return outline.flatMap((point, index) => face(point, outline[(index + 1) % outline.length], bottom, top));
}

function corners([west, east, south, north]: Area): Point[] {
  return [[west, north], [east, north], [east, south], [west, south]];
}

export function block(area: Area, bottom: number, top: number): Scenery[] {
  const [west, east, south, north] = area;
  const rows = stations([west, 0], [east, 0])
    .map(([x]) => stations([x, south], [x, north]).map((point) => at(point, top)));
  return stone([...sides(corners(area), bottom, top), ...loft(rows, { open: true })]);
}

/** A solid round tower with a paved top. */
export function drum(center: Point, radius: number, bottom: number, top: number, count = 12): Scenery[] {
  const rings = [1, 0.72, 0.36, 0].map((part) => circle(center, radius * part, count).map((p) => at(p, top)));
  return stone([...sides(circle(center, radius, count), bottom, top), ...loft(rings)]);
}

/** Columns of masonry between two rows of points, each up to its own height. */
export function ragged(front: Point[], back: Point[], bottom: number, tops: number[]): Scenery[] {
  return stone(tops.flatMap((top, index) => {
    if (top <= bottom) return [];
    const [a, b, c, d] = [front[index], front[index + 1], back[index + 1], back[index]];
    const exposedFrom = (neighbour: number): number => Math.max(bottom, tops[neighbour] ?? bottom);
    return [
      ...face(a, b, bottom, top),
      ...face(b, c, exposedFrom(index + 1), top),
      ...face(c, d, bottom, top),
      ...face(d, a, exposedFrom(index - 1), top),
      ...polygon([a, b, c, d].map((point) => at(point, top))),
    ];
  }));
}

function beside(line: Point[], offset: number): Point[] {
  const [from, to] = [line[0], line.at(-1)!];
  const part = offset / span(from, to);
  return line.map(([x, z]) => [x - (to[1] - from[1]) * part, z + (to[0] - from[0]) * part]);
}

/** A broken wall whose top roughly follows `skyline`, a list of evenly spaced heights. At 0 it is breached. */
export function ruinedWall(from: Point, to: Point, thickness: number, skyline: number[]): Scenery[] {
  const line = stations(from, to, 1.5);
  const tops = line.slice(1).map((point, index) => {
    const along = (index + 0.5) / (line.length - 1) * (skyline.length - 1);
    const height = mix(skyline[Math.floor(along)], skyline[Math.floor(along) + 1], along % 1);
    return height < COURSE ? 0 : round(height + 0.4 * jitter(...point), 1 / COURSE);
  });
  return ragged(beside(line, thickness / 2), beside(line, -thickness / 2), 0, tops);
}

/** A parapet with merlons, some of them fallen, on a floor at `y`. */
export function battlement(from: Point, to: Point, y: number): Scenery[] {
  const merlons = Math.max(1, round(span(from, to) / 2.2, 1));
  const line = times(2 * merlons + 2, (index) => between(from, to, index / (2 * merlons + 1)));
  const tops = line.slice(1).map((point, index) => y + (index % 2 || hash(...point) < 0.14 ? 0.7 : 1.45));
  return ragged(beside(line, 0.35), beside(line, -0.35), y, tops);
}

/** A block of smooth, pale stone, with its foot at the origin. */
export function ashlar(size: Vec3, key: number, bevel = 0): Scenery[] {
  const mesh = place(box(size, bevel), { at: [0, size[1] / 2, 0] });
  return faceted(mesh, scaled(COLORS.dressed, 0.92 + 0.14 * jitter(key)));
}

/** A projecting band of smooth stone around an area, just below its floor at `y`. */
export function cornice([west, east, south, north]: Area, y: number): Scenery[] {
  const profile: Point[] = [[0, 0.42], [0.13, 0.28], [0.13, 0.03], [0, 0]];
  const rings = profile.map(([out, drop]) =>
    corners([west - out, east + out, south - out, north + out]).map((point) => at(point, y - drop))
  );
  return asDecor(faceted(loft(rings), COLORS.dressed));
}

export interface Arch {
  /** Of the opening, whose head is an ellipse `rise` high. */
  width: number;
  height: number;
  rise: number;
  /** Of the wall on each side of the opening. */
  pier: number;
  thickness: number;
  top: number;
  /** The height of the wall below the opening, for a window. */
  sill?: number;
}

const ARCH_STONES = 9;

/** A length of wall along X, about the origin, with an arched opening. */
export function archway({ width, height, rise, pier, thickness, top, sill }: Arch): Scenery[] {
  const [half, deep] = [width / 2, thickness / 2];
  const curve = (index: number, out: number, z: number): Vec3 => {
    const angle = 180 * index / ARCH_STONES;
    return [-(half + out) * cos(angle), height - rise + (rise + out) * sin(angle), z];
  };
  const head = times(ARCH_STONES, (index) => {
    const section = (edge: number): Vec3[] => {
      const [x, y] = curve(edge, 0, 0);
      return [[x, y, -deep], [x, top, -deep], [x, top, deep], [x, y, deep]];
    };
    return loft([section(index), section(index + 1)]);
  });
  const voussoirs = times(ARCH_STONES, (index) => {
    const keystone = index === (ARCH_STONES - 1) / 2;
    const [out, z] = [keystone ? 0.8 : 0.45 + 0.12 * (index % 2), deep + (keystone ? 0.16 : 0.08)];
    const section = (edge: number): Vec3[] => [
      curve(edge, -0.04, -z),
      curve(edge, out, -z),
      curve(edge, out, z),
      curve(edge, -0.04, z),
    ];
    const mesh = loft([section(index + 0.03), section(index + 0.97)], { caps: true });
    return faceted(mesh, scaled(COLORS.dressed, 1.05 + 0.14 * jitter(index, width)));
  });
  return [
    ...stone(head.flat()),
    ...asDecor(voussoirs.flat()),
    ...block([-half - pier, -half, -deep, deep], 0, top),
    ...block([half, half + pier, -deep, deep], 0, top),
    ...sill ? block([-half, half, -deep, deep], 0, sill) : [],
  ];
}

/** Steps that rise along +Z from the origin. */
export function stairs(width: number, steps: number): Scenery[] {
  const half = width / 2;
  return times(steps, (step) => {
    const [near, far, top] = [step * STEP.tread, (step + 1) * STEP.tread, (step + 1) * STEP.rise];
    const slabs = round(width / 1.5, 1);
    const joint = (slab: number): number =>
      mix(-half, half, (slab + (slab % slabs ? 0.3 * jitter(slab, step) : 0)) / slabs);
    const treads = times(slabs, (slab) => {
      const edge = (y: number, z: number): Vec3[] => [[joint(slab + 1), y, z], [joint(slab), y, z]];
      const color = scaled(
        mixed(COLORS.dressed, COLORS.coolWall, hash(step, slab)),
        0.95 + 0.12 * jitter(slab, step, 1),
      );
      const mesh = loft([edge(top - STEP.rise, near), edge(top, near), edge(top, far)], { open: true });
      // A light nose and a dark root keep steps readable in flat light.
      return faceted(
        mesh,
        ({ position }) => scaled(color, position[1] === top && position[2] === near ? 1.12 : 0.66),
      );
    });
    const flanks = [...face([half, far], [half, near], 0, top), ...face([-half, near], [-half, far], 0, top)];
    return [...treads.flat(), ...stone(flanks)];
  }).flat();
}

/** A paved slope that rises along +Z from the origin. */
export function ramp(width: number, run: number, rise: number): Scenery[] {
  const half = width / 2;
  const sections = stations([0, 0], [0, run]).map(([, z]): Vec3[] => {
    const y = rise * z / run;
    return [[half, 0, z], [half, y, z], [0, y, z], [-half, y, z], [-half, 0, z]];
  });
  return stone(loft(sections, { open: true }));
}

/** Fallen blocks, strewn within `radius` of a point. They are low enough to walk over. */
export function rubble([x, y, z]: Vec3, radius: number, count: number): Scenery[] {
  return times(count, (index) => {
    const roll = (key: number): number => jitter(x, z, index, key);
    return placed(ashlar([0.7 + 0.25 * roll(1), 0.36, 0.48 + 0.1 * roll(2)], roll(3) * 9), {
      turn: [9 * roll(4), 90 * roll(5), 7 * roll(6)],
      at: [x + radius * roll(7), y - 0.14, z + radius * roll(8)],
    });
  }).flat();
}
