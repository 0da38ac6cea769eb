// It runs with every permission, because Playwright reads /proc as it loads, and Deno allows that only so.
import { closeSync, openSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { MAX_CROWD } from "../src/game/crowd/size.ts";
import { percentiles } from "../src/devtools/profiler/percentiles.ts";
import { HERO_HELP, HERO_OPTIONS, modelPaths, numberOption, print, runCommand, userPath } from "./cli.ts";
import { findRenderer, type Venue } from "./profile/browser.ts";
import { formatReport, MOST_LATE_SHARE, type Report } from "./profile/report.ts";
import { recordTrace, serveScene, timeFrames, timeLoad } from "./profile/runs.ts";
import type { EngineName } from "./profile/script.ts";
import type { Work } from "./profile/tasks.ts";

const help =
  `Times the main thread in a real browser, on the same scene: for Footwork, for three.js drawing through
Footwork's adapter, and for three.js alone.

Usage: deno task profile [--hero FILE]... [--sword FILE] [--crowd N] [--frames N] [--loads N] [--trace FILE] [--json]

${HERO_HELP}
  --crowd N      Characters besides the hero, up to ${MAX_CROWD}. The default is 1000; 0 is the hero alone
  --frames N     Frames to time, after a warm-up. The default is 100
  --loads N      How many times each engine loads the hero in play. The default is 3
  --trace FILE   Also saves a trace of Footwork's frames, which DevTools' Performance panel opens
  --json         Prints the figures as JSON

It needs Chromium or Chrome, on PATH or at CHROME_PATH.`;

const options = {
  ...HERO_OPTIONS,
  crowd: { type: "string", default: "1000" },
  frames: { type: "string", default: "100" },
  loads: { type: "string", default: "3" },
  trace: { type: "string" },
  json: { type: "boolean" },
} as const;

await runCommand({ help, options }, async ({ values }) => {
  const scene = {
    crowd: numberOption("crowd", values.crowd, { min: 0, max: MAX_CROWD }),
    frames: numberOption("frames", values.frames, { min: 1, max: 10_000 }),
  };
  const loads = numberOption("loads", values.loads, { min: 0, max: 25 });
  const models = modelPaths({ ...values, level: "flat" });
  const { url, close } = await serveScene(models);
  try {
    const tracePath = values.trace && writablePath(values.trace);
    const venue = { url, renderer: await findRenderer() };
    const { footwork, adapter, three } = await timeFrames(venue, scene);
    const report: Report = {
      hero: basename(models.hero[0] ?? "hero.glb"),
      ...scene,
      renderer: venue.renderer,
      valid: Math.max(footwork.latePoses, adapter.latePoses) <= MOST_LATE_SHARE * scene.frames,
      footwork: { ...footwork, load: await medianLoad(venue, "footwork", loads) },
      adapter: { ...adapter, load: await medianLoad(venue, "adapter", loads) },
      three: { ...three, load: await medianLoad(venue, "three", loads) },
    };
    if (tracePath) writeFileSync(tracePath, await recordTrace(venue, scene));
    print(values.json ? JSON.stringify(report, null, 2) : formatReport(report));
  } finally {
    await close();
  }
});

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
