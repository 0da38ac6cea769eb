import * as v from "valibot";
import { numberWithin, type Shape } from "../protocol/json_file.ts";
import { readBindings } from "./bindings.ts";
import { ARMY_SIZE } from "./modes.ts";
import { type SavedRecord, savedRecord, type Store } from "./storage.ts";
import { DIFFICULTIES, type Difficulty } from "./replay.ts";
import type { ControlSettings } from "./controls.ts";

export const QUALITIES = ["auto", "low", "medium", "high"] as const;

export interface Settings extends ControlSettings {
  quality: typeof QUALITIES[number];
  muted: boolean;
  /** Soldiers on each side of the siege. With `null`, it is chosen to suit the device. */
  armySize: number | null;
  difficulty: Difficulty;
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
  difficulty: v.fallback(v.picklist(DIFFICULTIES), "normal"),
  armySize: v.fallback(v.nullable(ARMY_SIZE), null),
  freeMoveSpeed: inRange("freeMoveSpeed"),
  freeTurnSpeed: inRange("freeTurnSpeed"),
});

/** Keeps each stored field that is valid, and gives the rest their defaults. */
export function readSettings(stored: Record<string, unknown>): Settings {
  return { bindings: readBindings(stored.bindings), ...v.parse(STORED, stored) };
}

/** The player's settings, which every tab of the game shares. */
export interface SavedSettings {
  /** One object for the life of the page. */
  readonly current: Settings;
  /** Takes up what another tab has saved, and says whether there was any. */
  refresh(): boolean;
  /** Makes a change on top of what is saved now, so that it undoes none of another tab's, and saves it. */
  change(edit: (settings: Settings) => void): void;
}

export function savedSettings(open?: () => Store): SavedSettings {
  const record = settingsRecord(open);
  const current = readSettings(record.read());
  let seen = JSON.stringify(record.read());

  // Storage that is blocked, full or newer has no news, so the changes that it would not take still hold.
  function refresh(): boolean {
    const stored = record.read(), text = JSON.stringify(stored);
    if (text === seen || text === "{}") return false;
    seen = text;
    Object.assign(current, readSettings(stored));
    return true;
  }

  return {
    current,
    refresh,
    change(edit: (settings: Settings) => void): void {
      refresh();
      edit(current);
      record.write(current);
      seen = JSON.stringify(record.read());
    },
  };
}
