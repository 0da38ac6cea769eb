// What a frame shows besides models. Clear the lists each frame and add to them: adding copies its argument.
import type { ReadonlyVec3 } from "gl-matrix";
import { grown } from "../math/grown.ts";

/** Records of `floats` numbers each, as the shaders read them. It grows and is never freed. */
export interface Pool {
  readonly floats: number;
  count: number;
  data: Float32Array;
}

/** Positions are in world space. Colours are linear RGB, and may pass 1 to glow. */
export interface Effects {
  sprites: Pool;
  ribbons: Pool;
  lines: Pool;
  lights: Pool;
}

/** A soft disc that faces the camera. */
export interface Sprite {
  position: ReadonlyVec3;
  /** Metres. */
  radius: number;
  color: ReadonlyVec3;
  opacity: number;
  /** It mostly adds light, as a spark does, rather than covering what is behind it, as dust does. */
  additive?: boolean;
  /** Draws it out into a streak, this far to each side of its position. */
  stretch?: ReadonlyVec3;
}

/** One cut across a ribbon. A ribbon is brightest at its tip and clear at its base. */
export interface RibbonEdge {
  base: ReadonlyVec3;
  tip: ReadonlyVec3;
  opacity: number;
}

/** A light that casts no shadow. A wide one tints a whole area. */
export interface PointLight {
  position: ReadonlyVec3;
  /** Metres. It fades to nothing there. */
  radius: number;
  /** The sun is about 2. */
  color: ReadonlyVec3;
}

/** How many floats a record of each kind has: a whole number of vec4s. */
export const EFFECT_FLOATS = { sprites: 12, ribbons: 20, lines: 12, lights: 8 } as const;

const FIRST_CAPACITY = 64;
const NO_STRETCH: ReadonlyVec3 = [0, 0, 0];

export function createEffects(): Effects {
  const pool = (floats: number): Pool => ({
    floats,
    count: 0,
    data: new Float32Array(floats * FIRST_CAPACITY),
  });
  const { sprites, ribbons, lines, lights } = EFFECT_FLOATS;
  return { sprites: pool(sprites), ribbons: pool(ribbons), lines: pool(lines), lights: pool(lights) };
}

export function clearEffects({ sprites, ribbons, lines, lights }: Effects): void {
  sprites.count =
    ribbons.count =
    lines.count =
    lights.count =
      0;
}

export function addSprite({ sprites }: Effects, sprite: Sprite): void {
  append(sprites);
  write(sprites, 0, sprite.position, sprite.radius);
  write(sprites, 1, sprite.color, sprite.opacity);
  write(sprites, 2, sprite.stretch ?? NO_STRETCH, sprite.additive ? 1 : 0);
}

/** Adds the piece of a ribbon that lies between two of its edges. */
export function addRibbon({ ribbons }: Effects, from: RibbonEdge, to: RibbonEdge, color: ReadonlyVec3): void {
  append(ribbons);
  write(ribbons, 0, from.base, from.opacity);
  write(ribbons, 1, from.tip, 0);
  write(ribbons, 2, to.base, to.opacity);
  write(ribbons, 3, to.tip, 0);
  write(ribbons, 4, color, 0);
}

/** Adds a line that is drawn over everything. Its width is in CSS pixels. */
export function addLine(
  { lines }: Effects,
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  color: ReadonlyVec3,
  width = 2,
): void {
  append(lines);
  write(lines, 0, from, width);
  write(lines, 1, to, 0);
  write(lines, 2, color, 0);
}

/** Of the lights that reach the view, the first few are used, so add those that matter most first. */
export function addLight({ lights }: Effects, light: PointLight): void {
  append(lights);
  write(lights, 0, light.position, light.radius);
  write(lights, 1, light.color, 0);
}

function append(pool: Pool): void {
  if (++pool.count * pool.floats <= pool.data.length) return;
  pool.data = grown(pool.data, 2 * pool.data.length);
}

/** Writes one vec4 of the last record. */
function write({ data, count, floats }: Pool, field: number, xyz: ReadonlyVec3, w: number): void {
  const at = (count - 1) * floats + field * 4;
  data[at] = xyz[0];
  data[at + 1] = xyz[1];
  data[at + 2] = xyz[2];
  data[at + 3] = w;
}
