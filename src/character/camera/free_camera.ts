import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import { type Pair, turnView, viewForward } from "../view.ts";
import { type AimedCamera, createAimedCamera, updateViewMatrix } from "./camera.ts";
import { requireFinite, requireFinites } from "../../math/finite.ts";

/** A camera that flies through everything. */
export interface FreeCamera extends AimedCamera {
  /** Metres a second. */
  moveSpeed: number;
  /** Degrees turned for each degree of `look`. */
  turnSpeed: number;
}

/** What flies it for one frame. */
export interface Flight {
  /** Along its own right and forward axes, and along the world's up, each from -1 to 1. */
  readonly move: Pair;
  readonly rise: number;
  /** Degrees to the right and up. */
  readonly look: Pair;
  readonly sprint: boolean;
}

const SPRINT_FACTOR = 3;
const PITCH_RANGE: Pair = [-90, 90];

const direction: Vec3 = [0, 0, 0];

/** Starts with exactly the view that `from` has, or at the origin and looking along +Z. */
export function createFreeCamera(
  from: AimedCamera = createAimedCamera(),
  moveSpeed = 8,
  turnSpeed = 1,
): FreeCamera {
  const camera = { ...createAimedCamera(), angles: { ...from.angles }, moveSpeed, turnSpeed };
  vec3.copy(camera.position, from.position);
  updateViewMatrix(camera);
  return camera;
}

/** Flies the camera for a frame that took `seconds`. */
export function updateFreeCamera(
  camera: FreeCamera,
  { move, rise, look, sprint }: Flight,
  seconds: number,
): void {
  requireFinites("move", move, 2);
  requireFinite("rise", rise);
  requireFinite("moveSpeed", camera.moveSpeed);
  requireFinite("seconds", seconds);
  const { angles, position } = camera;
  // It moves along the axes that it has halfway through the turn, so a curve is the same at any frame rate.
  const halfRight = look[0] * camera.turnSpeed / 2, halfUp = look[1] * camera.turnSpeed / 2;
  turnView(angles, halfRight, halfUp, PITCH_RANGE);
  vec3.scale(direction, viewForward(direction, angles), move[1]);
  direction[0] -= Math.cos(angles.yaw) * move[0];
  direction[1] += rise;
  direction[2] += Math.sin(angles.yaw) * move[0];
  const speed = camera.moveSpeed * (sprint ? SPRINT_FACTOR : 1);
  vec3.scaleAndAdd(position, position, direction, speed * seconds / Math.max(vec3.length(direction), 1));
  turnView(angles, halfRight, halfUp, PITCH_RANGE);
  updateViewMatrix(camera);
}
