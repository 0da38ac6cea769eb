import { vec3 } from "gl-matrix";
import { clamp } from "../../math/scalars.ts";
import { createHit, probeGround } from "../../collision/queries.ts";
import { horizontalLength, type Numbers, type Vec3 } from "../../math/vector.ts";
import type { CollisionWorld, Platform } from "../../collision/world.ts";
import { copyPlacement, createPlacement, type Placement, toLocal, toWorld } from "../../math/placement.ts";
import { type BodyShape, HUMAN_SHAPE } from "./shape.ts";
import { escapeSolid, escapeSqueeze, pushOut } from "./escape.ts";
import { createFooting, type Footing, isWalkable } from "./footing.ts";
import { clipToPlanes, createPlanes } from "./planes.ts";
import { carry, fly, settle, walk } from "./slide.ts";
import { requireFinite, requireFinites, requireSeconds } from "../../math/finite.ts";
import { withChanges } from "../changes.ts";

/**
 * A kinematic capsule. Set its `velocity`, and step it.
 *
 * ```ts
 * const motor = createMotor();
 * placeMotor(motor, world, [0, 0, 0]);
 * motor.velocity[2] = 4.5;
 * stepMotor(motor, world, 9.8, 1 / 120);
 * ```
 */
export interface Motor {
  readonly shape: BodyShape;
  /** @internal The capsule's lowest point, which makes a motor a `PlacedCapsule`. */
  readonly base: Vec3;
  /** The point between the feet: on the surface of a slope, and eased over the edges of steps. */
  readonly position: Vec3;
  /** Its own, in m/s, without what a platform adds. Level on the ground, which an upward velocity leaves. */
  readonly velocity: Vec3;
  grounded: boolean;
  /** What it stands on, if that moves. */
  platform: Platform | null;
  /** The radians by which that platform turned it in the last step. */
  platformTurn: number;
  /** The velocity that its platform gives it. It keeps the level part through a jump. */
  readonly drift: Vec3;
  /** In the last step a platform squeezed it, and there was no free place nearby. */
  crushed: boolean;
  /** @internal */
  readonly footing: Footing;
  /** @internal Where the platform was when it last stood on it. */
  readonly anchor: Placement;
}

export const TERMINAL_SPEED = 60;
/** The feet rise and fall no more steeply than this, and `FEET_SPEED` more, however sharply the capsule does. */
const FEET_GRADE = 1.1;
const FEET_SPEED = 1;

const walls = createPlanes();
const ground = createHit();
const travel: Vec3 = [0, 0, 0];
const start: Vec3 = [0, 0, 0];
const knee: Vec3 = [0, 0, 0];

/** A motor of a human's shape, but for what is given. Place it before its first step. */
export function createMotor(shape: Partial<BodyShape> = {}): Motor {
  return {
    shape: withChanges("shape", HUMAN_SHAPE, shape),
    base: [0, 0, 0],
    position: [0, 0, 0],
    velocity: [0, 0, 0],
    grounded: false,
    platform: null,
    platformTurn: 0,
    drift: [0, 0, 0],
    crushed: false,
    footing: createFooting(),
    anchor: createPlacement(),
  };
}

/** Puts the motor at rest at `position`: out of any geometry, and on the ground if that is within a step. */
export function placeMotor(motor: Motor, world: CollisionWorld, position: Numbers): void {
  requireFinites("position", position);
  const { base, shape } = motor;
  vec3.copy(base, position);
  vec3.zero(motor.velocity);
  vec3.zero(motor.drift);
  motor.platformTurn = 0;
  motor.crushed = false;
  // On a slope the capsule belongs straight above the feet, where a push along the normal would not put it.
  base[1] += slopeClearance(motor, findGround(motor, world));
  escapeSolid(motor, world);
  setGrounded(motor, settle(motor.footing, motor, world, shape.stepHeight));
  const overGround = motor.grounded && findGround(motor, world);
  vec3.copy(motor.position, base);
  if (overGround) motor.position[1] = Math.max(base[1] - slopeClearance(motor, true), ground.point[1]);
}

