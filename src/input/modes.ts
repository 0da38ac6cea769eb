// The game's modes, as an address, a replay and the settings name them.
import * as v from "valibot";
import { expected, type Shape } from "../protocol/json_file.ts";

export const GAME_MODES = ["keep", "siege"] as const;
export type GameMode = typeof GAME_MODES[number];

/** Soldiers on each side of the siege. Until the player chooses, it is `usual`, or less on a weaker device. */
export const ARMY_SIZES = { least: 100, most: 2500, usual: 500, phone: 250 } as const;

export const ARMY_SIZE: Shape<number> = v.custom<number>(
  (size) => Number.isInteger(size) && Number(size) >= ARMY_SIZES.least && Number(size) <= ARMY_SIZES.most,
  expected(`a whole number from ${ARMY_SIZES.least} to ${ARMY_SIZES.most}`),
);
