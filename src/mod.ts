/**
 * Footwork's character runtime: any humanoid as a whole hero, and the parts that he is made of, which each work
 * without the others. Units are metres, seconds and radians, +Y is up, and a hero faces +Z. See docs/library.md.
 *
 * @module
 */

// Characters.
export { Character } from "./character/character.ts";
export { type CharacterOptions, CharacterRules } from "./character/character_rules.ts";
export { StepClock } from "./character/clock.ts";
export { Crowd } from "./character/crowd/crowd.ts";
export type { CharacterEvent } from "./character/events.ts";
export type { Prop, PropOptions } from "./character/gear.ts";
export {
  idleIntent,
  type Intent,
  type IntentSource,
  type PartialIntent,
  STEP_SECONDS,
} from "./character/intent.ts";
export type { GroundQuery } from "./character/motor/queried_ground.ts";
export type { ActionOptions } from "./character/rules/action.ts";
export type { Opponent } from "./character/rules/duel.ts";
export type { WeaponState } from "./character/rules/weapon.ts";
export { type LocomotionState, type Tuning, type TuningName, TUNINGS } from "./character/tuning.ts";
export { createPlayerInput, type PlayerInput, type PlayerInputOptions } from "./input/player_input.ts";

// Models, and their animation.
export type { Graph } from "./protocol/graph.ts";
export type { Moveset, RootMotion } from "./protocol/hero.ts";
export type { HeroSource, LoadedComposite, LoadedHero, LoadedLevel } from "./protocol/messages.ts";
export type { ClipInfo, Model } from "./protocol/model.ts";
export { Composite, type LinkedPart } from "./runtime/composite.ts";
export { DEFAULT_LIBRARY } from "./runtime/default_library.ts";
export type { SpawnOptions } from "./runtime/index_graph.ts";
export type { Instance } from "./runtime/instance.ts";
export type { Part } from "./runtime/part.ts";
export type { Playhead, PlayOptions } from "./runtime/playhead.ts";
export { type LoadOptions, Runtime, type RuntimeOptions } from "./runtime/runtime.ts";

// Worlds, and the motor.
export { createMotor, type Motor, placeMotor, stepMotor } from "./character/motor/motor.ts";
export { buildBvh, type Bvh } from "./collision/bvh.ts";
export {
  type Capsule,
  castRay,
  createHit,
  findOverlap,
  type Hit,
  probeGround,
  sweepSphere,
} from "./collision/queries.ts";
export {
  type CollisionWorld,
  createPlatform,
  createWorld,
  type Level,
  movePlatform,
  type Platform,
} from "./collision/world.ts";

// Cameras.
export type { Camera } from "./character/camera/camera.ts";
export { type CameraInput, FollowCamera } from "./character/camera/follow_camera.ts";
export { createFreeCamera, type FreeCamera, updateFreeCamera } from "./character/camera/free_camera.ts";
export {
  createSpringArm,
  type SpringArm,
  updateSpringArm,
  zoomSpringArm,
} from "./character/camera/spring_arm.ts";
