// The page: wires the parts together.
import { type TuningName, TUNINGS } from "./game/tuning.ts";
import { Runtime } from "./mod.ts";
import { heroSource, type Sources, trackLoading } from "./play/content.ts";
import { Session } from "./play/session.ts";
import { Store } from "./play/store.ts";
import { SITE_FILE, type SiteManifest } from "./protocol/site.ts";
import { createRenderer } from "./render/renderer.ts";
import { createShell } from "./ui/shell.ts";

/** A longer frame counts as this many seconds, so that a hidden tab does not come back with a leap. */
const LONGEST_FRAME = 0.1;

const canvas = document.querySelector<HTMLCanvasElement>("#game")!;
let session: Session | undefined;
Object.assign(globalThis, { footwork: { snapshot: () => session?.snapshot() ?? null } });

const shell = createShell(canvas, {
  toggle(what): void {
    if (what === "freeCamera") session!.toggleFreeCamera();
  },
  restart: () => session!.restart(),
  recording: () => session!.recording(),
  playReplay: (replay) => session!.playReplay(replay),
  loadCharacter: async () => {},
  settingsChanged: () => {},
});

async function start(): Promise<void> {
  const tuning = (new URLSearchParams(location.search).get("tuning") ?? "default") as TuningName;
  const renderer = createRenderer(canvas, { quality: shell.settings.quality });
  const worker = (): Worker => new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const store = new Store(new Runtime({ worker, onError: shell.fatal }), renderer);
  const site: SiteManifest = await (await fetch(SITE_FILE)).json();
  const sources: Sources = { assets: "assets", ...site };
  const loading = trackLoading(sources.files, shell.loading);
  const [hero, setting] = await Promise.all([
    store.hero(heroSource(sources), loading),
    store.setting(sources, tuning, loading),
  ]);
  session = new Session(
    { store, sources, controls: shell.devices, playSound: shell.sound.play },
    setting,
    hero,
    tuning,
  );
  shell.loaded();
  let last = performance.now();
  requestAnimationFrame(function frame(now): void {
    requestAnimationFrame(frame);
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME);
    last = now;
    shell.devices.poll(seconds);
    session!.step(seconds);
    session!.game.ask(shell.paused ? 0 : seconds);
    session!.compose();
    const description = session!.describe();
    renderer.draw(description);
    shell.show({
      mode: session!.mode,
      camera: description.camera,
      quest: session!.game.quest?.status ?? null,
    });
  });
}

start().catch(shell.fatal);
