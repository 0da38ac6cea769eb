// The swept moves that a motor's step is made of. None of them can enter or cross a surface.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { createHit, sweepCapsule } from "../../collision/queries.ts";
import { horizontalLength, type Vec3 } from "../../math/vector.ts";
import type { CollisionWorld, Platform } from "../../collision/world.ts";
import { RADIANS } from "../../math/angles.ts";
import type { PlacedCapsule } from "./shape.ts";
import { createFooting, findFooting, type Footing, STEP_LEEWAY } from "./footing.ts";
import { addPlane, clipToPlanes, createPlanes, type Planes } from "./planes.ts";

const MAX_SWEEPS = 8;
const MAX_ATTEMPTS = 3;
/** A capsule keeps its footing on a taller step than it would climb, or it would slip on and off one at the limit. */
const STEP_HYSTERESIS = 1.2;
/** How far below a falling capsule to look for a groove that holds it, in metres. */
const WEDGE_DEPTH = 0.01;
/** Metres. A shorter move is no move. */
const NEGLIGIBLE = 1e-7;
/** Metres by which a climb clears its slope, so that the move does not end by meeting it again. */
const CLEARANCE = 1e-5;

const hit = createHit();
const ceiling = createHit();
const footing = createFooting();
const ownPlanes = createPlanes();
const wanted: Vec3 = [0, 0, 0];
const remaining: Vec3 = [0, 0, 0];
const lift: Vec3 = [0, 0, 0];
const before: Vec3 = [0, 0, 0];
const start: Vec3 = [0, 0, 0];
/** The height at which the last `settle` first touched anything. */
let perchHeight = 0;

function begin(planes: Planes, x: number, y: number, z: number): void {
  planes.count = 0;
  vec3.copy(remaining, vec3.set(wanted, x, y, z));
}

/** Moves the capsule through what remains, as far as the next contact. False if it met none. */
function advance(capsule: PlacedCapsule, world: CollisionWorld, ignored: Platform | null = null): boolean {
  if (vec3.length(remaining) < NEGLIGIBLE) return false;
  const blocked = sweepCapsule(hit, world, capsule.shape, capsule.base, remaining, ignored);
  const fraction = blocked ? hit.fraction : 1;
  vec3.scaleAndAdd(capsule.base, capsule.base, remaining, fraction);
  vec3.scale(remaining, remaining, 1 - fraction);
  vec3.scale(wanted, wanted, 1 - fraction);
  return blocked;
}

function deflect(planes: Planes): void {
  addPlane(planes, hit.normal[0], hit.normal[1], hit.normal[2]);
  clipToPlanes(remaining, wanted, planes);
}

/** Moves the capsule with a platform, sliding along everything else. */
export function carry(
  capsule: PlacedCapsule,
  world: CollisionWorld,
  travel: ReadonlyVec3,
  platform: Platform,
): void {
  begin(ownPlanes, travel[0], travel[1], travel[2]);
  for (let sweep = 0; sweep < MAX_SWEEPS && advance(capsule, world, platform); sweep++) deflect(ownPlanes);
}

/** Moves a capsule that stands on `ground` along it. Returns whether it still stands, and if so updates `ground`. */
export function walk(
  ground: Footing,
  capsule: PlacedCapsule,
  world: CollisionWorld,
  travel: Vec3,
  walls: Planes,
): boolean {
  const { base } = capsule, low = ground.low;
  vec3.copy(start, base);
  walls.count = 0;
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    slide(capsule, world, travel, true, walls);
    const movedX = base[0] - start[0], movedZ = base[2] - start[2];
    const stands = stepDown(ground, capsule, world, travel, low);
    // Only on coming down does it show that a climb ended on something steep. That is a wall after all.
    const steep = ownPlanes.normals[0];
    const perched = ownPlanes.count > 0 && perchHeight > start[1] + CLEARANCE;
    if (!perched || steep[0] * movedX + steep[2] * movedZ > -NEGLIGIBLE) return stands;
    vec3.copy(base, start);
    addPlane(walls, steep[0], 0, steep[2]);
  }
  return stepDown(ground, capsule, world, travel, low);
}

/** Moves a capsule through the air. Returns whether it landed, and if so fills `ground`. */
export function fly(
  ground: Footing,
  capsule: PlacedCapsule,
  world: CollisionWorld,
  travel: Vec3,
  walls: Planes,
): boolean {
  vec3.copy(start, capsule.base);
  walls.count = 0;
  if (slide(capsule, world, travel, false, walls)) {
    return stepDown(ground, capsule, world, travel, capsule.base[1]);
  }
  return travel[1] < 0 && walls.count > 1 && settle(ground, capsule, world, WEDGE_DEPTH);
}

