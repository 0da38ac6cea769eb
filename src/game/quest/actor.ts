// What the quest gives to be drawn, and heard.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import { createPlacement, type Placement } from "../../math/placement.ts";
import { STEP_SECONDS } from "../../mod.ts";

/** Faction colours, in linear RGB. */
export const ENEMY_COLOR: ReadonlyVec3 = [0.62, 0.035, 0.025];
export const PLAYER_COLOR: ReadonlyVec3 = [0.035, 0.16, 0.85];

/** Every model that a quest can ask for, by its path under assets/. */
export const QUEST_ASSETS = {
  robot: "robot/robot.cvo",
  base: "base/base.cvo",
  beacon: "props/beacon.cvo",
  banner: "props/banner.cvo",
  dummy: "props/dummy.cvo",
  ferry: "props/ferry.cvo",
} as const;

/** What the rules ask of one part of a composite. A part that has no such record loops its first clip. */
export interface ActorPart {
  readonly name: string;
  /** `null` if the rules only move the part. */
  clip: string | null;
  /** Into the clip, at the end of the last step. They run on past its end, whether it loops or holds. */
  seconds: number;
  /** Clip seconds a second. */
  rate: number;
  loop: boolean;
  /** Changes whenever a clip is started. */
  serial: number;
  /** From the part's link, in the link's own space. */
  readonly shift: Moving;
}

/** Something that is drawn between where it was a step ago and where it is. */
export type Moving = Placement & { readonly previous: Placement };

export interface Actor {
  /** The name of the marker that placed it. */
  readonly id: string;
  readonly asset: string;
  readonly place: Moving;
  readonly color: Vec3;
  /** From 0 to 1: how far it is washed to white. */
  flash: number;
  /** From 0 to 1: how strongly it lights its surroundings in its colour. */
  glow: number;
  visible: boolean;
  readonly parts: readonly ActorPart[];
}

export interface QuestEvent {
  /**
   * `hit` is the hero's blade landing, `hurt` any blow landing on him, `slam` any hammer landing, and `clash` a blade
   * on a guard. A `tell` is the start of a swordsman's blow.
   */
  readonly kind:
    | "hit"
    | "hurt"
    | "clash"
    | "parry"
    | "guardBroken"
    | "tell"
    | "heavyTell"
    | "slain"
    | "rage"
    | "notice"
    | "windUp"
    | "slam"
    | "footstep"
    | "destroyed"
    | "beacon"
    | "door"
    | "victory"
    | "death";
  /** In world space. */
  readonly position: ReadonlyVec3;
  /** The attachment point at which it happens, where that is more exact than `position`. */
  readonly source?: { readonly actor: Actor; readonly part: string; readonly point: string };
}

/** Short of white, so that a raised hammer can still be read through it. */
export const HIT_FLASH = 0.36;
export const FLASH_SECONDS = 0.3;

export function standing({ position, yaw }: Placement = createPlacement()): Moving {
  return { ...createPlacement(position, yaw), previous: createPlacement(position, yaw) };
}

/** A part that loops `clip`. */
export function createPart(name: string, clip: string | null = null): ActorPart {
  return { name, clip, seconds: 0, rate: 1, loop: true, serial: 0, shift: standing() };
}

export function createActor(
  id: string,
  kind: keyof typeof QUEST_ASSETS,
  place: Moving,
  parts: ActorPart[] = [],
): Actor {
  const color: Vec3 = [ENEMY_COLOR[0], ENEMY_COLOR[1], ENEMY_COLOR[2]];
  return { id, asset: QUEST_ASSETS[kind], place, color, flash: 0, glow: 0, visible: true, parts };
}

export function play(part: ActorPart, clip: string, loop: boolean): void {
  part.clip = clip;
  part.loop = loop;
  part.seconds = 0;
  part.rate = 1;
  part.serial++;
}

/** Runs an actor's clips, and lets its flash fade, for one step. */
export function ageActor(actor: Actor): void {
  actor.flash = Math.max(actor.flash - STEP_SECONDS / FLASH_SECONDS, 0);
  for (const part of actor.parts) part.seconds += part.rate * STEP_SECONDS;
}

/** The point `height` metres above `position`. */
export function above(position: ReadonlyVec3, height: number): Vec3 {
  return [position[0], position[1] + height, position[2]];
}
