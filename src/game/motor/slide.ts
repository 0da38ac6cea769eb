// The swept moves that a motor's step is made of. None of them can enter or cross a surface.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { createHit, sweepCapsule } from "../../collision/queries.ts";
import { horizontalLength, type Vec3 } from "../../collision/vector.ts";
import type { CollisionWorld, Platform } from "../../collision/world.ts";
import { RADIANS } from "../angles.ts";
import type { Body } from "./body.ts";
import { createFooting, findFooting, type Footing, STEP_LEEWAY } from "./footing.ts";
import { addPlane, clipToPlanes, createPlanes, type Planes } from "./planes.ts";

const MAX_SWEEPS = 8;
/** Metres. A shorter move is no move. */
const NEGLIGIBLE = 1e-7;

const hit = createHit();
const ceiling = createHit();
const footing = createFooting();
const ownPlanes = createPlanes();
const wanted: Vec3 = [0, 0, 0];
const remaining: Vec3 = [0, 0, 0];
const lift: Vec3 = [0, 0, 0];
const before: Vec3 = [0, 0, 0];

function begin(planes: Planes, x: number, y: number, z: number): void {
  planes.count = 0;
  vec3.copy(remaining, vec3.set(wanted, x, y, z));
}

/** Moves the body through what remains, as far as the next contact. False if it met none. */
function advance(body: Body, world: CollisionWorld, ignored: Platform | null = null): boolean {
  if (vec3.length(remaining) < NEGLIGIBLE) return false;
  const blocked = sweepCapsule(hit, world, body.shape, body.base, remaining, ignored);
  const fraction = blocked ? hit.fraction : 1;
  vec3.scaleAndAdd(body.base, body.base, remaining, fraction);
  vec3.scale(remaining, remaining, 1 - fraction);
  vec3.scale(wanted, wanted, 1 - fraction);
  return blocked;
}

function deflect(planes: Planes): void {
  addPlane(planes, hit.normal[0], hit.normal[1], hit.normal[2]);
  clipToPlanes(remaining, wanted, planes);
}

/** Moves the body with a platform, sliding along everything else. */
export function carry(body: Body, world: CollisionWorld, travel: ReadonlyVec3, platform: Platform): void {
  begin(ownPlanes, travel[0], travel[1], travel[2]);
  for (let sweep = 0; sweep < MAX_SWEEPS && advance(body, world, platform); sweep++) deflect(ownPlanes);
}

/**
 * Moves the body over whatever it can stand on, with no loss of ground speed, and along whatever it cannot, which
 * is left in `walls`. Returns whether it is walking by the end: a fall that meets footing goes on as a walk.
 */
export function slide(
  body: Body,
  world: CollisionWorld,
  travel: ReadonlyVec3,
  walking: boolean,
  walls: Planes,
): boolean {
  begin(walls, travel[0], travel[1], travel[2]);
  for (let sweep = 0; sweep < MAX_SWEEPS && advance(body, world); sweep++) {
    const { normal } = hit;
    if (findFooting(footing, world, body, hit)) {
      if (wanted[1] < 0) {
        walking = true;
        begin(walls, wanted[0], 0, wanted[2]);
        continue;
      }
      if (climb(body, world)) continue;
    }
    // A steep slope stops a run as an upright wall would, or its speed would carry the body up it.
    const runsUphill = normal[1] > 0 && normal[0] * wanted[0] + normal[2] * wanted[2] < 0;
    if (walking || runsUphill) addPlane(walls, normal[0], 0, normal[2]);
    if (walking) clipToPlanes(remaining, wanted, walls);
    else deflect(walls);
  }
  return walking;
}

/** Lifts the body just enough for the rest of its move to clear the footing that it met. False if it cannot rise. */
function climb(body: Body, world: CollisionWorld): boolean {
  const toClearTangent = -vec3.dot(hit.normal, remaining) / Math.max(hit.normal[1], 1e-6);
  const toClearStep = footing.high > footing.low ? footing.high + STEP_LEEWAY - body.base[1] : Infinity;
  lift[1] = Math.min(toClearTangent, toClearStep, body.shape.stepHeight + STEP_LEEWAY);
  if (lift[1] <= 0) return false;
  const blocked = sweepCapsule(ceiling, world, body.shape, body.base, lift);
  body.base[1] += lift[1] * (blocked ? ceiling.fraction : 1);
  return !blocked || lift[1] * ceiling.fraction > NEGLIGIBLE;
}

/**
 * Lowers the body by up to `depth`, onto footing no lower than `lowest`, and fills `out`. If there is none, it
 * returns false and the body stays where it was.
 */
export function settle(
  out: Footing,
  body: Body,
  world: CollisionWorld,
  depth: number,
  lowest: number,
): boolean {
  vec3.copy(before, body.base);
  begin(ownPlanes, 0, -depth, 0);
  for (let sweep = 0; sweep < MAX_SWEEPS && advance(body, world); sweep++) {
    if (!findFooting(out, world, body, hit)) {
      deflect(ownPlanes);
      if (!isWedged(body)) continue;
    }
    if (out.high >= lowest) return true;
    break;
  }
  vec3.copy(body.base, before);
  return false;
}

/** Steep faces that meet in a gentle groove hold a body as the ground does. It would otherwise fall there for ever. */
function isWedged(body: Body): boolean {
  return ownPlanes.count > 1 &&
    -remaining[1] <= horizontalLength(remaining) * Math.tan(body.shape.maxSlope * RADIANS) + 1e-12;
}
