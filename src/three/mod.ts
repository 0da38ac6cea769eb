/**
 * Footwork's characters and crowds as three.js objects. See docs/three.md.
 *
 * @module
 */
export type { CharacterObject, CharacterObjectOptions } from "./character_object.ts";
export type { CrowdObject } from "./crowd/crowd_object.ts";
export type { CrowdMember } from "./crowd/member.ts";
export { Footwork, type FootworkOptions } from "./footwork.ts";
export type { FootworkModel } from "./model.ts";
export type { ModelOptions, ModelSource } from "./sources.ts";
