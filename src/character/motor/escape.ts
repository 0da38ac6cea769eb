// Getting a capsule out of geometry that it was put in, or that moved into it.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { castRay, createHit, findOverlap } from "../../collision/queries.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { CollisionWorld } from "../../collision/world.ts";
import type { BodyShape, PlacedCapsule } from "./shape.ts";

const MAX_PUSHES = 16;
/** An overlap of this many metres may be left where pushes converge slowly, as in a sharp corner. */
const TOLERATED_DEPTH = 1e-3;
/** How far, in metres, and through how many faces to look for the outside of a solid. */
const SOLID_RANGE = 50;
const SOLID_FACES = 16;
const WORLD_RANGE = 10_000;

const UP: Vec3 = [0, 1, 0];
const DOWN_TO_GROUND: Vec3 = [0, -WORLD_RANGE, 0];
const COMPASS = Array.from({ length: 8 }, (_, index): Vec3 => {
  return [Math.sin(index * Math.PI / 4), 0, Math.cos(index * Math.PI / 4)];
});
/** None leads down, where the far side of the floor is. */
const WAYS_OUT = [UP, ...COMPASS, ...COMPASS.map(([x, , z]): Vec3 => [x * 0.8, 0.6, z * 0.8])];

/** Where to look for a free place: along each way, every `spacing` metres. */
interface Search {
  readonly ways: readonly Vec3[];
  readonly spacing: number;
  readonly range: number;
}

const NEARBY: Search = { ways: WAYS_OUT, spacing: 0.05, range: 3 };
/** A larger solid is left only sideways and onto ground, since it may be a room or a sky that faces outward. */
const AROUND: Search = { ways: COMPASS, spacing: 0.25, range: 8 };
const SIGHT_LINES = [UP, COMPASS[0], COMPASS[2], COMPASS[4], COMPASS[6]];

const hit = createHit();
const pushed: Vec3 = [0, 0, 0];

/** Pushes the capsule out of shallow overlaps. If it is squeezed, or a face cuts its axis, returns false and leaves it. */
export function pushOut(capsule: PlacedCapsule, world: CollisionWorld): boolean {
  vec3.copy(pushed, capsule.base);
  for (let push = 0; findOverlap(hit, world, capsule.shape, pushed); push++) {
    if (hit.depth > capsule.shape.radius - TOLERATED_DEPTH) return false;
    if (push === MAX_PUSHES) {
      if (hit.depth > TOLERATED_DEPTH) return false;
      break;
    }
    vec3.scaleAndAdd(pushed, pushed, hit.normal, hit.depth);
  }
  vec3.copy(capsule.base, pushed);
  return true;
}

/** Moves a squeezed capsule to the nearest free place that no wall of the level parts it from. False if there is none. */
export function escapeSqueeze(capsule: PlacedCapsule, world: CollisionWorld): boolean {
  const levelAlone = { ...world, platforms: [] };
  const middle = middleOf(capsule.shape, capsule.base);
  return moveToFreePlace(capsule, world, NEARBY, (offset) => !castRay(hit, levelAlone, middle, offset));
}

/** Frees a capsule that was put anywhere at all: across a wall, in the floor, under the land or within a block. */
export function escapeSolid(capsule: PlacedCapsule, world: CollisionWorld): void {
  const knee: Vec3 = [capsule.base[0], capsule.base[1] + capsule.shape.radius, capsule.base[2]];
  const isOverVoid = !castRay(hit, world, knee, DOWN_TO_GROUND);
  if (isOverVoid && castRay(hit, world, knee, [0, WORLD_RANGE, 0])) capsule.base[1] = hit.point[1];
  if (!isEnclosed(world, middleOf(capsule.shape, capsule.base)) && pushOut(capsule, world)) return;
  if (moveToFreePlace(capsule, world, NEARBY, () => true)) return;
  const hasGround = (offset: Vec3): boolean =>
    castRay(hit, world, vec3.add([0, 0, 0], knee, offset), DOWN_TO_GROUND);
  if (!moveToFreePlace(capsule, world, AROUND, hasGround)) pushOut(capsule, world);
}

function moveToFreePlace(
  capsule: PlacedCapsule,
  world: CollisionWorld,
  { ways, spacing, range }: Search,
  allows: (offset: Vec3) => boolean,
): boolean {
  const offset: Vec3 = [0, 0, 0], place: Vec3 = [0, 0, 0];
  for (let distance = spacing; distance <= range; distance += spacing) {
    for (const way of ways) {
      vec3.add(place, capsule.base, vec3.scale(offset, way, distance));
      if (findOverlap(hit, world, capsule.shape, place) || !allows(offset)) continue;
      if (isEnclosed(world, middleOf(capsule.shape, place))) continue;
      vec3.copy(capsule.base, place);
      return true;
    }
  }
  return false;
}

function middleOf(shape: BodyShape, base: ReadonlyVec3): Vec3 {
  return [base[0], base[1] + shape.height / 2, base[2]];
}

/** Whether a point is within a closed mesh: every line from it leaves through more faces than it enters by. */
function isEnclosed(world: CollisionWorld, point: Vec3): boolean {
  return SIGHT_LINES.every((direction) => {
    const from: Vec3 = [...point];
    const travel = vec3.scale([0, 0, 0], direction, SOLID_RANGE);
    let depth = 0;
    for (let face = 0; face < SOLID_FACES && depth < 1 && castRay(hit, world, from, travel); face++) {
      depth += hit.fromBehind ? 1 : -1;
      vec3.scaleAndAdd(from, hit.point, direction, 1e-4);
    }
    return depth > 0;
  });
}
