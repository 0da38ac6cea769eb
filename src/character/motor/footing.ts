// What a capsule can stand on: a gentle slope, or the edge of a step.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { castRay, createHit, type Hit, probeGround } from "../../collision/queries.ts";
import { horizontalLength, type Vec3 } from "../../math/vector.ts";
import type { CollisionWorld, Platform } from "../../collision/world.ts";
import { RADIANS } from "../../math/angles.ts";
import type { BodyShape, PlacedCapsule } from "./shape.ts";

export interface Footing {
  /** The heights of the ground on either side of a step's edge. On a slope both are the contact's. */
  low: number;
  high: number;
  platform: Platform | null;
}

/** Leeway in metres and in degrees, so that a step or slope modelled right at the limit counts as within it. */
export const STEP_LEEWAY = 0.005;
const SLOPE_LEEWAY = 0.1;
/** A ledge shallower than this is a moulding on a wall, and no step. */
const MIN_TREAD = 0.1;
/** Metres from a contact at which to look for level ground. The far ones get past a bevel or a leaning riser. */
const TREAD_SEARCH = [0.02, 0.1, 0.2, 0.3];
const FARTHEST_TREAD = 0.31;

const ray = createHit();
const origin: Vec3 = [0, 0, 0];
const inward: Vec3 = [0, 0, 0];
const travel: Vec3 = [0, 0, 0];

export function createFooting(): Footing {
  return { low: 0, high: 0, platform: null };
}

export function isWalkable(shape: BodyShape, normal: ReadonlyVec3): boolean {
  return normal[1] >= Math.cos((shape.maxSlope + SLOPE_LEEWAY) * RADIANS);
}

/**
 * Whether the capsule can stand on a contact. A round base meets even a low step at a steep angle, so a steep contact
 * counts if it has level ground on both sides, no more than `step` metres apart.
 */
export function findFooting(
  out: Footing,
  world: CollisionWorld,
  capsule: PlacedCapsule,
  contact: Hit,
  step: number,
): boolean {
  const { shape } = capsule, { point, normal } = contact;
  out.platform = contact.platform;
  out.low = out.high = point[1];
  if (isWalkable(shape, normal)) return true;
  if (normal[1] < -1e-3) return false;

  const lean = horizontalLength(normal);
  vec3.set(inward, -normal[0] / lean, 0, -normal[2] / lean);
  const low = findTread(world, shape, point, -FARTHEST_TREAD, point[1] + STEP_LEEWAY, step + STEP_LEEWAY);
  if (low === null || low > capsule.base[1] + shape.radius) return false;

  const room = roomBeyond(world, shape, point, low + step);
  if (room < MIN_TREAD) return false;
  const high = findTread(world, shape, point, room, low + step, 2 * step);
  if (high === null) return false;
  out.low = low;
  out.high = Math.max(high, point[1]);
  return true;
}

/** How far inward of `point` the way is clear at `height`. */
function roomBeyond(world: CollisionWorld, shape: BodyShape, point: Vec3, height: number): number {
  const length = shape.radius + FARTHEST_TREAD;
  vec3.scaleAndAdd(origin, point, inward, -shape.radius);
  origin[1] = height;
  if (!castRay(ray, world, origin, vec3.scale(travel, inward, length))) return FARTHEST_TREAD;
  const room = ray.fraction * length - shape.radius;
  return room > 0 && isWalkable(shape, ray.normal) ? Math.max(room, MIN_TREAD) : room;
}

/** The height of the nearest walkable ground within `reach` of `point`: inward of it, or outward if negative. */
function findTread(
  world: CollisionWorld,
  shape: BodyShape,
  point: Vec3,
  reach: number,
  top: number,
  depth: number,
): number | null {
  for (const distance of TREAD_SEARCH) {
    if (distance >= Math.abs(reach)) break;
    vec3.scaleAndAdd(origin, point, inward, distance * Math.sign(reach));
    origin[1] = top;
    if (probeGround(ray, world, origin, depth) && isWalkable(shape, ray.normal)) return ray.point[1];
  }
  return null;
}
