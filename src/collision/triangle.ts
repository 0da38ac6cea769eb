// Tests against one triangle, given as nine floats from `at`. A triangle has two sides, and may have no area.
import type { ReadonlyVec3 } from "gl-matrix";
import { clamp } from "../math/scalars.ts";
import type { Vec3 } from "../math/vector.ts";

/** How far outside a triangle, as a fraction of its size, a ray still hits, so that none slips through a seam. */
const SEAM = 1e-9;
/** Below this squared sine of the angle between two edges, a triangle is only its edges. */
const SLIVER = 1e-14;

/** Writes the point of the triangle that is nearest to (x, y, z). */
function nearestToPoint(out: Vec3, corners: Float32Array, at: number, x: number, y: number, z: number): void {
  const ax = corners[at], ay = corners[at + 1], az = corners[at + 2];
  const ux = corners[at + 3] - ax, uy = corners[at + 4] - ay, uz = corners[at + 5] - az;
  const vx = corners[at + 6] - ax, vy = corners[at + 7] - ay, vz = corners[at + 8] - az;
  const px = x - ax, py = y - ay, pz = z - az;
  const nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
  const area = nx * nx + ny * ny + nz * nz;
  if (area > SLIVER * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz)) {
    const u = nx * (py * vz - pz * vy) + ny * (pz * vx - px * vz) + nz * (px * vy - py * vx);
    const v = nx * (uy * pz - uz * py) + ny * (uz * px - ux * pz) + nz * (ux * py - uy * px);
    if (u >= 0 && v >= 0 && u + v <= area) {
      const above = (px * nx + py * ny + pz * nz) / area;
      out[0] = x - nx * above;
      out[1] = y - ny * above;
      out[2] = z - nz * above;
      return;
    }
  }
  nearestOnEdges(out, corners, at, x, y, z, 1);
}

/** Writes the nearest point on the three edges. With a `heightWeight` of 0, "nearest" is as seen from above. */
function nearestOnEdges(
  out: Vec3,
  corners: Float32Array,
  at: number,
  x: number,
  y: number,
  z: number,
  heightWeight: 0 | 1,
): void {
  let best = Infinity;
  for (let from = at + 6, to = at; to < at + 9; from = to, to += 3) {
    const ax = corners[from], ay = corners[from + 1], az = corners[from + 2];
    const ex = corners[to] - ax, ey = corners[to + 1] - ay, ez = corners[to + 2] - az;
    const length = ex * ex + ey * ey * heightWeight + ez * ez;
    const projected = (x - ax) * ex + (y - ay) * ey * heightWeight + (z - az) * ez;
    const along = projected <= 0 ? 0 : projected >= length ? 1 : projected / length;
    const qx = ax + ex * along, qy = ay + ey * along, qz = az + ez * along;
    const distance = (x - qx) * (x - qx) + (y - qy) * (y - qy) * heightWeight + (z - qz) * (z - qz);
    if (distance >= best) continue;
    best = distance;
    out[0] = qx;
    out[1] = qy;
    out[2] = qz;
  }
}

/** The height at which the upright line through (x, z) comes nearest to the triangle. Overwrites `scratch`. */
function nearestHeight(scratch: Vec3, corners: Float32Array, at: number, x: number, z: number): number {
  const ax = corners[at], ay = corners[at + 1], az = corners[at + 2];
  const ux = corners[at + 3] - ax, uz = corners[at + 5] - az;
  const vx = corners[at + 6] - ax, vz = corners[at + 8] - az;
  const area = ux * vz - uz * vx;
  if (area * area > SLIVER * (ux * ux + uz * uz) * (vx * vx + vz * vz)) {
    const u = ((x - ax) * vz - (z - az) * vx) / area, v = (ux * (z - az) - uz * (x - ax)) / area;
    if (u >= 0 && v >= 0 && u + v <= 1) return ay + u * (corners[at + 4] - ay) + v * (corners[at + 7] - ay);
  }
  nearestOnEdges(scratch, corners, at, x, 0, z, 0);
  return scratch[1];
}

/**
 * The distance from the triangle to the upright segment that rises `span` from `bottom`. Writes the triangle's
 * nearest `point`, and the unit `normal` from there toward the segment (straight up, if they cross).
 */
export function distanceToAxis(
  point: Vec3,
  normal: Vec3,
  corners: Float32Array,
  at: number,
  bottom: ReadonlyVec3,
  span: number,
): number {
  const x = bottom[0], z = bottom[2];
  let y = bottom[1];
  // Distance is convex along the line, so the segment's best point is the line's, clamped.
  if (span > 0 && Math.max(corners[at + 1], corners[at + 4], corners[at + 7]) > y) {
    y = clamp(nearestHeight(point, corners, at, x, z), y, y + span);
  }
  nearestToPoint(point, corners, at, x, y, z);
  const dx = x - point[0], dy = y - point[1], dz = z - point[2];
  const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
  const crosses = distance < 1e-9;
  normal[0] = crosses ? 0 : dx / distance;
  normal[1] = crosses ? 1 : dy / distance;
  normal[2] = crosses ? 0 : dz / distance;
  return distance;
}

/**
 * The multiple of `travel` at which a ray meets the triangle, or Infinity. On a hit it writes the `normal` of the
 * counter-clockwise side, not yet of unit length.
 */
export function rayFraction(
  normal: Vec3,
  corners: Float32Array,
  at: number,
  origin: ReadonlyVec3,
  travel: ReadonlyVec3,
): number {
  const ax = corners[at], ay = corners[at + 1], az = corners[at + 2];
  const ux = corners[at + 3] - ax, uy = corners[at + 4] - ay, uz = corners[at + 5] - az;
  const vx = corners[at + 6] - ax, vy = corners[at + 7] - ay, vz = corners[at + 8] - az;
  const nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
  const approach = -(travel[0] * nx + travel[1] * ny + travel[2] * nz);
  if (Math.abs(approach) < 1e-14) return Infinity;
  const px = origin[0] - ax, py = origin[1] - ay, pz = origin[2] - az;
  const cx = py * travel[2] - pz * travel[1];
  const cy = pz * travel[0] - px * travel[2];
  const cz = px * travel[1] - py * travel[0];
  const u = (vx * cx + vy * cy + vz * cz) / approach, v = -(ux * cx + uy * cy + uz * cz) / approach;
  const fraction = (px * nx + py * ny + pz * nz) / approach;
  if (u < -SEAM || v < -SEAM || u + v > 1 + SEAM || fraction < -SEAM) return Infinity;
  normal[0] = nx;
  normal[1] = ny;
  normal[2] = nz;
  return Math.max(fraction, 0);
}
