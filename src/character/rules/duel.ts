// What a character keeps for a fight: whom he is up against, his guard, and the blow that he last took.
import type { Numbers } from "../../math/vector.ts";

/** Someone to lock on to and strike: an upright cylinder, placed by its foot. Any `CharacterRules` is one. */
export interface Opponent {
  readonly position: Numbers;
  /** In metres. A human's, if they are left out. */
  readonly radius?: number;
  readonly height?: number;
}

export type Flinch = "hit" | "flinchLeft" | "flinchRight" | "flinchForward";

export interface Duel {
  opponents: readonly Opponent[];
  /** Whom he is locked on to. */
  target: Opponent | null;
  /** Degrees of looking aside while locked on, which fade, and the seconds until they may switch the target again. */
  flick: number;
  flickRest: number;
  /** Whom the blow that is playing goes for, and the metres that its lunge may still cover. */
  lunge: { readonly at: Opponent; metres: number } | null;
  /** Whom the blow with this serial has already cut. */
  readonly struck: Set<Opponent>;
  struckSerial: number;
  isGuarding: boolean;
  /** Since the guard last went up or came down. */
  guardSeconds: number;
  /** It was down for long enough before it went up. */
  canParry: boolean;
  /** How the present stagger looks, and its length, if that is not the clip's. */
  flinch: Flinch;
  staggerSeconds: number | null;
}

export const HUMAN = { radius: 0.35, height: 1.8 } as const;

export function createDuel(): Duel {
  return {
    opponents: [],
    target: null,
    flick: 0,
    flickRest: 0,
    lunge: null,
    struck: new Set(),
    struckSerial: -1,
    isGuarding: false,
    guardSeconds: Infinity,
    canParry: false,
    flinch: "hit",
    staggerSeconds: null,
  };
}

export function distanceTo(from: Numbers, { position }: Opponent): number {
  const x = position[0] - from[0], z = position[2] - from[2];
  return Math.sqrt(x * x + z * z);
}

export function bearingTo(from: Numbers, { position }: Opponent): number {
  return Math.atan2(position[0] - from[0], position[2] - from[2]);
}
