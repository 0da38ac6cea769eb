import type { Vec3 } from "../../../src/math/expressions.ts";

/** A linear RGB colour from an sRGB one such as 0xffcc00. */
export function rgb(hex: number): Vec3 {
  const linear = (shift: number): number => {
    const value = (hex >> shift & 255) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return [linear(16), linear(8), linear(0)];
}
