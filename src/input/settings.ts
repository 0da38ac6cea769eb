import * as v from "valibot";
import { numberWithin, type Shape } from "../protocol/json_file.ts";
import { readBindings } from "./bindings.ts";
import { type SavedRecord, savedRecord, type Store } from "./storage.ts";
import type { ControlSettings } from "./controls.ts";

export const QUALITIES = ["auto", "low", "medium", "high"] as const;

export interface Settings extends ControlSettings {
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

function inRange(name: keyof typeof SETTING_RANGES): Shape<number> {
  const { min, max, initial } = SETTING_RANGES[name];
  return v.fallback(numberWithin(min, max), initial);
}

const STORED = v.object({
  sensitivity: inRange("sensitivity"),
  invertY: v.fallback(v.boolean(), false),
  quality: v.fallback(v.picklist(QUALITIES), "auto"),
  muted: v.fallback(v.boolean(), false),
  freeMoveSpeed: inRange("freeMoveSpeed"),
  freeTurnSpeed: inRange("freeTurnSpeed"),
});

/** Keeps each stored field that is valid, and gives the rest their defaults. */
export function readSettings(stored: Record<string, unknown>): Settings {
  return { bindings: readBindings(stored.bindings), ...v.parse(STORED, stored) };
}
