// Keeps characters out of each other, and out of the round things that stand about.
import { vec3 } from "gl-matrix";
import { createHit, sweepCapsule } from "../../collision/queries.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { CollisionWorld } from "../../collision/world.ts";
import type { Character } from "../../character/rules/character.ts";
import type { Post } from "./combat.ts";
import { bearing, heightApart, levelDistance } from "./geometry.ts";

const POST_HEIGHT = 1.8;
/** In one step, in metres. It outruns a dodge, yet whoever lands on a post slides off and does not jump. */
const MOST_SHOVE = 0.12;
/** The sweep is raised by this much, so that the floor does not stop it. */
const FLOOR_CLEARANCE = 0.05;

const wall = createHit();
const from: Vec3 = [0, 0, 0];
const shove: Vec3 = [0, 0, 0];

/** Moves `character` out of `post` by `share` of their overlap, as far as the walls allow. */
export function keepOut(character: Character, post: Post, world: CollisionWorld, share = 1): void {
  const { position, motor: { base, shape } } = character;
  const overlap = shape.radius + post.radius - levelDistance(position, post.position);
  if (overlap <= 0 || heightApart(position, post.position) >= POST_HEIGHT) return;
  const yaw = bearing(post.position, position), distance = Math.min(overlap * share, MOST_SHOVE);
  vec3.set(shove, Math.sin(yaw) * distance, 0, Math.cos(yaw) * distance);
  vec3.set(from, base[0], base[1] + FLOOR_CLEARANCE, base[2]);
  if (sweepCapsule(wall, world, shape, from, shove)) vec3.scale(shove, shove, wall.fraction);
  vec3.add(base, base, shove);
  vec3.add(position, position, shove);
}
