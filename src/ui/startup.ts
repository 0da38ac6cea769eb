// What the page is asked to load: by its address, and by the site that it is on.
import { type TuningName, TUNINGS } from "../character/tuning.ts";
import type { Sources } from "../game/content.ts";
import { ARMY_SIZES, GAME_MODES, type GameMode } from "../input/modes.ts";
import { FileError } from "../protocol/file_error.ts";
import { SITE_FILE, type SiteManifest } from "./site.ts";

/** `name` is the value of `?tuning=`. A mistyped one gives the default, and a complaint to show. */
export function parseTuning(name: string | null): { tuning: TuningName; complaint?: string } {
  if (!name) return { tuning: "default" };
  if (Object.hasOwn(TUNINGS, name)) return { tuning: name as TuningName };
  const names = Object.keys(TUNINGS).join(", ");
  return {
    tuning: "default",
    complaint: `?tuning=${name}: there is no such tuning, so this is the default. There are: ${names}`,
  };
}

/** `name` is the value of `?mode=`, which is read as a tuning's is. */
export function parseMode(name: string | null): { mode: GameMode; complaint?: string } {
  const mode = GAME_MODES.find((each) => each === (name || "keep"));
  if (mode) return { mode };
  const names = GAME_MODES.join(", ");
  return {
    mode: "keep",
    complaint: `?mode=${name}: there is no such mode, so this is the keep. There are: ${names}`,
  };
}

/** Soldiers a side that this device is likely to draw smoothly. */
export function usualArmySize(isSoftware: boolean): number {
  if (isSoftware) return ARMY_SIZES.least;
  const isWeak = navigator.hardwareConcurrency < 4 || matchMedia("(pointer: coarse)").matches;
  return isWeak ? ARMY_SIZES.phone : ARMY_SIZES.usual;
}

export async function fetchSources(): Promise<Sources> {
  const response = await fetch(SITE_FILE).catch(() => {
    throw new FileError(SITE_FILE, "could not be fetched. Check the connection, and reload.");
  });
  if (!response.ok) throw new FileError(SITE_FILE, `the server answered ${response.status}. ${REMEDY}`);
  const site: unknown = await response.json().catch(() => null);
  if (!isManifest(site)) {
    throw new FileError(SITE_FILE, `this is not the list of the game's files. ${REMEDY}`);
  }
  return { ...site, assets: "assets" };
}

const REMEDY = "Serve the whole folder that `deno task build` writes.";

function isManifest(site: unknown): site is SiteManifest {
  const { files, hero, sword, level, enemy = null } = (site ?? {}) as Record<string, unknown>;
  if (typeof files !== "object" || files === null || !Array.isArray(hero)) return false;
  return [...Object.values(files), ...hero, ...[sword, level, enemy].filter((path) => path !== null)]
    .every((path) => typeof path === "string");
}
