// The part of the sheet's command line that asks for filmstrips.
import { parse } from "node:path";
import { type Arguments, numberOption, userPath } from "../cli.ts";
import { readReplay } from "../read_replay.ts";
import type { Film, Strip } from "./filmstrip.ts";

export const FILM_OPTIONS = {
  strip: { type: "string", multiple: true },
  frames: { type: "string", default: "12" },
  angle: { type: "string", default: "90" },
} as const;

export const FILM_HELP =
  `  --strip WHAT   Draws a filmstrip instead: of a replay (a .json file), or of a role or clip. It may be
                 repeated, and may end with the seconds to show, as in stop.json@1.5-2.2
  --frames N     How many frames each strip has (12)
  --angle N      Where a strip is seen from: 0 is behind, 90 his right and 180 in front (90). "game" is the
                 game's own camera`;

/** `null` if no strip is asked for. */
export async function filmOf(
  { strip, frames, angle }: Arguments<typeof FILM_OPTIONS>["values"],
): Promise<Film | null> {
  if (!strip) return null;
  return {
    strips: await Promise.all(strip.map(stripOf)),
    frames: numberOption("frames", frames, { min: 2, max: 120 }),
    angle: angle === "game" ? null : numberOption("angle", angle, { min: 0, max: 360, fractional: true }),
  };
}

async function stripOf(text: string): Promise<Strip> {
  const [, what = text, from, to] = /^(.+)@(\d*\.?\d+)-(\d*\.?\d+)$/.exec(text) ?? [];
  const span = from ? { from: Number(from), to: Number(to) } : {};
  if (!/\.json$/i.test(what)) return { name: what, ...span };
  return { name: parse(what).name, replay: await readReplay(userPath(what)), ...span };
}
