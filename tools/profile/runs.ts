// The runs that `profile` is made of.
import { fileURLToPath } from "node:url";
import type { Browser, Page } from "playwright-core";
import { type Percentiles, percentiles } from "../../src/devtools/profiler/percentiles.ts";
import type { GameMode } from "../../src/input/modes.ts";
import type { ModelPaths } from "../cli.ts";
import { READABLE } from "../site/bundle.ts";
import { modelSite } from "../site/models.ts";
import { bundlePage, WORKER_ENTRY } from "../site/page.ts";
import { type RunningServer, startServer } from "../site/server.ts";
import { folderSite } from "../site/site.ts";
import { type Venue, withPage } from "./browser.ts";
import type { ProfiledPage } from "./page.ts";
import type { Counts, EngineName } from "./script.ts";
import { longestTask, TASK_CATEGORIES, type TraceEvent, type Work, workByFrame } from "./tasks.ts";

/** In the functions that are sent to the page. */
declare const profiled: ProfiledPage;

export interface Scene {
  crowd: number;
  frames: number;
  /** The game that is played in place of the flat level. */
  mode?: GameMode;
}

export interface FrameFigures extends Counts {
  /** The time in a frame for which the main thread was running. */
  mainMs: Percentiles;
  /** From the start of each of its tasks to the end. In software, most of that is waiting for the renderer. */
  wallMs: Percentiles;
}

/**
 * Frames. V8 optimises what runs once a frame only after several hundred of them, which a large crowd has no time
 * for and little to gain from. A game has been played undrawn up to its first fight. A short run is only a glance.
 */
const WARM_UP = { small: 1000, large: 60, largeCrowd: 100, perTimedFrame: 10 };
const TURN_FRAMES = 10;
const FRAMES_BEFORE_LOAD = 30;

const DEVTOOLS_CATEGORIES = [
  ...TASK_CATEGORIES,
  "devtools.timeline",
  "disabled-by-default-devtools.timeline.frame",
  "disabled-by-default-v8.cpu_profiler",
  "v8.execute",
];

const HTML = `<!DOCTYPE html><title>Footwork profile</title><link rel="icon" href="icon.svg">
<body style="margin: 0; overflow: hidden"><script type="module" src="main.js"></script>`;

export async function serveScene(models: ModelPaths): Promise<RunningServer> {
  const decoder = new URL("../../node_modules/three/examples/jsm/libs/draco/gltf", import.meta.url);
  const site = new Map([
    ...await modelSite(models),
    ...await bundlePage({ main: "tools/profile/page.ts", ...WORKER_ENTRY }, READABLE),
    ...folderSite(fileURLToPath(decoder), "draco/"),
  ]);
  return startServer(site.set("index.html", new TextEncoder().encode(HTML)), "127.0.0.1", 0);
}

/** The engines all stay open and take turns, so that a busy moment on the machine slows them alike. */
export function timeFrames(
  venue: Venue,
  engines: readonly EngineName[],
  scene: Scene,
): Promise<FrameFigures[]> {
  const opened: [Page, Browser][] = [];

  async function takeTurns(): Promise<FrameFigures[]> {
    const timings: Timing[] = [], figures: FrameFigures[] = [];
    for (const [page, browser] of opened) timings.push(await startTiming(page, browser, venue));
    for (let left = scene.frames; left > 0; left -= TURN_FRAMES) {
      for (const timing of timings) await timing.play(Math.min(left, TURN_FRAMES));
    }
    for (const timing of timings) figures.push(await timing.finish());
    return figures;
  }

  const openNext = (): ReturnType<typeof takeTurns> =>
    withPage(venue, async (page, browser) => {
      await warmUp(page, venue, engines[opened.length], scene);
      return opened.push([page, browser]) < engines.length ? openNext() : takeTurns();
    });
  return openNext();
}

interface Timing {
  play(frames: number): Promise<void>;
  finish(): Promise<FrameFigures>;
}

async function startTiming(page: Page, browser: Browser, venue: Venue): Promise<Timing> {
  const turns: Counts[] = [];
  await browser.startTracing(page, { categories: TASK_CATEGORIES });
  return {
    play: async (frames) => void turns.push(await play(page, venue, frames)),
    async finish(): Promise<FrameFigures> {
      const work = workByFrame(eventsOf(await browser.stopTracing()));
      const ranked = (key: keyof Work): Percentiles => percentiles(work.map((frame) => frame[key]));
      const latePoses = turns.reduce((sum, turn) => sum + turn.latePoses, 0);
      return { mainMs: ranked("cpuMs"), wallMs: ranked("wallMs"), ...turns.at(-1)!, latePoses };
    },
  };
}

export function timeLoad(venue: Venue, engine: EngineName): Promise<Work> {
  return withPage(venue, async (page, browser) => {
    await page.evaluate((engine) => profiled.stageLoad(engine), engine);
    await play(page, venue, FRAMES_BEFORE_LOAD);
    await browser.startTracing(page, { categories: TASK_CATEGORIES });
    await page.evaluate(() => profiled.load());
    return longestTask(eventsOf(await browser.stopTracing()));
  });
}

/** Footwork's frames, with the profiler's spans and samples of the stack, as DevTools would record them. */
export function recordTrace(venue: Venue, scene: Scene): Promise<Uint8Array> {
  return withPage(venue, async (page, browser) => {
    await warmUp(page, venue, "footwork", scene);
    await page.evaluate(() => profiled.showSpans());
    await browser.startTracing(page, { categories: DEVTOOLS_CATEGORIES });
    await play(page, venue, scene.frames);
    return browser.stopTracing();
  });
}

async function warmUp(page: Page, venue: Venue, engine: EngineName, scene: Scene): Promise<void> {
  const { crowd, frames, mode } = scene;
  await page.evaluate(({ engine, scene }) => profiled.stageScene(engine, scene), { engine, scene });
  const wanted = !mode && crowd < WARM_UP.largeCrowd ? WARM_UP.small : WARM_UP.large;
  await play(page, venue, Math.min(wanted, WARM_UP.perTimedFrame * frames));
}

function play(page: Page, { renderer: { software } }: Venue, frames: number): Promise<Counts> {
  return page.evaluate(({ frames, software }) => profiled.play(frames, software), { frames, software });
}

function eventsOf(trace: Uint8Array): TraceEvent[] {
  return JSON.parse(new TextDecoder().decode(trace)).traceEvents;
}
