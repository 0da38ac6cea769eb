// Who a hammer reaches. A sword goes by its blade's own path, which a character's rules follow.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { castRay, type CharacterRules, type CollisionWorld, createHit } from "../../mod.ts";
import type { Vec3 } from "../../math/vector.ts";
import { RADIANS } from "../../math/angles.ts";
import { bearing, heightApart, levelDistance, turnTo } from "./geometry.ts";

/** An upright cylinder, placed by its foot. */
export interface Post {
  readonly position: ReadonlyVec3;
  readonly radius: number;
  readonly height?: number;
}

export interface Swing {
  /** From the wielder's middle to the target's surface, in metres. */
  readonly reach: number;
  /** To each side of straight ahead, in degrees. */
  readonly arc: number;
}

/** One character's weapon, and whom its present swing has already struck. */
export interface Blade {
  readonly wielder: CharacterRules;
  readonly swing: Swing;
  readonly struck: Set<Post>;
  /** The weapon machine's serial when `struck` was last emptied. */
  serial: number;
}

/** Blows land, and eyes look, at this height above the feet. */
export const CHEST_HEIGHT = 1.2;
const MOST_HEIGHT_APART = 1.4;

const obstacle = createHit();
const eye: Vec3 = [0, 0, 0];
const line: Vec3 = [0, 0, 0];

export function createBlade(wielder: CharacterRules, swing: Swing): Blade {
  return { wielder, swing, struck: new Set(), serial: -1 };
}

/** Whether nothing solid is between the chests of two who stand at these points. */
export function isInSight(world: CollisionWorld, from: ReadonlyVec3, to: ReadonlyVec3): boolean {
  vec3.set(eye, from[0], from[1] + CHEST_HEIGHT, from[2]);
  return !castRay(obstacle, world, eye, vec3.subtract(line, to, from));
}

/** Whether the blade met `target` in the last step. It is true at most once for each target and swing. */
export function strikes(blade: Blade, target: Post, world: CollisionWorld): boolean {
  const { wielder, swing, struck } = blade;
  if (!wielder.isBladeActive) return false;
  if (blade.serial !== wielder.weapon.serial) struck.clear();
  blade.serial = wielder.weapon.serial;
  const meets = !struck.has(target) &&
    levelDistance(wielder.position, target.position) <= swing.reach + target.radius &&
    heightApart(wielder.position, target.position) <= MOST_HEIGHT_APART &&
    Math.abs(turnTo(wielder, target.position)) <= swing.arc * RADIANS &&
    isInSight(world, wielder.position, target.position);
  if (meets) struck.add(target);
  return meets;
}

/** A level velocity of `speed`, straight away from the attacker. */
export function away(attacker: ReadonlyVec3, target: ReadonlyVec3, speed: number): Vec3 {
  const yaw = bearing(attacker, target);
  return [Math.sin(yaw) * speed, 0, Math.cos(yaw) * speed];
}

/** Where on its surface a blow from `attacker` lands. */
export function contactPoint(attacker: ReadonlyVec3, { position, radius }: Post): Vec3 {
  const [x, , z] = away(attacker, position, radius);
  return [position[0] - x, position[1] + CHEST_HEIGHT, position[2] - z];
}
