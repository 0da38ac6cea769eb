// A level's markers, read by the dotted names that docs/game.md lists.
import type { Placement } from "../../math/placement.ts";

export type Markers = ReadonlyMap<string, Placement>;

export interface Marker extends Placement {
  readonly name: string;
  /** The name's words after the prefix that it was found by. */
  readonly words: string[];
}

/** The markers whose names go on from `prefix`, in the level's order. */
export function markersUnder(markers: Markers, prefix: string): Marker[] {
  return [...markers].filter(([name]) => name.startsWith(`${prefix}.`))
    .map(([name, placement]) => ({ ...placement, name, words: name.slice(prefix.length + 1).split(".") }));
}

export function requireMarker(markers: Markers, name: string): Placement {
  const marker = markers.get(name);
  if (!marker) throw new Error(`Expected the quest's level to have a marker named ${name}`);
  return marker;
}
