import { buildBvh, createPlatform, type Platform } from "../../mod.ts";
import type { Placement } from "../../math/placement.ts";
import type { Solid } from "./fixtures.ts";

/** Nine floats a triangle, each anticlockwise from outside. */
function triangles({ outline, bottom, top }: Solid): number[] {
  const corner = (index: number, y: number): number[] => {
    const [x, z] = outline[index % outline.length];
    return [x, y, z];
  };
  return outline.flatMap((_, index) => {
    const [low, nextLow] = [corner(index, bottom), corner(index + 1, bottom)];
    const [high, nextHigh] = [corner(index, top), corner(index + 1, top)];
    const caps = [corner(0, top), high, nextHigh, corner(0, bottom), nextLow, low];
    const inFan = index > 0 && index + 1 < outline.length;
    return [low, nextLow, nextHigh, low, nextHigh, high, ...inFan ? caps : []].flat();
  });
}

export function solidPlatform(solids: readonly Solid[], { position, yaw }: Placement): Platform {
  return createPlatform(buildBvh(new Float32Array(solids.flatMap(triangles))), position, yaw);
}
