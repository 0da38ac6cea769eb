// A motor's world when all that is known of it is the height of its ground.
import { vec3 } from "gl-matrix";
import { buildBvh } from "../../collision/bvh.ts";
import type { Hit } from "../../collision/queries.ts";
import { type CollisionWorld, createWorld } from "../../collision/world.ts";
import { RADIANS } from "../../math/angles.ts";
import { horizontalLength, type Numbers } from "../../math/vector.ts";
import { STEP_LEEWAY } from "./footing.ts";
import { type Motor, TERMINAL_SPEED } from "./motor.ts";
import type { Surroundings } from "./surroundings.ts";

/**
 * The height of the ground at (x, z), or `null` over a void. Where there are several floors, it is the first
 * below the height `from`, as a ray cast down from there finds. Ground that is too high to step on is a wall.
 */
export type GroundQuery = (x: number, z: number, from: number) => number | null | undefined;

/** Metres between the heights that give a slope. */
const SPAN = 0.04;
/** A rise over `SPAN` that is steeper than this is the edge of a step. */
const STEEPEST_GRADE = 1.2;
/** How far ahead the feet aim: these metres, or at a slow pace these seconds. */
const RAMP_METRES = 0.25, RAMP_SECONDS = 0.08;

export class QueriedGround implements Surroundings {
  readonly solids: CollisionWorld = { ...createWorld(buildBvh(new Float32Array())), killHeight: -Infinity };

  constructor(readonly query: GroundQuery) {}

  place(motor: Motor, position: Numbers): void {
    const { base, shape } = motor;
    vec3.copy(base, position);
    vec3.zero(motor.velocity);
    const ground = this.#heightAt(base[0], base[2], base[1] + shape.stepHeight);
    motor.grounded = ground >= base[1] - shape.stepHeight;
    if (motor.grounded) base[1] = ground;
    vec3.copy(motor.position, base);
  }

  step(motor: Motor, gravity: number, seconds: number): void {
    const { base, position, velocity, shape } = motor;
    // Each axis is tried alone, so that he slides along a wall.
    for (const axis of [0, 2]) {
      const way = Math.sign(velocity[axis]);
      if (way !== 0 && this.#isBlocked(motor, axis === 0 ? way : 0, axis === 2 ? way : 0)) velocity[axis] = 0;
      base[axis] += velocity[axis] * seconds;
    }
    const below = position[1] - base[1];
    const ground = this.#heightAt(base[0], base[2], base[1] + shape.stepHeight + STEP_LEEWAY);
    const walks = motor.grounded && velocity[1] <= 0 && ground >= base[1] - shape.stepHeight - STEP_LEEWAY;
    if (!walks) {
      const rising = velocity[1];
      velocity[1] = Math.max(rising - gravity * seconds, -TERMINAL_SPEED);
      base[1] += (rising + velocity[1]) / 2 * seconds;
    }
    motor.grounded = walks || (base[1] <= ground && velocity[1] <= 0);
    if (motor.grounded) velocity[1] = 0;
    if (motor.grounded || base[1] < ground) base[1] = ground;
    // In the air, what the easing had left is made up gently.
    const feet = walks
      ? this.#easedHeight(motor, position[1], seconds)
      : base[1] + below * Math.max(1 - seconds / RAMP_SECONDS, 0);
    vec3.set(position, base[0], feet, base[2]);
  }

  secondsToLand({ base, velocity, grounded }: Motor, gravity: number): number {
    if (grounded) return 0;
    return fallSeconds(base[1] - this.#heightAt(base[0], base[2], base[1]), velocity[1], gravity);
  }

  probe(out: Hit, origin: Numbers, depth: number): boolean {
    const x = origin[0], from = origin[1], z = origin[2];
    const height = this.#heightAt(x, z, from);
    if (height > from || height < from - depth) return false;
    const grade = (beside: number): number =>
      Math.abs(beside - height) <= STEEPEST_GRADE * SPAN ? (beside - height) / SPAN : 0;
    vec3.set(out.point, x, height, z);
    vec3.set(
      out.normal,
      -grade(this.#heightAt(x + SPAN, z, from)),
      1,
      -grade(this.#heightAt(x, z + SPAN, from)),
    );
    vec3.normalize(out.normal, out.normal);
    return true;
  }

  freeFraction(motor: Motor, offset: Numbers): number {
    const length = horizontalLength(offset);
    return length > 0 && this.#isBlocked(motor, offset[0] / length, offset[2] / length) ? 0 : 1;
  }

  /**
   * The height of his feet, which were at `feet`, after a step on the ground. They aim at the ground a little ahead
   * and trail it by as much, which makes a ramp of stairs and leaves a slope as it is.
   */
  #easedHeight({ base, velocity, shape }: Motor, feet: number, seconds: number): number {
    const speed = horizontalLength(velocity), lead = Math.min(RAMP_METRES / speed, RAMP_SECONDS);
    const x = base[0] + lead * velocity[0], z = base[2] + lead * velocity[2];
    const rise = this.#heightAt(x, z, base[1] + 2 * shape.stepHeight) - base[1];
    const target = base[1] + (Math.abs(rise) <= 2 * shape.stepHeight ? rise : 0);
    return Math.abs(target - feet) < 1e-4 ? target : feet + (target - feet) * seconds / (lead + seconds);
  }

  /** Whether there is a wall, or a slope too steep, at the motor's side along the unit vector (x, z). */
  #isBlocked({ base, shape }: Motor, x: number, z: number): boolean {
    const heightAhead = (metres: number): number =>
      this.#heightAt(base[0] + x * metres, base[2] + z * metres, base[1] + shape.height);
    const far = heightAhead(shape.radius);
    if (far <= base[1]) return false;
    const middle = Math.max(heightAhead(shape.radius / 2), base[1]);
    const steepest = Math.tan(shape.maxSlope * RADIANS) * SPAN;
    if (Math.max(far - middle, middle - base[1]) > shape.stepHeight + STEP_LEEWAY) return true;
    // A step rises in one place, and a slope in two running.
    const near = heightAhead(shape.radius - SPAN);
    return far - near > steepest && near - heightAhead(shape.radius - 2 * SPAN) > steepest;
  }

  /** Minus infinity over a void. */
  #heightAt(x: number, z: number, from: number): number {
    const height = this.query(x, z, from) ?? -Infinity;
    if (typeof height === "number" && height < Infinity) return height;
    throw new Error(`Expected a height or null from the ground query at (${x}, ${z}), found ${height}`);
  }
}

/** How long it takes to come down by `drop` metres, from an upward speed. */
export function fallSeconds(drop: number, rising: number, gravity: number): number {
  return (rising + Math.sqrt(rising * rising + 2 * gravity * Math.max(drop, 0))) / gravity;
}
