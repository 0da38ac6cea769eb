// gl-matrix as expressions. Each call allocates its result, which is fine at load and never in a frame.
import { mat3, mat4, quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from "gl-matrix";
import { ease } from "./scalars.ts";
import type { Vec3 as Triple } from "./vector.ts";

/** Values as they are written down, which nothing changes. */
export type Vec3 = Readonly<Triple>;
export type Quat = Readonly<Quadruple>;
type Quadruple = [number, number, number, number];

export const LEFT: Triple = [1, 0, 0];
export const UP: Triple = [0, 1, 0];
export const FORWARD: Triple = [0, 0, 1];
export const ORIGIN: Triple = [0, 0, 0];
export const NO_TURN: Quadruple = [0, 0, 0, 1];

export const plus = (a: ReadonlyVec3, b: ReadonlyVec3): Triple => vec3.add([], a, b) as Triple;
export const sumOf = (...terms: ReadonlyVec3[]): Triple => terms.reduce<Triple>(plus, ORIGIN);
export const minus = (a: ReadonlyVec3, b: ReadonlyVec3): Triple => vec3.subtract([], a, b) as Triple;
export const scaled = (a: ReadonlyVec3, factor: number): Triple => vec3.scale([], a, factor) as Triple;
/** Each axis by its own factor. */
export const stretched = (a: ReadonlyVec3, factors: ReadonlyVec3): Triple =>
  vec3.multiply([], a, factors) as Triple;
export const unit = (a: ReadonlyVec3): Triple => vec3.normalize([], a) as Triple;
export const cross = (a: ReadonlyVec3, b: ReadonlyVec3): Triple => vec3.cross([], a, b) as Triple;
export const mixed = (a: ReadonlyVec3, b: ReadonlyVec3, share: number): Triple =>
  vec3.lerp([], a, b, share) as Triple;
export const middle = (a: ReadonlyVec3, b: ReadonlyVec3): Triple => mixed(a, b, 0.5);
export const level = (a: ReadonlyVec3): Triple => [a[0], 0, a[2]];
export const turned = (a: ReadonlyVec3, turn: ReadonlyQuat): Triple =>
  vec3.transformQuat([], a, turn) as Triple;
export const transformed = (a: vec3, matrix: mat4): vec3 => vec3.transformMat4([], a, matrix);

/** The part of `a` that is at right angles to a unit `axis`. */
export const across = (a: vec3, axis: vec3): vec3 => vec3.scaleAndAdd([], a, axis, -vec3.dot(a, axis));

export const about = (axis: ReadonlyVec3, radians: number): Quadruple =>
  quat.setAxisAngle([], axis, radians) as Quadruple;
export const undone = (turn: ReadonlyQuat): Quadruple => quat.conjugate([], turn) as Quadruple;
export const slerp = (a: ReadonlyQuat, b: ReadonlyQuat, share: number): Quadruple =>
  quat.slerp([], a, b, share) as Quadruple;

/** `second` after `first`. */
export const after = (second: ReadonlyQuat, first: ReadonlyQuat): Quadruple =>
  quat.multiply([], second, first) as Quadruple;
/** Each after the one that follows it. */
export const compose = (...turns: ReadonlyQuat[]): Quadruple => turns.reduce<Quadruple>(after, NO_TURN);

export const positionOf = (matrix: mat4): vec3 => [matrix[12], matrix[13], matrix[14]];
export const product = (a: mat4, b: mat4): mat4 => mat4.multiply([], a, b);

/** The identity for a matrix that has collapsed, as a node scaled to nothing does. */
export const inverse = (matrix: mat4): mat4 => mat4.invert([], matrix) ?? mat4.identity([]);

/** The shortest turn from one direction to another; none if either is zero. */
export function turnBetween(from: vec3, to: vec3): quat {
  const halfway: quat = [...cross(from, to), vec3.length(from) * vec3.length(to) + vec3.dot(from, to)];
  const size = quat.length(halfway);
  if (size > 1e-6 * vec3.length(from) * vec3.length(to)) return quat.scale([], halfway, 1 / size);
  return vec3.dot(from, to) < 0 ? quat.rotationTo([], unit(from), unit(to)) : NO_TURN;
}

/** The turn that takes +Y to `y`, and +X as near as it can to `x`. */
export function turnToAxes(x: vec3, y: vec3): Quadruple {
  const up = unit(y);
  const side = unit(across(x, up));
  if (vec3.length(side) === 0 || vec3.length(up) === 0) return turnBetween(UP, y) as Quadruple;
  return quat.normalize(
    [],
    quat.fromMat3([], mat3.copy([], [...side, ...up, ...cross(side, up)])),
  ) as Quadruple;
}

/** A matrix's rotation, whatever its scale. */
export function turnOf(matrix: mat4): quat {
  return turnToAxes([matrix[0], matrix[1], matrix[2]], [matrix[4], matrix[5], matrix[6]]);
}

/** Radians between two rotations, the short way. */
export function angleBetween(a: quat, b: quat): number {
  const [x, y, z, w] = after(a, undone(b));
  return 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w));
}

/** The nearest of the six axis directions if it is within `radians`, or else the direction itself. */
export function snapToAxis(direction: vec3, radians: number): vec3 {
  const along = unit(direction);
  const axis = best([0, 1, 2], (axis) => Math.abs(along[axis]))!;
  if (Math.abs(along[axis]) < Math.cos(radians)) return along;
  return [0, 1, 2].map((other) => other === axis ? Math.sign(along[axis]) : 0);
}

/** Eases from 0 at `from` to 1 at `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  return ease((value - from) / (to - from));
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

export function mean(points: readonly vec3[]): vec3 {
  return scaled(points.reduce<Triple>(plus, ORIGIN), 1 / Math.max(points.length, 1));
}

/** The least and the greatest value, or zeros if there are none. */
export function extent(values: readonly number[]): [number, number] {
  if (values.length === 0) return [0, 0];
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** The first item with the highest score. One that scores minus infinity is never chosen. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let winner: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const points = score(item);
    if (points > highest) [winner, highest] = [item, points];
  }
  return winner;
}

/** `[make(0), ..., make(count - 1)]`. */
export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export const range = (count: number): number[] => times(count, (index) => index);
