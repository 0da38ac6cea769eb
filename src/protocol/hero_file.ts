// The hero file: it names a hero's files, and overrides any guess about them. See docs/hero-file.md.
import type { Role } from "./hero.ts";

export const HERO_FILE_VERSION = 1;

/** A change to a socket, from where it would be, along and about its own axes. */
export interface SocketOverride {
  /** The name of the node that it follows. */
  bone?: string;
  /** Metres. */
  position?: [number, number, number];
  /** Degrees about X, then Y, then Z. */
  rotation?: [number, number, number];
}

export interface HeroOverrides {
  /** Clip names. `null` leaves a role to the built-in hero. */
  roles?: Partial<Record<Role, string | null>>;
  /** Node names by VRM 1.0 bone name. */
  bones?: Record<string, string>;
  /** Metres in one of the model's units. */
  scale?: number;
  /** Degrees to the hero's left, added to the facing that was measured. */
  turn?: number;
  sockets?: { back?: SocketOverride; hand?: SocketOverride };
  /** Metres. */
  swordLength?: number;
  /** The names of the nodes whose meshes are not drawn. */
  hide?: string[];
}

/** In a saved file, paths are relative to it. */
export interface HeroFile extends HeroOverrides {
  version: typeof HERO_FILE_VERSION;
  model: string;
  clips?: string[];
  sword?: string;
}
