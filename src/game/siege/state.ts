// The siege's state: two armies, the enemy's captains, and three banners to take.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import type { CharacterRules } from "../../mod.ts";
import type { Fight } from "../quest/state.ts";
import type { Battle } from "./battle.ts";
import type { Captain } from "./captains.ts";
import type { Press } from "./press.ts";
import type { SiegeStatus } from "./status.ts";

export interface Banner {
  readonly position: Vec3;
  /** From 0 to 1, at which it is taken. */
  progress: number;
}

export interface Siege extends Fight {
  readonly battle: Battle;
  /** By wing, and then from the front line to the last. */
  readonly captains: readonly Captain[];
  /** By wing. */
  readonly banners: readonly Banner[];
  readonly press: Press;
  readonly status: SiegeStatus;
  /** Gives soldiers' blows to the hero. */
  readonly standIn: CharacterRules;
  /** Steps since the armies' last tick. */
  step: number;
  /** The wing that the pointer leads to. */
  wing: number;
  /** The captain whom the hero is fighting. */
  rival: Captain | null;
  /** The chest of whoever he should be looking at. */
  gaze: ReadonlyVec3 | null;
}

/** Metres. The hero takes a banner by standing in its ring. */
export const BANNER_RING = 4;

/** The foremost who lives, of those who guard a wing's banner. */
export function captainOf({ captains }: Siege, wing: number): Captain | undefined {
  return captains.find(({ company }) => company.wing === wing && company.isLed);
}
