// Casts under one foot, and tells the worker what it finds as a plane in model space.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { clamp } from "../../math/scalars.ts";
import { createHit } from "../../collision/queries.ts";
import { horizontalLength, rotateY, type Vec3 } from "../../math/vector.ts";
import { type Placement, toLocal } from "../../math/placement.ts";
import type { GroundPlane } from "../../runtime/instance.ts";
import type { Surroundings } from "../motor/surroundings.ts";

/** Metres above and below the hero's position that a foot can be put. */
const STEP_UP = 0.55, STEP_DOWN = 0.5;
/** A surface whose normal has less height than this is a wall. */
const STEEPEST = 0.64;
/** A swinging foot rises early for ground that it will be over this many seconds later. */
const LOOK_AHEAD = 0.07;
/** But it looks no further than this many metres ahead of the hero, or it would land on air above its own step. */
const FURTHEST_AHEAD = 0.5;
/** It always looks these seconds ahead, which is about what its rise takes. */
const LEAST_AHEAD = 0.03;
/** Metres a second below which a foot is at rest, and the steepest that a heel on a higher step tilts it. */
const AT_REST = 0.5, HEEL_SLOPE = 0.9;

const hit = createHit();
const [origin, point, local, normal, heel] = Array.from({ length: 5 }, (): Vec3 => [0, 0, 0]);

export class GroundProbe {
  readonly #toe: Vec3 = [NaN, NaN, NaN];
  readonly #velocity: Vec3 = [0, 0, 0];

  /** Notes where the toe is drawn, in world space, `seconds` after it last was. */
  track(toe: ReadonlyVec3, seconds: number): void {
    if (seconds > 0) vec3.scale(this.#velocity, vec3.subtract(this.#velocity, toe, this.#toe), 1 / seconds);
    if (!(vec3.length(this.#velocity) < 30)) vec3.zero(this.#velocity);
    vec3.copy(this.#toe, toe);
  }

  /** Finds the ground that the toe will be over in `seconds`, when the hero will be at `hero`. */
  cast(out: GroundPlane, world: Surroundings, hero: Placement, ankle: ReadonlyVec3, seconds: number): void {
    out.height = out.slopeX = out.slopeZ = 0;
    if (!probe(world, hero, vec3.scaleAndAdd(point, this.#toe, this.#velocity, seconds))) return;
    rotateY(normal, hit.normal, -hero.yaw);
    out.slopeX = -normal[0] / normal[1];
    out.slopeZ = -normal[2] / normal[1];
    toLocal(local, hero, hit.point);
    out.height = local[1] - out.slopeX * local[0] - out.slopeZ * local[2];

    const x = this.#velocity[0], z = this.#velocity[2];
    const speed = horizontalLength(this.#velocity);
    const isSwinging = speed > AT_REST;
    const lead = ((point[0] - hero.position[0]) * x + (point[2] - hero.position[2]) * z) / speed;
    const lookAhead = clamp((FURTHEST_AHEAD - lead) / speed, LEAST_AHEAD, LOOK_AHEAD);
    if (
      !probe(world, hero, isSwinging ? vec3.scaleAndAdd(point, point, this.#velocity, lookAhead) : ankle)
    ) return;
    toLocal(heel, hero, hit.point);
    const rise = heel[1] - (out.height + out.slopeX * heel[0] + out.slopeZ * heel[2]);
    if (rise < 0.02) return;
    if (isSwinging) out.height += rise;
    else tiltToward(out, rise);
  }
}

/** Metres that the slope under `hero` rises by on his way to `next`. A stair's tread is level, and foretells nothing. */
export function riseAhead(world: Surroundings, hero: Placement, next: ReadonlyVec3): number {
  const { position } = hero;
  if (!probe(world, hero, position)) return 0;
  return (hit.normal[0] * (position[0] - next[0]) + hit.normal[2] * (position[2] - next[2])) / hit.normal[1];
}

function probe(world: Surroundings, hero: Placement, over: ReadonlyVec3): boolean {
  vec3.set(origin, over[0], hero.position[1] + STEP_UP, over[2]);
  return world.probe(hit, origin, STEP_UP + STEP_DOWN) && hit.normal[1] >= STEEPEST;
}

/** Tilts the plane about the toe, to lift the heel by as much of `rise` as an ankle allows. */
function tiltToward(plane: GroundPlane, rise: number): void {
  const x = heel[0] - local[0], z = heel[2] - local[2];
  const run = Math.hypot(x, z);
  if (run < 0.02) return;
  const slope = clamp(rise / run, 0, HEEL_SLOPE) / run;
  plane.slopeX += slope * x;
  plane.slopeZ += slope * z;
  plane.height -= slope * (x * local[0] + z * local[2]);
}
