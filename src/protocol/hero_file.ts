// The hero file: it names a hero's files, and overrides any guess about them. See docs/hero-file.md.
import type { Role } from "./hero.ts";

export const HERO_FILE_VERSION = 1;

/** As a hero file's `model`, it stands for the built-in hero, whose file a player does not have. */
export const BUILT_IN_MODEL = "built-in";

/** A change to a socket, from where it would be, along and about its own axes. */
export interface SocketOverride {
  /** The name of the node that it follows. */
  bone?: string;
  /** Metres. */
  position?: [number, number, number];
  /** Degrees about X, then Y, then Z. */
  rotation?: [number, number, number];
}

/** How a joint of a chain swings, in VRM's units. */
export interface ChainSettings {
  /** The pull toward its pose, as m/s gained in a sixtieth of a second. */
  stiffness: number;
  /** From 0 to 1: the share of its speed through the air that it loses in that time. */
  drag: number;
  /** A pull downward, in the same unit as stiffness. The Earth's is 0.16. */
  gravity: number;
  /** Metres that its end keeps from a collider. */
  radius: number;
}

/** A sphere on a bone, or with `end` a capsule. Points are metres from the bone, along the hero's axes at rest. */
export interface ColliderOverride {
  bone: string;
  radius: number;
  offset?: [number, number, number];
  end?: [number, number, number];
}

/** Makes a chain, or changes the one that is there. */
export interface ChainOverride extends Partial<ChainSettings> {
  swings?: boolean;
  colliders?: ColliderOverride[];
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
  /** By the name of each chain's first node. */
  chains?: Record<string, ChainOverride>;
}

/** In a saved file, paths are relative to it. */
export interface HeroFile extends HeroOverrides {
  version: typeof HERO_FILE_VERSION;
  model: string;
  clips?: string[];
  sword?: string;
}
