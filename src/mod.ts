/**
 * Footwork's character runtime: glTF models animated in a worker, a character motor, and cameras.
 * Units are metres and seconds, +Y is up, and a hero faces +Z. See docs/library.md.
 *
 * @module
 */
export { type LoadOptions, Runtime, type RuntimeOptions } from "./protocol/runtime.ts";
export type { SpawnOptions } from "./protocol/blueprint.ts";
export type { Graph } from "./protocol/graph.ts";
export type { Instance } from "./protocol/instance.ts";
export type { LoadedHero } from "./protocol/messages.ts";
export type { Model } from "./protocol/model.ts";
export type { Playhead, PlayOptions } from "./protocol/playhead.ts";
