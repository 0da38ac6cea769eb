// Questions about a collision world. Each fills a `Hit` that its caller owns, and returns whether it found one.
import { vec3 } from "gl-matrix";
import { type Probe, traverse, type Visitor } from "./traverse.ts";
import { distanceToAxis, rayFraction } from "./triangle.ts";
import { type Numbers, rotateY, type Vec3 } from "../math/vector.ts";
import type { CollisionWorld, Platform } from "./world.ts";
import { toLocal, toWorld } from "../math/placement.ts";

/** An upright capsule, in metres. It is placed by its lowest point, and `height` includes both caps. */
export interface Capsule {
  readonly radius: number;
  readonly height: number;
}

export interface Hit {
  /** On the surface, in world space. */
  readonly point: Vec3;
  /** Of unit length, from the surface toward what hit it. */
  readonly normal: Vec3;
  /** `null` for the level itself. */
  platform: Platform | null;
  /** Of a ray or sweep: how much of its travel was free, from 0 to 1. */
  fraction: number;
  /** Of an overlap: the metres to move along `normal` to end it. */
  depth: number;
  /** Of a ray: it met the clockwise side, as one does on leaving a solid. */
  fromBehind: boolean;
}

/** Surfaces within this many metres are touching. */
const TOUCH = 1e-7;
/** A sweep passes what it would cut by less than this, so that it does not catch on the seams of a flat wall. */
const GRAZE = 2e-4;
const MAX_REFINEMENTS = 24;
const STILL: Numbers = [0, 0, 0];

const probe: Probe = { origin: [0, 0, 0], travel: [0, 0, 0], span: 0, radius: 0, limit: 1 };
const best = createHit();
const start: Vec3 = [0, 0, 0];
const moved: Vec3 = [0, 0, 0];
const point: Vec3 = [0, 0, 0];
const normal: Vec3 = [0, 0, 0];
const down: Vec3 = [0, 0, 0];

/** A place for a query's answer. Make one, and use it again. */
export function createHit(): Hit {
  return { point: [0, 0, 0], normal: [0, 1, 0], platform: null, fraction: 1, depth: 0, fromBehind: false };
}

/** The first surface on the way from `origin` to `origin + travel`. */
export function castRay(
  out: Hit,
  world: CollisionWorld,
  origin: Numbers,
  travel: Numbers,
): boolean {
  setShape(origin, 0, 0, 0);
  return search(out, world, travel, visitRay, null);
}

/** The first surface within `depth` metres below `origin`. Its height is `out.point[1]`. */
export function probeGround(out: Hit, world: CollisionWorld, origin: Numbers, depth: number): boolean {
  down[1] = -depth;
  return castRay(out, world, origin, down);
}

/** The first surface that a moving sphere runs into. It may slide along, or leave, one that it already touches. */
export function sweepSphere(
  out: Hit,
  world: CollisionWorld,
  centre: Numbers,
  radius: number,
  travel: Numbers,
): boolean {
  setShape(centre, 0, radius, 0);
  return search(out, world, travel, visitSweep, null);
}

/** As `sweepSphere`, for a capsule whose lowest point is at `base`. */
export function sweepCapsule(
  out: Hit,
  world: CollisionWorld,
  capsule: Capsule,
  base: Numbers,
  travel: Numbers,
  ignored: Platform | null = null,
): boolean {
  setShape(base, capsule.radius, capsule.radius, capsule.height - 2 * capsule.radius);
  return search(out, world, travel, visitSweep, ignored);
}

/** The surface that cuts deepest into a capsule. One that only touches it does not count. */
export function findOverlap(out: Hit, world: CollisionWorld, capsule: Capsule, base: Numbers): boolean {
  setShape(base, capsule.radius, capsule.radius - 10 * TOUCH, capsule.height - 2 * capsule.radius);
  if (!search(out, world, STILL, visitOverlap, null)) return false;
  out.depth = capsule.radius - probe.radius;
  return true;
}

function setShape(position: Numbers, lift: number, radius: number, span: number): void {
  vec3.set(start, position[0], position[1] + lift, position[2]);
  probe.radius = radius;
  probe.span = Math.max(span, 0);
  probe.limit = 1;
}

