// It runs with every permission, because Playwright reads /proc as it loads, and Deno allows that only so.
import { closeSync, openSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { MAX_CROWD } from "../src/game/crowd/size.ts";
import { GAME_MODES } from "../src/input/modes.ts";
import { percentiles } from "../src/devtools/profiler/percentiles.ts";
import { HERO_HELP, HERO_OPTIONS, modelPaths, numberOption, print, runCommand, userPath } from "./cli.ts";
import { findRenderer, type Venue } from "./profile/browser.ts";
import { formatReport, MOST_LATE_SHARE, type Report } from "./profile/report.ts";
import { recordTrace, type Scene, serveScene, timeFrames, timeLoad } from "./profile/runs.ts";
import { type EngineName, ENGINES } from "./profile/script.ts";
import type { Work } from "./profile/tasks.ts";

const help =
  `Times the main thread in a real browser, on the same scene: for Footwork, for three.js drawing through
Footwork's adapter, for three.js alone, and for three.js with InstancedMesh2.

Usage: deno task profile [--hero FILE]... [--sword FILE] [--crowd N] [--engines LIST] [--mode MODE] [--frames N]
                         [--loads N] [--trace FILE] [--json]

${HERO_HELP}
  --crowd N      Characters besides the hero, up to ${MAX_CROWD}. The default is 1000; 0 is the hero alone
  --engines LIST Some of ${ENGINES.join(",")}. The default is all, and with no crowd all but the last
  --mode MODE    ${GAME_MODES.join(" or ")}: times Footwork alone on that game, as a bot plays its first fight
  --frames N     Frames to time, after a warm-up. The default is 100
  --loads N      How many times each engine loads the hero in play. The default is 3, and with --mode 0
  --trace FILE   Also saves a trace of Footwork's frames, which DevTools' Performance panel opens
  --json         Prints the figures as JSON

It needs Chromium or Chrome, on PATH or at CHROME_PATH.`;

const options = {
  ...HERO_OPTIONS,
  crowd: { type: "string" },
  engines: { type: "string" },
  mode: { type: "string" },
  frames: { type: "string", default: "100" },
  loads: { type: "string" },
  trace: { type: "string" },
  json: { type: "boolean" },
} as const;

await runCommand({ help, options }, async ({ values }) => {
  const mode = values.mode === undefined ? undefined : oneOf("mode", values.mode, GAME_MODES);
  if (mode && values.crowd) throw new Error("--crowd is for the flat level, and cannot go with --mode");
  const scene = {
    crowd: numberOption("crowd", values.crowd ?? (mode ? "0" : "1000"), { min: 0, max: MAX_CROWD }),
    frames: numberOption("frames", values.frames, { min: 1, max: 10_000 }),
    mode,
  };
  const engines = chooseEngines(values.engines, scene);
  const loads = numberOption("loads", values.loads ?? (mode ? "0" : "3"), { min: 0, max: 25 });
  const models = modelPaths({ ...values, level: mode ? undefined : "flat" });
  const { url, close } = await serveScene(models);
  try {
    const tracePath = values.trace && writablePath(values.trace);
    const venue = { url, renderer: await findRenderer() };
    const figures = await timeFrames(venue, engines, scene);
    const report: Report = {
      hero: basename(models.hero[0] ?? "hero.glb"),
      ...scene,
      renderer: venue.renderer,
      valid: figures.every(({ latePoses }) => latePoses <= MOST_LATE_SHARE * scene.frames),
    };
    for (const [index, engine] of engines.entries()) {
      // InstancedMesh2 has no loader of its own.
      const load = await medianLoad(venue, engine, engine === "instancedMesh2" ? 0 : loads);
      report[engine] = { ...figures[index], load };
    }
    if (tracePath) writeFileSync(tracePath, await recordTrace(venue, scene));
    print(values.json ? JSON.stringify(report, null, 2) : formatReport(report));
  } finally {
    await close();
  }
});

function oneOf<Name extends string>(option: string, text: string, names: readonly Name[]): Name {
  const found = names.find((name) => name === text);
  if (found) return found;
  throw new Error(`--${option}: expected ${names.join(" or ")}, found ${JSON.stringify(text)}`);
}

/** Of those that can play the scene. */
function chooseEngines(list: string | undefined, { crowd, mode }: Scene): EngineName[] {
  const able = ENGINES.filter((name) => mode ? name === "footwork" : crowd > 0 || name !== "instancedMesh2");
  const chosen = list?.split(",").map((name) => oneOf("engines", name, able)) ?? able;
  return able.filter((name) => chosen.includes(name));
}

/** A bad path is better found now than after minutes of measuring. */
function writablePath(typed: string): string {
  const path = userPath(typed);
  try {
    closeSync(openSync(path, "a"));
  } catch {
    throw new Error(`${typed}: a file cannot be written there`);
  }
  return path;
}

async function medianLoad(venue: Venue, engine: EngineName, count: number): Promise<Work | null> {
  const loads: Work[] = [];
  while (loads.length < count) loads.push(await timeLoad(venue, engine));
  const median = (key: keyof Work): number => percentiles(loads.map((load) => load[key])).p50;
  return count > 0 ? { wallMs: median("wallMs"), cpuMs: median("cpuMs") } : null;
}
