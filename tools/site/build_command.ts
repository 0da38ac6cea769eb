import { existsSync, readdirSync } from "node:fs";
import { SITE_FILE } from "../../src/ui/site.ts";
import {
  type Arguments,
  ENEMY_HELP,
  ENEMY_OPTIONS,
  HERO_HELP,
  HERO_OPTIONS,
  LEVEL_HELP,
  LEVEL_OPTIONS,
  modelPaths,
  print,
  runCommand,
  userPath,
} from "../cli.ts";
import { modelSite } from "./models.ts";
import { type Site, writeSite } from "./site.ts";
import { sizeTable } from "./sizes.ts";

type Page = () => Site | Promise<Site>;

const OPTIONS = { ...HERO_OPTIONS, ...ENEMY_OPTIONS, ...LEVEL_OPTIONS } as const;

function helpFor(name: string, moreUsage = "", moreOptions = ""): string {
  return `Writes the game to dist/, for any static host under any sub-path, and prints its sizes.

Usage: ${name} [--hero FILE]... [--sword FILE] [--enemy FILE] [--level FILE]${moreUsage}

${HERO_HELP}
${ENEMY_HELP}
${LEVEL_HELP}
${moreOptions}`;
}

async function siteOf(page: Page, values: Arguments<typeof OPTIONS>["values"]): Promise<Site> {
  const models = await modelSite(modelPaths(values));
  return new Map([...await page(), ...models]);
}

async function write(folder: string, site: Site): Promise<void> {
  sizeTable(await writeSite(folder, site)).forEach(print);
  print(`Wrote ${folder}`);
}

/** The checkout's command, whose `folder` holds nothing else. */
export function runBuildCommand(name: string, page: Page, folder: string): Promise<void> {
  return runCommand(
    { help: helpFor(name), options: OPTIONS },
    async ({ values }) => write(folder, await siteOf(page, values)),
  );
}

/** The package's command. It runs in someone's own project, where dist/ may be another tool's. */
export function runPackedBuildCommand(name: string, page: Page): Promise<void> {
  const help = helpFor(
    name,
    " [--out FOLDER]",
    "  --out FOLDER   In place of dist/. It must be new or empty, or hold an earlier build, which is replaced",
  );
  return runCommand({ help, options: { ...OPTIONS, out: { type: "string" } } }, async ({ values }) => {
    const folder = userPath(values.out ?? "dist"), site = await siteOf(page, values);
    requireReplaceable(folder, site);
    await write(folder, site);
  });
}

function requireReplaceable(folder: string, site: Site): void {
  const found = existsSync(folder) ? readdirSync(folder).filter((name) => name !== ".DS_Store") : [];
  const built = new Set(["models", ...[...site.keys()].map((path) => path.split("/")[0])]);
  const stranger = found.includes(SITE_FILE) ? found.find((name) => !built.has(name)) : found[0];
  if (stranger === undefined) return;
  throw new Error(
    `${folder}: it holds ${stranger}, which a build would delete; name another folder with --out`,
  );
}
