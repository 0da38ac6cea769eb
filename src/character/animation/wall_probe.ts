// Looks for a wall between a character and his foot, and tells the worker where it is in model space.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { castRay, createHit } from "../../collision/queries.ts";
import type { Placement } from "../../math/placement.ts";
import { horizontalLength, rotateY, type Vec3 } from "../../math/vector.ts";
import type { CharacterRecord } from "../rules/record.ts";

/** Metres: how far a stride can reach, and how far above the highest step the ray passes. */
const REACH = 1, OVER_STEPS = 0.1;
/** A surface whose normal has more height than this can be stood on. */
const UPRIGHT = 0.3;

const hit = createHit();
const origin: Vec3 = [0, 0, 0], ray: Vec3 = [0, 0, 0], normal: Vec3 = [0, 0, 0];

/** Writes a wall as `BODY.walls` has it, for a character who will be at `hero`, and whose toe is drawn at `toe`. */
export function findWall(
  out: Vec3,
  { surroundings, motor }: CharacterRecord,
  hero: Placement,
  toe: ReadonlyVec3,
): void {
  const [x, y, z] = hero.position;
  vec3.set(origin, x, y + motor.shape.stepHeight + OVER_STEPS, z);
  vec3.scale(ray, vec3.normalize(ray, vec3.set(ray, toe[0] - x, 0, toe[2] - z)), REACH);
  if (!castRay(hit, surroundings.solids, origin, ray) || Math.abs(hit.normal[1]) > UPRIGHT) {
    return void vec3.zero(out);
  }
  vec3.scale(normal, hit.normal, 1 / horizontalLength(hit.normal));
  const distance = (x - hit.point[0]) * normal[0] + (z - hit.point[2]) * normal[2];
  rotateY(normal, normal, -hero.yaw);
  vec3.set(out, normal[0], normal[2], distance);
}
