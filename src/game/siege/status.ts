import type { QuestStatus } from "../quest/state.ts";

/** What the HUD shows. */
export interface SiegeStatus extends QuestStatus {
  readonly standing: [ours: number, theirs: number];
  /** How many soldiers each army began with. */
  readonly armySize: number;
  /** By wing, from the left: whether its banner is taken. */
  readonly banners: boolean[];
  /** A captain's health, or how far a banner is taken, from 0 to 1. */
  gauge: { readonly label: string; readonly share: number } | null;
}
