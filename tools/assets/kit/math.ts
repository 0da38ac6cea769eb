// gl-matrix as expressions: every function returns a new value, in double precision. Angles are in degrees.
import { quat, vec3 } from "gl-matrix";

export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

export const ORIGIN: Vec3 = [0, 0, 0];
export const X: Vec3 = [1, 0, 0];
export const Y: Vec3 = [0, 1, 0];
export const Z: Vec3 = [0, 0, 1];
export const IDENTITY: Quat = [0, 0, 0, 1];

export const radians = (degrees: number): number => degrees * Math.PI / 180;
export const sin = (degrees: number): number => Math.sin(radians(degrees));
export const cos = (degrees: number): number => Math.cos(radians(degrees));
export const clamp = (value: number, low = 0, high = 1): number => Math.min(high, Math.max(low, value));
export const lerp = (from: number, to: number, t: number): number => from + (to - from) * t;

/** 0 at `from`, 1 at `to`, and level at both. `from` may be the larger. */
export function smoothstep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/** `[make(0), ..., make(count - 1)]`. */
export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function vector(write: (out: vec3) => void): Vec3 {
  const out: [number, number, number] = [0, 0, 0];
  write(out);
  return out;
}

function rotation(write: (out: quat) => void): Quat {
  const out: [number, number, number, number] = [0, 0, 0, 1];
  write(out);
  return out;
}

export const add = (...terms: Vec3[]): Vec3 => vector((out) => terms.forEach((v) => vec3.add(out, out, v)));
export const subtract = (a: Vec3, b: Vec3): Vec3 => vector((out) => vec3.subtract(out, a, b));
export const scale = (v: Vec3, factor: number): Vec3 => vector((out) => vec3.scale(out, v, factor));
export const multiply = (a: Vec3, b: Vec3): Vec3 => vector((out) => vec3.multiply(out, a, b));
export const mix = (a: Vec3, b: Vec3, t: number): Vec3 => vector((out) => vec3.lerp(out, a, b, t));
export const cross = (a: Vec3, b: Vec3): Vec3 => vector((out) => vec3.cross(out, a, b));
export const normalize = (v: Vec3): Vec3 => vector((out) => vec3.normalize(out, v));
export const rotate = (q: Quat, v: Vec3): Vec3 => vector((out) => vec3.transformQuat(out, v, q));
export const dot: (a: Vec3, b: Vec3) => number = vec3.dot;
export const length: (v: Vec3) => number = vec3.length;
export const distance: (a: Vec3, b: Vec3) => number = vec3.distance;

export function about(axis: Vec3, degrees: number): Quat {
  return rotation((out) => quat.setAxisAngle(out, normalize(axis), radians(degrees)));
}

/** The product of rotations: the last is applied first. */
export function compose(...turns: Quat[]): Quat {
  return rotation((out) => turns.forEach((turn) => quat.multiply(out, out, turn)));
}

export const invert = (q: Quat): Quat => rotation((out) => quat.conjugate(out, q));
export const slerp = (a: Quat, b: Quat, t: number): Quat => rotation((out) => quat.slerp(out, a, b, t));

/** Roll about Z, then pitch about X, then yaw about Y. */
export function euler([pitch, yaw, roll]: Vec3): Quat {
  return compose(about(Y, yaw), about(X, pitch), about(Z, roll));
}

/** The rotation that takes +Y to `y`, and +X as near to `towardX` as it can. */
export function orient(y: Vec3, towardX: Vec3): Quat {
  const up = normalize(y);
  const forward = normalize(cross(towardX, up));
  return rotation((out) => quat.fromMat3(out, [...cross(up, forward), ...up, ...forward]));
}

/** A linear RGB colour from an sRGB one such as 0xffcc00. */
export function rgb(hex: number): Vec3 {
  const linear = (shift: number): number => {
    const value = (hex >> shift & 255) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return [linear(16), linear(8), linear(0)];
}
