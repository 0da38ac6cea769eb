// It runs with every permission, because Playwright reads /proc as it loads, and Deno allows that only so.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import {
  HERO_HELP,
  HERO_OPTIONS,
  LEVEL_HELP,
  LEVEL_OPTIONS,
  modelPaths,
  print,
  runCommand,
  userPath,
} from "./cli.ts";
import { FILM_HELP, FILM_OPTIONS, filmOf } from "./sheet/film_options.ts";
import { openStudio } from "./sheet/studio.ts";

const help = `Draws a sheet of a hero with the game's renderer: each role, from the front and from the side.

Usage: deno task sheet [--hero FILE]... [--sword FILE] [--clip NAME]... [--out FILE]
       deno task sheet FILE... [--sword FILE] [--clip NAME]... [--out FOLDER]

  FILE...        Models or hero files, each of which gets a sheet of its own
${HERO_HELP}
  --clip NAME    Draws six moments of this role or clip instead. It may be repeated
${FILM_HELP}
${LEVEL_HELP}
  --out PATH     Where to save the PNG. The default is sheet.png, or for FILE... the folder sheets

It needs Chromium or Chrome, on PATH or at CHROME_PATH.`;

const options = {
  ...HERO_OPTIONS,
  ...LEVEL_OPTIONS,
  ...FILM_OPTIONS,
  clip: { type: "string", multiple: true },
  out: { type: "string" },
} as const;

await runCommand({ help, options, positionals: true }, async ({ values, positionals }) => {
  const { hero, sword, level } = modelPaths(values);
  const film = await filmOf(values);
  if (film && values.clip) throw new Error("--clip: give either this or --strip, and not both");
  if (hero.length > 0 && positionals.length > 0) {
    throw new Error(`${positionals[0]}: name heroes either with --hero or without it, and not both ways`);
  }
  const sheets = positionals.length > 0
    ? inFolder(userPath(values.out ?? "sheets"), positionals.map(userPath))
    : new Map([[userPath(values.out ?? "sheet.png"), hero]]);

  await using studio = await openStudio();
  for (const [out, hero] of sheets) {
    const { png, warnings } = await studio.drawSheet({ hero, sword, level }, film ?? values.clip ?? []);
    mkdirSync(dirname(out), { recursive: true });
    writeFileSync(out, png);
    print([out, ...warnings.map((warning) => `  warning: ${warning}`)].join("\n"));
  }
});

/** A picture's path for each hero. Downloads are often all named scene.gltf, so twins take their folders' names. */
function inFolder(folder: string, heroes: string[]): Map<string, string[]> {
  const stems = heroes.map((path) => parse(path).name);
  const sheets = new Map<string, string[]>();
  heroes.forEach((path, index) => {
    const hasTwin = stems.indexOf(stems[index]) !== stems.lastIndexOf(stems[index]);
    const name = hasTwin ? `${parse(dirname(path)).base}-${stems[index]}` : stems[index];
    const out = join(folder, `${name}.png`);
    sheets.set(sheets.has(out) ? join(folder, `${name}-${index + 1}.png`) : out, [path]);
  });
  return sheets;
}
