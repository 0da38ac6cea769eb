// The robots' base. Its doors and lift are drawn and collided with from the same numbers.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { clamp, ease } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import { copyPlacement, createPlacement, type Placement, toLocal, toWorld } from "../../math/placement.ts";
import { movePlatform, type Platform, STEP_SECONDS } from "../../mod.ts";
import { type Actor, type ActorPart, createActor, createPart, play, standing } from "./actor.ts";
import type { Post } from "./combat.ts";
import { BASE, RADII, type Solid } from "./fixtures.ts";
import { type Markers, requireMarker } from "./markers.ts";
import { solidPlatform } from "./solids.ts";
import { createTerritory, stepTerritory, type Territory } from "./territory.ts";

/** A part that slides along a line from its link. */
export interface Slider {
  readonly part: ActorPart;
  readonly platform: Platform;
  /** The link, in world space. */
  readonly home: Placement;
  /** Its whole travel, in the link's space, and the seconds that takes. */
  readonly travel: ReadonlyVec3;
  readonly seconds: number;
  /** From 0 to 1. */
  progress: number;
}

export interface Base {
  readonly actor: Actor;
  readonly territory: Territory;
  readonly platforms: readonly Platform[];
  readonly doors: readonly Slider[];
  readonly lift: Slider;
  readonly core: Post;
  readonly machinery: { readonly radar: ActorPart; readonly band: ActorPart; readonly core: ActorPart };
  coreHealth: number;
  open: boolean;
}

export const BASE_SITE = "base";
const CORE_HEALTH = 3;
const DOOR_SECONDS = 2.2;
const LIFT_SECONDS = 3.6;
/** From the lift's middle: it sets off once he is well aboard, and keeps on while he is over any of it. */
const LIFT_REACH = { start: 1.15, keep: 2 };
/** How far below a floor he may be and still count as on it. */
const FLOOR_LEEWAY = 0.5;
const RADAR_STOP_SECONDS = 2;

const point: Vec3 = [0, 0, 0];

function createSlider(
  name: string,
  solid: Solid,
  home: Placement,
  travel: ReadonlyVec3,
  seconds: number,
): Slider {
  return {
    part: createPart(name),
    platform: solidPlatform([solid], home),
    home,
    travel,
    seconds,
    progress: 0,
  };
}

export function createBase(markers: Markers): Base {
  const site = requireMarker(markers, BASE_SITE);
  const link = (at: ReadonlyVec3, turn = 0): Placement =>
    createPlacement(toWorld(point, site, at), site.yaw + turn);
  const doors = ["LeftDoor", "RightDoor"].map((name, side) =>
    createSlider(name, BASE.door, link(BASE.doorAt, side * Math.PI), [BASE.doorTravel, 0, 0], DOOR_SECONDS)
  );
  const lift = createSlider("Lift", BASE.lift, link(BASE.liftAt), [0, BASE.liftTravel, 0], LIFT_SECONDS);
  const sliders = [...doors, lift];
  const machinery = {
    radar: createPart("Radar", "turn"),
    band: createPart("Band", "on"),
    core: createPart("Core", "on"),
  };
  const actor = createActor(BASE_SITE, "base", standing(site), [
    ...sliders.map(({ part }) => part),
    ...Object.values(machinery),
  ]);
  return {
    actor,
    territory: createTerritory(markers, BASE_SITE, actor),
    platforms: [
      solidPlatform([BASE.tower, BASE.mast, ...BASE.walls], site),
      ...sliders.map(({ platform }) => platform),
    ],
    doors,
    lift,
    core: { position: link(BASE.coreAt).position, radius: RADII.core },
    machinery,
    coreHealth: CORE_HEALTH,
    open: false,
  };
}

function slide(slider: Slider, outward: boolean): void {
  const { part: { shift }, platform, home, travel, seconds } = slider;
  slider.progress = clamp(slider.progress + (outward ? 1 : -1) * STEP_SECONDS / seconds, 0, 1);
  copyPlacement(shift.previous, shift);
  vec3.scale(shift.position, travel, ease(slider.progress));
  movePlatform(platform, toWorld(point, home, shift.position));
}

export function isOnDeck({ core }: Base, position: ReadonlyVec3): boolean {
  return position[1] > core.position[1] - FLOOR_LEEWAY;
}

function isOnLift({ platform, progress }: Slider, position: ReadonlyVec3): boolean {
  const [x, y, z] = toLocal(point, platform, position);
  return y > -FLOOR_LEEWAY &&
    Math.max(Math.abs(x), Math.abs(z)) < (progress > 0 ? LIFT_REACH.keep : LIFT_REACH.start);
}

/** The lift stays up for as long as the hero does, and comes down for him if he falls. */
export function stepBase(base: Base, hero: ReadonlyVec3, liftWorks: boolean): void {
  for (const door of base.doors) slide(door, base.open);
  slide(base.lift, liftWorks && (isOnLift(base.lift, hero) || isOnDeck(base, hero)));
  stepTerritory(base.territory);
  base.machinery.radar.rate = 1 - ease((base.territory.secondsHeld ?? 0) / RADAR_STOP_SECONDS);
}

export function shutDown({ territory, machinery }: Base): void {
  territory.secondsHeld = 0;
  play(machinery.band, "shutDown", false);
  play(machinery.core, "shutDown", false);
}
