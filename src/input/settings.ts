import { type Bindings, readBindings } from "./bindings.ts";
import { type SavedRecord, savedRecord, type Store } from "./storage.ts";

export const QUALITIES = ["auto", "low", "medium", "high"] as const;

export interface Settings {
  bindings: Bindings;
  /** Scales looking on every device. */
  sensitivity: number;
  invertY: boolean;
  quality: typeof QUALITIES[number];
  muted: boolean;
  /** The free camera's speed, in metres a second. */
  freeMoveSpeed: number;
  /** Scales looking with the free camera. */
  freeTurnSpeed: number;
}

export const SETTING_RANGES = {
  sensitivity: { min: 0.1, max: 4, step: 0.1, initial: 1 },
  freeMoveSpeed: { min: 1, max: 50, step: 1, initial: 10 },
  freeTurnSpeed: { min: 0.1, max: 4, step: 0.1, initial: 1 },
} as const;

export function settingsRecord(open?: () => Store): SavedRecord {
  return savedRecord("footwork.settings", 1, open);
}

/** Keeps each stored field that is valid, and gives the rest their defaults. */
export function readSettings(stored: Record<string, unknown>): Settings {
  function inRange(name: keyof typeof SETTING_RANGES): number {
    const { min, max, initial } = SETTING_RANGES[name];
    const value = stored[name];
    return typeof value === "number" && value >= min && value <= max ? value : initial;
  }

  return {
    bindings: readBindings(stored.bindings),
    sensitivity: inRange("sensitivity"),
    invertY: stored.invertY === true,
    quality: QUALITIES.find((quality) => quality === stored.quality) ?? "auto",
    muted: stored.muted === true,
    freeMoveSpeed: inRange("freeMoveSpeed"),
    freeTurnSpeed: inRange("freeTurnSpeed"),
  };
}
