// The page that is timed. The command calls its `profiled`, and reads the times from the browser's trace.
import type { Sources } from "../../src/game/content.ts";
import { SITE_FILE, type SiteManifest } from "../../src/ui/site.ts";
import { rendererWaiter } from "./renderer_waiter.ts";
import {
  CANVAS,
  type Counts,
  type Engine,
  type EngineName,
  MARKS,
  nextFrame,
  type Staging,
} from "./script.ts";

export interface ProfiledPage {
  stageScene(name: EngineName, scene: Pick<Staging, "crowd" | "mode">): Promise<void>;
  /** Stages the built-in hero alone, uncut, ready for `load`. */
  stageLoad(name: EngineName): Promise<void>;
  /** The counts' late poses are those of these frames. */
  play(frames: number, inSoftware: boolean): Promise<Counts>;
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

const STAGERS = {
  footwork: async () => (await import("./footwork_engine.ts")).stageFootwork,
  adapter: async () => (await import("./adapter_engine.ts")).stageAdapter,
  three: async () => (await import("./three_engine.ts")).stageThree,
  instancedMesh2: async () => (await import("./instanced_engine.ts")).stageInstanced,
};

async function stage(name: EngineName, staging: Omit<Staging, "canvas">): Promise<Engine> {
  return (await STAGERS[name]())({ ...staging, canvas });
}

/** Plays frames until `isDone`. The last frame lasts until the one that would have come after it. */
async function playUntil(isDone: () => boolean, pause?: () => Promise<void>): Promise<void> {
  performance.mark(MARKS.start);
  for (await nextFrame(); !isDone(); await nextFrame()) {
    performance.mark(MARKS.frame);
    engine.frame();
    if (pause) await pause();
  }
  performance.mark(MARKS.end);
}

const profiled: ProfiledPage = {
  async stageScene(name, { crowd, mode }): Promise<void> {
    engine = await stage(name, { sources, crowd, mode, cut: !mode });
  },
  async stageLoad(name): Promise<void> {
    engine = await stage(name, { sources: { ...sources, hero: [], sword: null }, crowd: 0, cut: false });
    loadHero = await engine.prepareLoad(sources);
  },
  async play(frames, inSoftware): Promise<Counts> {
    const before = engine.counts().latePoses;
    await playUntil(
      () => frames-- === 0,
      inSoftware ? rendererWaiter(canvas.getContext("webgl2")!) : undefined,
    );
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