/** Runs the probe through the level and each platform. They only turn about +Y, so it is upright in all of them. */
function search(
  out: Hit,
  world: CollisionWorld,
  travel: Numbers,
  visit: Visitor,
  ignored: Platform | null,
): boolean {
  vec3.copy(probe.origin, start);
  vec3.copy(probe.travel, travel);
  let found = traverse(world.level, probe, visit);
  let owner: Platform | null = null;
  for (let index = 0; index < world.platforms.length; index++) {
    const platform = world.platforms[index];
    if (platform === ignored || isOutOfReach(platform, travel)) continue;
    toLocal(probe.origin, platform, start);
    rotateY(probe.travel, travel, -platform.yaw);
    if (!traverse(platform.bvh, probe, visit)) continue;
    found = true;
    owner = platform;
  }
  if (!found) return false;
  if (owner) {
    toWorld(best.point, owner, best.point);
    rotateY(best.normal, best.normal, owner.yaw);
  }
  vec3.copy(out.point, best.point);
  vec3.copy(out.normal, best.normal);
  out.platform = owner;
  out.fraction = probe.limit;
  out.fromBehind = best.fromBehind;
  return true;
}

/** Whether the probe stays clear of the circle in which a platform can turn. It spares most of them the sines. */
function isOutOfReach({ bvh: { bounds }, position }: Platform, travel: Numbers): boolean {
  const x = Math.max(-bounds[0], bounds[3]), z = Math.max(-bounds[2], bounds[5]);
  const reach = Math.sqrt(x * x + z * z) + probe.radius + GRAZE;
  return Math.abs(start[0] + travel[0] / 2 - position[0]) > reach + Math.abs(travel[0]) / 2 ||
    Math.abs(start[2] + travel[2] / 2 - position[2]) > reach + Math.abs(travel[2]) / 2;
}

function visitRay(corners: Float32Array, at: number): boolean {
  const fraction = rayFraction(normal, corners, at, probe.origin, probe.travel);
  if (fraction > probe.limit) return false;
  probe.limit = fraction;
  best.fromBehind = vec3.dot(normal, probe.travel) > 0;
  vec3.scale(best.normal, normal, (best.fromBehind ? -1 : 1) / vec3.length(normal));
  vec3.scaleAndAdd(best.point, probe.origin, probe.travel, fraction);
  return true;
}

function visitOverlap(corners: Float32Array, at: number): boolean {
  const distance = distanceToAxis(point, normal, corners, at, probe.origin, probe.span);
  if (distance >= probe.radius) return false;
  probe.radius = distance;
  vec3.copy(best.point, point);
  vec3.copy(best.normal, normal);
  return true;
}

function visitSweep(corners: Float32Array, at: number): boolean {
  const touch = approach(corners, at, probe.radius, 0, probe.limit);
  if (touch === Infinity) return false;
  const px = point[0], py = point[1], pz = point[2], nx = normal[0], ny = normal[1], nz = normal[2];
  if (approach(corners, at, probe.radius - GRAZE, touch, Infinity) === Infinity) return false;
  probe.limit = touch;
  vec3.set(best.point, px, py, pz);
  vec3.set(best.normal, nx, ny, nz);
  return true;
}

/**
 * The fraction of its travel at which the probe's axis first closes to within `radius` of a triangle, or Infinity.
 * The distance between convex shapes is convex along a straight path, so Newton's method cannot overshoot.
 */
function approach(corners: Float32Array, at: number, radius: number, from: number, to: number): number {
  let fraction = from;
  for (let refinement = 0; refinement < MAX_REFINEMENTS; refinement++) {
    vec3.scaleAndAdd(moved, probe.origin, probe.travel, fraction);
    const gap = distanceToAxis(point, normal, corners, at, moved, probe.span) - radius;
    const closing = -vec3.dot(normal, probe.travel);
    if (closing < 1e-10 || gap - closing * (to - fraction) > TOUCH) return Infinity;
    if (gap <= TOUCH) break;
    fraction = Math.min(fraction + gap / closing, to);
  }
  return fraction;
}
