// The page that is timed. The command calls its `profiled`, and reads the times from the browser's trace.
import type { Sources } from "../../src/play/content.ts";
import { SITE_FILE, type SiteManifest } from "../../src/protocol/site.ts";
import { CANVAS, type Counts, type Engine, type EngineName, MARKS, nextFrame } from "./script.ts";

export interface ProfiledPage {
  stageCrowd(name: EngineName, crowd: number): Promise<void>;
  /** Stages the built-in hero alone, uncut, ready for `load`. */
  stageLoad(name: EngineName): Promise<void>;
  /** The counts' late poses are those of these frames. */
  play(frames: number): Promise<Counts>;
  /** Plays on while the named hero is loaded. */
  load(): Promise<void>;
  showSpans(): void;
}

const canvas = Object.assign(document.createElement("canvas"), CANVAS);
canvas.style.cssText = `width: ${CANVAS.width}px; height: ${CANVAS.height}px`;
document.body.append(canvas);

const site: SiteManifest = await (await fetch(SITE_FILE)).json();
const sources: Sources = { assets: "assets", ...site };
let engine: Engine;
let loadHero: () => Promise<void>;

async function stage(name: EngineName, sources: Sources, crowd: number, cut: boolean): Promise<Engine> {
  const stageEngine = name === "three"
    ? (await import("./three_engine.ts")).stageThree
    : (await import("./footwork_engine.ts")).stageFootwork;
  return stageEngine({ canvas, sources, crowd, cut });
}

/** Plays a frame whenever the browser offers one, until `isDone`. The last frame lasts until the one after it. */
function playUntil(isDone: () => boolean): Promise<void> {
  performance.mark(MARKS.start);
  return new Promise((resolve, reject) => {
    requestAnimationFrame(function frame(): void {
      if (isDone()) return resolve(void performance.mark(MARKS.end));
      performance.mark(MARKS.frame);
      try {
        engine.frame();
        requestAnimationFrame(frame);
      } catch (error) {
        reject(error);
      }
    });
  });
}

const profiled: ProfiledPage = {
  async stageCrowd(name, crowd): Promise<void> {
    engine = await stage(name, sources, crowd, true);
  },
  async stageLoad(name): Promise<void> {
    engine = await stage(name, { ...sources, hero: [], sword: null }, 0, false);
    loadHero = await engine.prepareLoad(sources);
  },
  async play(frames): Promise<Counts> {
    const before = engine.counts().latePoses;
    await playUntil(() => frames-- === 0);
    const counts = engine.counts();
    return { ...counts, latePoses: counts.latePoses - before };
  },
  async load(): Promise<void> {
    let isLoaded = false;
    await Promise.all([playUntil(() => isLoaded), nextFrame().then(loadHero).finally(() => isLoaded = true)]);
  },
  showSpans: () => engine.showSpans?.(),
};
Object.assign(globalThis, { profiled });
