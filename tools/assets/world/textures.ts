// Small tiling textures. They are nearly grey, so that vertex colours choose the hue, and have few levels, to gzip well.
import { round } from "../kit/glb.ts";
import { smoothstep, times, unit } from "../../../src/math/expressions.ts";
import { clamp } from "../../../src/math/scalars.ts";
import { hash, jitter, noise } from "./noise.ts";
import { encodePng, type Pixel } from "./png.ts";

export interface Maps {
  baseColor: Uint8Array;
  normal?: Uint8Array;
}

const STONE_SIZE = 256;
const SHADE_STEPS = 40;
const SLOPE_STEPS = 7;

/** `shade` is from 0 to 1. A positive `warmth` leans to orange, and a negative one to blue. */
function grey(shade: number, warmth = 0): Pixel {
  const level = 245 * round(clamp(shade, 0, 1), SHADE_STEPS);
  return [round(level + 5 * warmth, 1), round(level, 1), round(level - 8 * warmth, 1)];
}

/** Courses of rounded blocks. `counts` has the number of blocks in each course. */
function stonework(counts: number[], seed: number): Maps {
  const courseHeight = STONE_SIZE / counts.length;
  const wave = (x: number, y: number, cells: number, key: number): number =>
    noise(x / STONE_SIZE * cells, y / STONE_SIZE * cells, seed + key, cells);
  const joints = counts.map((count, course) =>
    times(count + 1, (block) => (block + 0.24 * jitter(block % count, course, seed)) * STONE_SIZE / count)
  );
  const stoneAt = (x: number, y: number): { inset: number; key: number } => {
    const down = (y + 1.3 * wave(x, y, 12, 1) + STONE_SIZE) % STONE_SIZE;
    const course = Math.floor(down / courseHeight);
    const edges = joints[course];
    const across = edges[0] +
      (x + 1.3 * wave(x, y, 12, 2) + STONE_SIZE * (1 + hash(course, seed))) % STONE_SIZE;
    const block = edges.findLastIndex((edge) => edge <= across);
    const corner = (a: number, b: number): number => Math.max(0, 7 - Math.min(a, b));
    const side = corner(across - edges[block], edges[block + 1] - across);
    const top = corner(down % courseHeight, courseHeight - down % courseHeight);
    return { inset: 7 - Math.sqrt(side * side + top * top), key: course * 16 + block };
  };
  const height = (x: number, y: number): number => {
    const { inset, key } = stoneAt(x, y);
    return smoothstep(-0.5, 4.5, inset) * (2.2 + 0.8 * hash(key, seed)) + 0.75 * wave(x, y, 14, key);
  };
  return {
    baseColor: encodePng(STONE_SIZE, (x, y) => {
      const { inset, key } = stoneAt(x, y);
      const face = 0.9 + 0.07 * jitter(key, seed, 1) + 0.03 * wave(x, y, 16, key);
      return grey(face * (0.64 + 0.36 * smoothstep(0, 2.2, inset)), round(jitter(key, seed, 2), 1));
    }),
    normal: encodePng(STONE_SIZE, (x, y) => {
      const slope = unit([
        height(x - 1, y) - height(x + 1, y),
        height(x, y + 1) - height(x, y - 1),
        2.4,
      ]);
      const [right, up] = slope.map((value) => round(value, SLOPE_STEPS));
      const out = Math.sqrt(Math.max(0, 1 - right * right - up * up));
      return [round(128 + 127 * right, 1), round(128 + 127 * up, 1), round(128 + 127 * out, 1)];
    }),
  };
}

export const masonryMaps = (): Maps => stonework([4, 5, 4, 3, 5, 4, 5, 4], 3);
export const flagstoneMaps = (): Maps => stonework([4, 5, 4, 5, 4], 8);

/** Soft dabs of light and shade, for grass and for dressed stone. */
export function mottleMaps(): Maps {
  const size = 128;
  return {
    baseColor: encodePng(size, (x, y) => {
      const wave = (cells: number): number => noise(x / size * cells, y / size * cells, cells, cells);
      return grey(0.93 + 0.025 * wave(6) + 0.04 * wave(22) + 0.03 * wave(50));
    }),
  };
}

/** Two squares by two, in muted greens. */
export function chequerMaps(): Maps {
  const half = 64;
  return {
    baseColor: encodePng(2 * half, (x, y) => x < half === y < half ? [150, 163, 140] : [128, 143, 124]),
  };
}

/** The rows of `machineMask`, as a V coordinate in each. The energy row runs from 0 to twice its value. */
export const MASK_ROW = { energy: 0.25, faction: 0.625, plain: 0.875 };

/** Red where the energy shows, and green where the faction's colour does. */
export function machineMask(): Uint8Array {
  return encodePng(16, (_, y) => y < 8 ? [255, 0, 0] : y < 12 ? [0, 255, 0] : [0, 0, 0]);
}

/** Hot chevrons that point along U, two to a tile. */
export function energyBack(): Uint8Array {
  return encodePng(64, (x, y) => {
    const heat = (1 - (x + Math.abs(y % 32 - 15.5) - 0.5) % 32 / 32) ** 2;
    return [round(130 + 125 * heat, 1), round(14 + 200 * heat, 1), round(6 + 90 * heat * heat, 1)];
  });
}
