/**
 * Footwork's character runtime: glTF models animated in a worker, a character motor, and cameras. Each of the
 * three works without the others. Units are metres and seconds, +Y is up, and a hero faces +Z.
 * See docs/library.md.
 *
 * @module
 */

// Animation.
export { type LoadOptions, Runtime, type RuntimeOptions } from "./runtime/runtime.ts";
export type { SpawnOptions } from "./runtime/index_graph.ts";
export type { Graph } from "./protocol/graph.ts";
export type { Instance } from "./runtime/instance.ts";
export type { HeroSource, LoadedHero, LoadedLevel } from "./protocol/messages.ts";
export type { Model } from "./protocol/model.ts";
export type { Playhead, PlayOptions } from "./runtime/playhead.ts";

// The motor, and what it walks on.
export { buildBvh, type Bvh } from "./collision/bvh.ts";
export {
  type CollisionWorld,
  createPlatform,
  createWorld,
  movePlatform,
  type Platform,
} from "./collision/world.ts";
export { createMotor, type Motor, placeMotor, stepMotor } from "./character/motor/motor.ts";

// Cameras.
export type { Camera } from "./character/camera/camera.ts";
export { createFreeCamera, type FreeCamera, updateFreeCamera } from "./character/camera/free_camera.ts";
export {
  createSpringArm,
  type SpringArm,
  updateSpringArm,
  zoomSpringArm,
} from "./character/camera/spring_arm.ts";
