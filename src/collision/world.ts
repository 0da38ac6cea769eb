import { vec3 } from "gl-matrix";
import type { Bvh } from "./bvh.ts";
import type { Numbers } from "../math/vector.ts";
import { copyPlacement, createPlacement, type Placement } from "../math/placement.ts";
import { requireFinite, requireFinites } from "../math/finite.ts";

/** Solid geometry that the rules move: a lift, a door, a ferry. */
export interface Platform extends Placement {
  /** In the platform's own space. */
  readonly bvh: Bvh;
  /** Where it was one step ago, for drawing. */
  readonly previous: Placement;
}

/** All that motors and spring arms collide with. Platforms may be added and removed between steps. */
export interface CollisionWorld {
  readonly level: Bvh;
  readonly platforms: Platform[];
  /** Whoever is below this has fallen out of the world. */
  killHeight: number;
}

/** What the worker makes of a level's model. */
export interface Level {
  readonly bvh: Bvh;
  readonly spawn: Placement;
  /** The named nodes that have no mesh. Of two with one name, the first. */
  readonly markers: ReadonlyMap<string, Placement>;
}

/** Metres from a level's lowest point down to its kill height. */
const KILL_DEPTH = 15;

/** A world of still triangles, and any that move. Its `killHeight` starts 15 m below the lowest. */
export function createWorld(level: Bvh, platforms: Platform[] = []): CollisionWorld {
  return { level, platforms, killHeight: (level.bounds[1] ?? 0) - KILL_DEPTH };
}

/** A platform at rest, of triangles in its own space. */
export function createPlatform(bvh: Bvh, position: Numbers = [0, 0, 0], yaw = 0): Platform {
  requireFinites("a platform's position", position);
  requireFinite("a platform's yaw", yaw);
  return { bvh, ...createPlacement(position, yaw), previous: createPlacement(position, yaw) };
}

/** Call it on every step, at rest too, before the motors are stepped. Do not wrap `yaw`. */
export function movePlatform(platform: Platform, position: Numbers, yaw: number = platform.yaw): void {
  requireFinites("a platform's position", position);
  requireFinite("a platform's yaw", yaw);
  copyPlacement(platform.previous, platform);
  vec3.copy(platform.position, position);
  platform.yaw = yaw;
}
