// Keeps characters out of each other, and out of the round things that stand about.
import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import type { CharacterRules } from "../../mod.ts";
import type { Post } from "./combat.ts";
import { bearing, heightApart, levelDistance } from "./geometry.ts";

const POST_HEIGHT = 1.8;
/** In one step, in metres. It outruns a dodge, yet whoever lands on a post slides off and does not jump. */
const MOST_SHOVE = 0.12;

const shove: Vec3 = [0, 0, 0];

/** Moves a character out of `post` by `share` of their overlap, as far as the walls allow. */
export function keepOut(rules: CharacterRules, post: Post, share = 1): void {
  const { position, motor: { shape } } = rules;
  const overlap = shape.radius + post.radius - levelDistance(position, post.position);
  if (overlap <= 0 || heightApart(position, post.position) >= POST_HEIGHT) return;
  const yaw = bearing(post.position, position), distance = Math.min(overlap * share, MOST_SHOVE);
  rules.push(vec3.set(shove, Math.sin(yaw) * distance, 0, Math.cos(yaw) * distance));
}
