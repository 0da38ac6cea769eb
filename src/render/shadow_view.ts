// The sun's view of a square of the world, which one shadow map covers.
import { mat4, type ReadonlyVec3, vec3 } from "gl-matrix";

export interface ShadowView {
  /** The map's axes. They are plain arrays because snapping needs 64-bit floats far from the origin. */
  readonly right: [number, number, number];
  readonly up: [number, number, number];
  readonly toSun: [number, number, number];
  /** The map's middle, measured along those axes from the world's origin. */
  readonly middle: [number, number, number];
  /** Metres from the middle to an edge. */
  reach: number;
  /** Texels across. */
  size: number;
  /** From eye-relative space to the map's clip space. */
  readonly toClip: mat4;
}

/** Metres towards and away from the sun within which things cast shadows. */
const DEPTH_REACH = 128;

const UP: ReadonlyVec3 = [0, 1, 0];
const NORTH: ReadonlyVec3 = [0, 0, 1];

export function createShadowView(): ShadowView {
  return {
    right: [1, 0, 0],
    up: [0, 1, 0],
    toSun: [0, 0, 1],
    middle: [0, 0, 0],
    reach: 1,
    size: 1,
    toClip: mat4.create(),
  };
}

/** Centres the map near a point, on a whole texel, so that shadows' edges do not crawl as it moves. */
export function aimShadowView(
  shadow: ShadowView,
  toSun: ReadonlyVec3,
  around: ReadonlyVec3,
  reach: number,
  size: number,
): void {
  const { right, up } = shadow;
  vec3.copy(shadow.toSun, toSun);
  vec3.normalize(right, vec3.cross(right, Math.abs(toSun[1]) < 0.999 ? UP : NORTH, toSun));
  vec3.cross(up, toSun, right);
  const texel = 2 * reach / size;
  shadow.middle[0] = Math.round(vec3.dot(right, around) / texel) * texel;
  shadow.middle[1] = Math.round(vec3.dot(up, around) / texel) * texel;
  shadow.middle[2] = vec3.dot(toSun, around);
  shadow.reach = reach;
  shadow.size = size;
}

/** Brings `toClip` up to date for a camera at `origin`. */
export function relateShadowView(shadow: ShadowView, origin: ReadonlyVec3): void {
  const { toClip, middle, reach } = shadow;
  const setRow = (row: number, axis: ReadonlyVec3, scale: number): void => {
    for (let column = 0; column < 3; column++) toClip[column * 4 + row] = axis[column] * scale;
    toClip[12 + row] = (vec3.dot(axis, origin) - middle[row]) * scale;
  };
  setRow(0, shadow.right, 1 / reach);
  setRow(1, shadow.up, 1 / reach);
  setRow(2, shadow.toSun, -1 / DEPTH_REACH);
}

/** Whether any of an eye-relative sphere may fall on the map. */
export function shadowsSphere(shadow: ShadowView, x: number, y: number, z: number, radius: number): boolean {
  const m = shadow.toClip;
  const limit = 1 + radius / shadow.reach;
  return Math.abs(m[0] * x + m[4] * y + m[8] * z + m[12]) < limit &&
    Math.abs(m[1] * x + m[5] * y + m[9] * z + m[13]) < limit;
}
