// What the worker finds out about a hero at load, for the rules and for the people who check it.

/** The roles of a duel. Without a clip, a blow is a plain slash and a flinch is the `hit`. */
export const DUEL_ROLES = [
  "finisher",
  "heavy",
  "guard",
  "flinchLeft",
  "flinchRight",
  "flinchForward",
] as const;

export type DuelRole = typeof DUEL_ROLES[number];

/** The roles that join one way of moving to another. Only a humanoid has them. */
export const TRANSITION_ROLES = [
  "runStart",
  "runStopLeft",
  "runStopRight",
  "pivotLeft",
  "pivotRight",
  "hardLanding",
] as const;

export type TransitionRole = typeof TRANSITION_ROLES[number];

/** The jobs that a clip can do. */
export const ROLES = [
  "idle",
  "walk",
  "run",
  "sprint",
  "walkBack",
  "strafeLeft",
  "strafeRight",
  "jumpStart",
  "fall",
  "jumpEnd",
  "draw",
  "swordIdle",
  "swordRun",
  "slash",
  "slash2",
  "dodge",
  "hit",
  "death",
  ...DUEL_ROLES,
  ...TRANSITION_ROLES,
] as const;

export type Role = typeof ROLES[number];

/** The name, in a loaded hero, of the clip made ready for a role: from time 0, in place, and seamless if it loops. */
export function roleClipName(role: Role): string {
  return `role:${role}`;
}

/** Node indices by VRM 1.0 bone name: `hips`, `spine`, `leftUpperLeg`, `rightHand` and so on. */
export type Humanoid = Record<string, number>;

/** A place where something hangs: it is drawn at world x the node's global x `offset`. */
export interface Socket {
  node: number;
  /** Column-major. It undoes the rig's scale, so what hangs here is in metres. */
  offset: number[];
}

/** Travel that was taken out of a clip, for the motor to put back. */
export interface RootMotion {
  /** Seconds. */
  duration: number;
  /** Evenly spaced over the duration, from zero: x and z in metres, in the hero's starting frame, and yaw in radians. */
  samples: Float32Array;
}

export interface SlashTiming {
  duration: number;
  /** Seconds between which the blade cuts. */
  active: [number, number];
  motion: RootMotion;
  /** Evenly spaced over `active`: the fist's x, y and z, and then the tip's, in the hero's frame. */
  blade?: Float32Array;
}

/** The clocks that the rules read, in seconds of each role's clip. */
export interface Moveset {
  /** `handover` is when the hand is at the hilt. It is 0 in a clip that has no reach. */
  draw: { duration: number; handover: number };
  slashes: SlashTiming[];
  /** The last blow of a chain, and the one that breaks a guard. The first slash serves for either if it is left out. */
  finisher?: SlashTiming;
  heavy?: SlashTiming;
  dodge: RootMotion;
  jumpStart: { duration: number; /** When the feet leave the ground. */ takeOff: number };
  jumpEnd: { duration: number; /** When the feet meet it. */ touchDown: number };
  hit: { duration: number };
}

/** A loaded hero's model space is in metres, with +Y up, the soles at y = 0, and the hero facing +Z. */
export interface HeroInfo {
  humanoid: Humanoid | null;
  /** The clip that each role was made from, and whether it is the built-in hero's. */
  roles: Record<Role, { clip: string; borrowed: boolean } | null>;
  /** Both are in grip space: the origin in the fist, +Y along the blade, +X along the crossguard. */
  sockets: { back: Socket; hand: Socket } | null;
  moveset: Moveset;
  /** @internal The travel and turn that were taken out of his transitions, which their frames are chosen by. */
  paths?: Partial<Record<Role, RootMotion>>;
  /** The nodes whose meshes are not drawn: what its hands held, stray meshes, or what its hero file hides. */
  hidden: number[];
  /** Metres. */
  height: number;
}

export interface SwordInfo {
  /** From the sword's model space to grip space, column-major. */
  grip: number[];
  /** From the fist to the tip, in metres. */
  reach: number;
}
