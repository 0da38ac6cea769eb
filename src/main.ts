// The page: wires the parts together.
import { Runtime } from "./mod.ts";
import { heroSource, trackLoading } from "./game/content.ts";
import { parseCrowdSize } from "./game/crowd/size.ts";
import { Session } from "./game/session.ts";
import { Store } from "./game/store.ts";
import { heroWarnings } from "./game/warnings.ts";
import { createRenderer } from "./render/renderer.ts";
import { runFrames } from "./ui/frame_loop.ts";
import { Page } from "./ui/page.ts";
import { createShell } from "./ui/shell.ts";
import { fetchSources, parseMode, parseTuning, usualArmySize } from "./ui/startup.ts";
import { createProfiler } from "./devtools/profiler/profiler.ts";

const canvas = document.querySelector<HTMLCanvasElement>("#game")!;
const query = new URLSearchParams(location.search);
/** Set once the game has loaded. The shell calls none of its listeners before then. */
let page: Page;

const shell = createShell(canvas, {
  toggle: (what) => page.toggle(what).catch(shell.report),
  restart: () => page.restart(),
  playMode: (mode) => page.playMode(mode).catch(shell.report),
  recording: () => page.session.recording(),
  playReplay: (replay) => page.playReplay(replay),
  loadCharacter: (files) => page.receive(files),
  settingsChanged: ({ quality }) => {
    page.renderer.setQuality(quality);
    page.session.followDifficulty();
  },
});

Object.assign(globalThis, {
  footwork: { snapshot: () => page?.session.snapshot() ?? null, stats: () => page?.stats() ?? null },
});

async function start(): Promise<void> {
  const { tuning, complaint } = parseTuning(query.get("tuning"));
  const { mode, complaint: modeComplaint } = parseMode(query.get("mode"));
  const renderer = createRenderer(canvas, {
    quality: shell.settings.quality,
    skipsFrames: true,
    onWarning: (message) => shell.toast(message, "warning"),
  });
  const worker = (): Worker => new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const store = new Store(
    new Runtime({ worker, onError: shell.fatal, onModelLost: (_model, error) => shell.report(error) }),
    renderer,
  );

  const sources = await fetchSources();
  const loading = trackLoading(sources.files, shell.loading);
  const [hero, setting] = await Promise.all([
    store.hero(heroSource(sources), loading),
    store.setting(sources, tuning, loading, mode),
  ]);

  const options = {
    store,
    sources,
    controls: shell.devices,
    playSound: shell.sound.play,
    usualArmySize: usualArmySize(renderer.stats().software),
  };
  page = new Page(canvas, shell, renderer, new Session(options, setting, hero, tuning), {
    createProfiler,
    loadViewer: async (options) => (await import("./devtools/viewer/viewer.ts")).loadViewer(options),
  });
  runFrames((seconds) => page.frame(seconds), shell.fatal);
  await page.drawn;
  shell.loaded();
  for (const each of [complaint, modeComplaint]) if (each) shell.toast(each, "error");
  page.warn(setting.model.file, setting.model.warnings);
  page.warn(hero.model.file, heroWarnings(hero));
  page.session.crowd.size = parseCrowdSize(query.get("crowd"));
}

start().catch(shell.report);