/** Ends a move on the ground: undoes its climb, and follows the ground down by as much as a step from `low`. */
function stepDown(
  ground: Footing,
  capsule: PlacedCapsule,
  world: CollisionWorld,
  travel: Vec3,
  low: number,
): boolean {
  const run = horizontalLength(travel);
  const drop = Math.max(capsule.shape.stepHeight + STEP_LEEWAY, run);
  return settle(ground, capsule, world, Math.max(capsule.base[1] - start[1], 0) + 2 * drop, low - drop, run);
}

/**
 * Moves the capsule over whatever it can stand on, with no loss of ground speed, and along whatever it cannot, which
 * is added to `walls`. Returns whether it is walking by the end: a fall that meets footing goes on as a walk.
 */
function slide(
  capsule: PlacedCapsule,
  world: CollisionWorld,
  travel: Vec3,
  walking: boolean,
  walls: Planes,
): boolean {
  clipToPlanes(remaining, vec3.copy(wanted, travel), walls);
  for (let sweep = 0; sweep < MAX_SWEEPS && advance(capsule, world); sweep++) {
    const { normal } = hit;
    if (findFooting(footing, world, capsule, hit, capsule.shape.stepHeight + STEP_LEEWAY)) {
      if (!walking && travel[1] < 0) {
        walking = true;
        begin(walls, wanted[0], 0, wanted[2]);
        continue;
      }
      if (climb(capsule, world)) continue;
    }
    // A steep slope stops a run as an upright wall would, or its speed would carry the capsule up it.
    const runsUphill = normal[1] > 0 && normal[0] * wanted[0] + normal[2] * wanted[2] < 0;
    if (walking || runsUphill) addPlane(walls, normal[0], 0, normal[2]);
    if (walking) clipToPlanes(remaining, wanted, walls);
    else deflect(walls);
  }
  return walking;
}

/** Lifts the capsule just enough for the rest of its move to clear the footing that it met. False if it cannot rise. */
function climb(capsule: PlacedCapsule, world: CollisionWorld): boolean {
  const toClearTangent = -vec3.dot(hit.normal, remaining) / Math.max(hit.normal[1], 1e-6) + CLEARANCE;
  const toClearStep = footing.high > footing.low ? footing.high + STEP_LEEWAY - capsule.base[1] : Infinity;
  lift[1] = Math.min(toClearTangent, toClearStep, capsule.shape.stepHeight + STEP_LEEWAY);
  if (lift[1] <= 0) return false;
  const blocked = sweepCapsule(ceiling, world, capsule.shape, capsule.base, lift);
  capsule.base[1] += lift[1] * (blocked ? ceiling.fraction : 1);
  return !blocked || lift[1] * ceiling.fraction > NEGLIGIBLE;
}

/**
 * Lowers the capsule by up to `depth`, onto footing no lower than `lowest`, and fills `ground`. Steep faces may shift
 * it aside by about `shift` on the way. If it finds no footing, it returns false and the capsule stays where it was.
 */
export function settle(
  ground: Footing,
  capsule: PlacedCapsule,
  world: CollisionWorld,
  depth: number,
  lowest = -Infinity,
  shift = 0,
): boolean {
  const { base } = capsule;
  vec3.copy(before, base);
  begin(ownPlanes, 0, -depth, 0);
  for (let sweep = 0; sweep < MAX_SWEEPS && advance(capsule, world); sweep++) {
    if (ownPlanes.count === 0) perchHeight = base[1];
    else if (Math.hypot(base[0] - before[0], base[2] - before[2]) > shift + WEDGE_DEPTH) break;
    if (!findFooting(ground, world, capsule, hit, capsule.shape.stepHeight * STEP_HYSTERESIS)) {
      deflect(ownPlanes);
      if (!isWedged(capsule)) continue;
    }
    if (ground.high >= lowest) return true;
    break;
  }
  vec3.copy(base, before);
  return false;
}

/** Steep faces that meet in a gentle groove hold a capsule as the ground does. It would otherwise fall there for ever. */
function isWedged(capsule: PlacedCapsule): boolean {
  return ownPlanes.count > 1 &&
    -remaining[1] <= horizontalLength(remaining) * Math.tan(capsule.shape.maxSlope * RADIANS) + 1e-12;
}
