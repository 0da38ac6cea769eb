import {
  ENEMY_HELP,
  ENEMY_OPTIONS,
  HERO_HELP,
  HERO_OPTIONS,
  LEVEL_HELP,
  LEVEL_OPTIONS,
  modelPaths,
  numberOption,
  print,
  runCommand,
} from "../cli.ts";
import { networkUrls } from "./addresses.ts";
import { modelSite } from "./models.ts";
import { DEFAULT_PORT, startServer } from "./server.ts";
import type { Site } from "./site.ts";

export const PORT_HELP =
  `  --port N       The default is the first free port from ${DEFAULT_PORT}; 0 takes any`;

export function portOption(text?: string): number | undefined {
  return text ? numberOption("port", text, { min: 0, max: 65535 }) : undefined;
}

/** The whole of the serving command, which the user types as `name`, given a way to get the page. */
export function runServeCommand(
  name: string,
  page: () => Site | Promise<Site>,
  moreHelp = "",
): Promise<void> {
  const help = `Serves the game, and prints its address.

Usage: ${name} [--port N] [--host H] [--hero FILE]... [--sword FILE] [--enemy FILE] [--level FILE]

${PORT_HELP}
  --host H       The default is 127.0.0.1, this computer only; 0.0.0.0 lets a phone on your network play
${HERO_HELP}
${ENEMY_HELP}
${LEVEL_HELP}

${moreHelp}`;
  const options = {
    port: { type: "string" },
    host: { type: "string" },
    ...HERO_OPTIONS,
    ...ENEMY_OPTIONS,
    ...LEVEL_OPTIONS,
  } as const;

  return runCommand({ help, options }, async ({ values }) => {
    const port = portOption(values.port);
    const site = new Map([...await modelSite(modelPaths(values)), ...await page()]);
    const { url } = await startServer(site, values.host, port);
    print(`Footwork is at ${url}`);
    // A URL leaves out port 80.
    for (const address of networkUrls(values.host ?? "", Number(new URL(url).port || 80))) {
      print(`On your network it is at ${address}`);
    }
  });
}
