// The banners and other colours of a site, which turn to the player's in a wave when he takes it.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import { ease } from "../../math/scalars.ts";
import { STEP_SECONDS } from "../../mod.ts";
import { type Actor, createActor, createPart, ENEMY_COLOR, PLAYER_COLOR, standing } from "./actor.ts";
import type { Post } from "./combat.ts";
import { RADII } from "./fixtures.ts";
import { levelDistance } from "./geometry.ts";
import { type Markers, markersUnder } from "./markers.ts";

export interface Territory {
  readonly center: ReadonlyVec3;
  readonly banners: readonly Actor[];
  /** Everything that shows who holds it, the banners included. */
  readonly actors: Actor[];
  /** `null` while the enemy holds it. */
  secondsHeld: number | null;
}

/** Metres a second. */
const WAVE_SPEED = 16;
const TURNING_SECONDS = 0.25;

export function createTerritory(markers: Markers, site: string, heart: Actor): Territory {
  const banners = markersUnder(markers, `banner.${site}`).map((marker) => {
    const cloth = createPart("Banner", "wave");
    // Out of step with its neighbours, as the wind would have it.
    cloth.seconds = Math.abs(marker.position[0] + marker.position[2]) / 3;
    return createActor(marker.name, "banner", standing(marker), [cloth]);
  });
  return { center: heart.place.position, banners, actors: [heart, ...banners], secondsHeld: null };
}

export function isTaken({ secondsHeld }: Territory): boolean {
  return secondsHeld !== null;
}

export function bannerPoles({ banners }: Territory): Post[] {
  return banners.map(({ place }) => ({ position: place.position, radius: RADII.banner }));
}

export function stepTerritory(territory: Territory): void {
  if (territory.secondsHeld === null) return;
  territory.secondsHeld += STEP_SECONDS;
  for (const actor of territory.actors) {
    const delay = levelDistance(territory.center, actor.place.position) / WAVE_SPEED;
    vec3.lerp(
      actor.color,
      ENEMY_COLOR,
      PLAYER_COLOR,
      ease((territory.secondsHeld - delay) / TURNING_SECONDS),
    );
  }
}
