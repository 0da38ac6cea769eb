import type { ReadonlyVec3 } from "gl-matrix";
import { ease } from "../../math/scalars.ts";
import { type Actor, createActor, createPart, play, standing } from "./actor.ts";
import type { Post } from "./combat.ts";
import { BEACON_RING, PROP_CLIPS, RADII } from "./fixtures.ts";
import { heightApart, levelDistance } from "./geometry.ts";
import type { Marker, Markers } from "./markers.ts";
import { createTerritory, stepTerritory, type Territory } from "./territory.ts";

export interface Beacon extends Post {
  readonly site: string;
  readonly actor: Actor;
  readonly territory: Territory;
}

/** A toe on the ring is enough. */
const RING_LEEWAY = 0.25;

export function createBeacon(markers: Markers, marker: Marker): Beacon {
  const { position, words: [site] } = marker;
  const actor = createActor(marker.name, "beacon", standing(marker), [createPart("Flame", "dark")]);
  const territory = createTerritory(markers, site, actor);
  return {
    site,
    actor,
    territory,
    position,
    radius: RADII.brazier,
  };
}

export function isInRing(beacon: Beacon, position: ReadonlyVec3): boolean {
  return levelDistance(beacon.position, position) < BEACON_RING + RING_LEEWAY &&
    heightApart(beacon.position, position) < 1;
}

export function lightBeacon({ actor, territory }: Beacon): void {
  territory.secondsHeld = 0;
  actor.flash = 1;
  play(actor.parts[0], "kindle", false);
}

export function stepBeacon({ actor, territory }: Beacon): void {
  const [flame] = actor.parts;
  stepTerritory(territory);
  actor.glow = ease((territory.secondsHeld ?? 0) / PROP_CLIPS.kindle);
  if (flame.clip === "kindle" && flame.seconds >= PROP_CLIPS.kindle) play(flame, "burn", true);
}