/** Moves the motor for `seconds`, under a `gravity` in m/s². Move the platforms first. */
export function stepMotor(motor: Motor, world: CollisionWorld, gravity: number, seconds: number): void {
  if (!(seconds > 0)) return;
  requireSeconds(seconds);
  requireFinite("gravity", gravity);
  refuseBadVelocity(motor);
  const { base, velocity, drift, footing } = motor;
  const feetBelowBase = base[1] - motor.position[1];
  ride(motor, world, seconds);
  motor.crushed = !pushOut(motor, world) && !escapeSqueeze(motor, world);
  vec3.copy(start, base);

  if (motor.grounded && velocity[1] > 0) {
    velocity[1] += Math.max(drift[1], 0);
    motor.grounded = false;
  }
  const walked = motor.grounded;
  if (walked) {
    velocity[1] = 0;
    vec3.scale(travel, velocity, seconds);
  } else {
    const rising = velocity[1];
    velocity[1] = Math.max(rising - gravity * seconds, Math.min(rising, -TERMINAL_SPEED));
    // The mean of the two speeds gives the exact parabola.
    vec3.set(travel, velocity[0] + drift[0], (rising + velocity[1]) / 2, velocity[2] + drift[2]);
    vec3.scale(travel, travel, seconds);
  }

  setGrounded(motor, (walked ? walk : fly)(footing, motor, world, travel, walls));
  clipToPlanes(velocity, velocity, walls);
  if (motor.grounded) velocity[1] = 0;
  else loseDriftToWalls(motor);
  placeFeet(motor, world, feetBelowBase, walked && motor.grounded, seconds);
}

/** The motor is left at rest, or a value that its caller never writes again would fail every later step too. */
function refuseBadVelocity({ velocity }: Motor): void {
  if (Number.isFinite(velocity[0] + velocity[1] + velocity[2])) return;
  const found = [...velocity];
  vec3.zero(velocity);
  requireFinites("a motor's velocity", found);
}

/** Carries the motor by as much as its platform has moved since the last step. */
function ride(motor: Motor, world: CollisionWorld, seconds: number): void {
  const { platform, anchor, base } = motor;
  motor.platformTurn = platform ? platform.yaw - anchor.yaw : 0;
  if (motor.grounded) vec3.zero(motor.drift);
  if (!platform) return;
  vec3.subtract(travel, toWorld(travel, platform, toLocal(travel, anchor, base)), base);
  vec3.scale(motor.drift, travel, 1 / seconds);
  const height = base[1];
  carry(motor, world, travel, platform);
  motor.footing.low += base[1] - height;
}

function setGrounded(motor: Motor, grounded: boolean): void {
  motor.grounded = grounded;
  motor.platform = grounded ? motor.footing.platform : null;
  if (motor.platform) copyPlacement(motor.anchor, motor.platform);
}

function loseDriftToWalls({ drift }: Motor): void {
  drift[1] = 0;
  clipToPlanes(drift, drift, walls);
}

/** Fills `ground` with what is straight below the capsule, if that is near. */
function findGround({ base, shape }: Motor, world: CollisionWorld): boolean {
  vec3.set(knee, base[0], base[1] + shape.radius, base[2]);
  return probeGround(ground, world, knee, 2 * shape.radius);
}

/** A capsule touches a slope with its side, which leaves its base this far above the ground. */
function slopeClearance({ shape }: Motor, overGround: boolean): number {
  return overGround && isWalkable(shape, ground.normal) ? shape.radius * (1 / ground.normal[1] - 1) : 0;
}

/** Sets `position` from the capsule: down on a slope's surface, and eased over the edges of steps. */
function placeFeet(
  motor: Motor,
  world: CollisionWorld,
  below: number,
  walked: boolean,
  seconds: number,
): void {
  const { base, position, shape } = motor;
  const overGround = (motor.grounded || below !== 0) && findGround(motor, world);
  const target = base[1] - slopeClearance(motor, overGround && motor.grounded);
  const from = (walked ? start[1] : base[1]) - below;
  const run = walked ? horizontalLength(vec3.subtract(travel, base, start)) : 0;
  const limit = run * FEET_GRADE + FEET_SPEED * seconds;
  const eased = clamp(
    clamp(target, from - limit, from + limit),
    base[1] - shape.radius,
    base[1] + shape.radius,
  );
  vec3.set(position, base[0], overGround ? Math.max(eased, ground.point[1]) : eased, base[2]);
}
