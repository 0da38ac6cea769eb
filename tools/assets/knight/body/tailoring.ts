// How the knight's pieces are cut: shells around an axis, patches laid on them, and their skin weights.
import type { Part } from "../../kit/glb.ts";
import { smoothstep, times, type Vec3 } from "../../../../src/math/expressions.ts";
import { clamp, mix } from "../../../../src/math/scalars.ts";
import { cos, sin } from "../../kit/degrees.ts";
import {
  mapVertices,
  type Mesh,
  paint,
  place,
  type Placement,
  smooth,
  type Weights,
} from "../../kit/mesh.ts";
import { loft } from "../../kit/shapes.ts";
import type { Finish } from "./palette.ts";

/** A cross-section's height and its radii. A finish covers the shell from there up to the next finish. */
export type Section = readonly [y: number, side: number, front: number, back: number, finish?: Finish];

export interface Shape {
  sections: readonly Section[];
  /** 1 is an ellipse, and less is squarer. */
  roundness?: number;
  /** Metres by which the front is drawn out to a ridge. */
  keel?: number;
}

const CREASE = 48;
const PLATE_THICKNESS = 0.016;

export function finished({ surface, color }: Finish, mesh: Mesh, crease = CREASE): Part[] {
  return [{ surface, mesh: paint(smooth(mesh, crease), color) }];
}

/** A loft, smoothed as a whole, in which the band after each row has its own finish. */
export function banded(
  rows: Vec3[][],
  finishes: (Finish | undefined)[],
  open = false,
  crease = CREASE,
): Part[] {
  const bands = rows.slice(1).map((row, index) => loft([rows[index], row], { open }));
  const triangles = [...smooth(bands.flat(), crease)];
  return bands.map((band, index) => {
    const { surface, color } = finishes.slice(0, index + 1).findLast(Boolean)!;
    return { surface, mesh: paint(triangles.splice(0, band.length), color) };
  });
}

function around(
  { roundness = 1, keel = 0 }: Shape,
  [y, side, front, back]: Section,
  angle: number,
  lift = 0,
): Vec3 {
  const squared = (value: number): number =>
    Math.abs(value) < 1e-9 ? 0 : Math.sign(value) * Math.abs(value) ** roundness;
  const [x, z] = [squared(sin(angle)), squared(cos(angle))];
  const ridge = z > 0 ? keel * clamp(front * 10, 0, 1) * (1 - Math.abs(x)) ** 2 : 0;
  return [x * (side + lift), y, z * ((z > 0 ? front : back) + lift) + ridge];
}

/** A surface about the Y axis: whole, or a plate over an `arc` of degrees from the front toward +X. */
export function shell(shape: Shape, sides: number, arc?: readonly [number, number]): Part[] {
  const row = (section: Section): Vec3[] => {
    if (!arc) return times(sides, (index) => around(shape, section, 360 * index / sides));
    const face = times(sides + 1, (index) => around(shape, section, mix(...arc, index / sides)));
    const [first, last] = arc.map((angle) => around(shape, section, angle, -PLATE_THICKNESS));
    return [first, ...face, last];
  };
  return banded(shape.sections.map(row), shape.sections.map((section) => section[4]), arc !== undefined);
}

/** The point `lift` metres outside a shape whose sections rise, at `angle` degrees from its front. */
export function pointOn(shape: Shape, angle: number, y: number, lift: number): Vec3 {
  const { sections } = shape;
  const index = clamp(sections.findLastIndex(([height]) => height <= y), 0, sections.length - 2);
  const [below, above] = [sections[index], sections[index + 1]];
  const radius = (field: 1 | 2 | 3): number =>
    mix(below[field], above[field], (y - below[0]) / (above[0] - below[0]));
  return around(shape, [y, radius(1), radius(2), radius(3)], angle, lift);
}

/** A patch that follows a shape, over rising `angles` and `heights`. */
export function patch(shape: Shape, angles: number[], heights: number[], lift: number): Mesh {
  return loft(heights.map((y) => angles.map((angle) => pointOn(shape, angle, y, lift))), { open: true });
}

export function reshaped(parts: Part[], change: (mesh: Mesh) => Mesh): Part[] {
  return parts.map(({ surface, mesh }) => ({ surface, mesh: change(mesh) }));
}

export function placed(parts: Part[], placement: Placement): Part[] {
  return reshaped(parts, (mesh) => place(mesh, placement));
}

/** Skins parts rigidly to one joint, or by where each vertex is. */
export function skinned(parts: Part[], weigh: string | ((position: Vec3) => Weights)): Part[] {
  const weights = typeof weigh === "string" ? (): Weights => ({ [weigh]: 1 }) : weigh;
  return reshaped(parts, (mesh) => mapVertices(mesh, ({ position }) => ({ weights: weights(position) })));
}

/** Weights along a chain of joints: each takes over from those before it as `distance` goes `from` `to`. */
export function chain(
  distance: number,
  first: string,
  ...links: [joint: string, from: number, to: number][]
): Weights {
  return links.reduce<Weights>(
    (weights, [joint, from, to]) => blend(weights, { [joint]: 1 }, smoothstep(from, to, distance)),
    { [first]: 1 },
  );
}

function blend(a: Weights, b: Weights, share: number): Weights {
  return Object.fromEntries(
    Object.keys({ ...a, ...b }).map((joint) => [joint, mix(a[joint] ?? 0, b[joint] ?? 0, share)]),
  );
}

/** Skinned parts of the left side, with their mirror images. */
export function bothSides(left: Part[]): Part[] {
  const swap = (weights: Weights = {}): Weights =>
    Object.fromEntries(
      Object.entries(weights).map(([joint, weight]) => [joint.replace("left", "right"), weight]),
    );
  const right = placed(left, { scale: [-1, 1, 1] });
  return [
    ...left,
    ...reshaped(right, (mesh) => mapVertices(mesh, ({ weights }) => ({ weights: swap(weights) }))),
  ];
}

/** Joins the parts that share a surface, so that each surface is one draw call. */
export function bySurface(parts: Part[]): Part[] {
  return [...Map.groupBy(parts, ({ surface }) => surface)]
    .map(([surface, alike]) => ({ surface, mesh: alike.flatMap(({ mesh }) => mesh) }));
}
