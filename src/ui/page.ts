// The running page: each frame it shows the game or the viewer, and it does what the shell asks.
import type { Command } from "../input/bindings.ts";
import { EARLIER_RULES, isUnderEarlierRules, type Replay } from "../input/replay.ts";
import type { GameMode } from "../input/modes.ts";
import type { LoadedHero } from "../mod.ts";
import { type AttachmentPoint, drawAxes, gamePoints } from "../game/attachment_points.ts";
import { trackLoading } from "../game/content.ts";
import { fileName } from "../game/dropped.ts";
import type { Session } from "../game/session.ts";
import { Wardrobe } from "../game/wardrobe.ts";
import { heroWarnings } from "../game/warnings.ts";
import type { RuntimeStats } from "../runtime/runtime.ts";
import type { FileTable } from "../protocol/source.ts";
import type { Frame } from "../render/frame.ts";
import type { Renderer, RenderStats } from "../render/renderer.ts";
import { createLabels } from "./labels.ts";
import { movesOf } from "./moves.ts";
import type { Shell } from "./shell.ts";
import type { PageTools, PageViewer, Profiler } from "./page_tools.ts";

/** More warnings than this would bury the game, so the rest are only counted. */
const MOST_TOASTS = 3;
const NO_POINTS: AttachmentPoint[] = [];

export class Page {
  #onDrawn!: () => void;
  readonly #firstFrame = new Promise<void>((resolve) => this.#onDrawn = resolve);
  readonly #wardrobe: Wardrobe;
  readonly #profiler: Profiler;
  readonly #showLabels: ReturnType<typeof createLabels>;
  readonly #overlays = { points: false };
  #viewer: PageViewer | undefined;
  #viewerLoad: Promise<PageViewer> | undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly shell: Shell,
    readonly renderer: Renderer,
    readonly session: Session,
    readonly tools: PageTools,
  ) {
    const { store, sources } = session.options;
    this.#wardrobe = new Wardrobe({
      store,
      sources,
      wear: (hero, isReload) => this.#wear(hero, isReload),
      openComposite: async (composite) => (await this.#loadViewer()).showComposite(composite),
      report: async (change) =>
        (await import("./change_card.ts")).showChange(
          change,
          () => this.#wardrobe.undo(),
          session.game.status ? () => this.#makeEnemy() : undefined,
        ),
      progress: (fraction) => fraction === null ? shell.loaded() : shell.loading(fraction),
    }, session.hero);
    const releasePointer = shell.devices.pointer.release;
    this.#profiler = tools.createProfiler({
      runtime: store.runtime,
      renderer,
      canvas,
      crowd: session.crowd,
      releasePointer,
    });
    this.#showLabels = createLabels(canvas);
  }

  /** Resolves when the first frame has been drawn. */
  get drawn(): Promise<void> {
    return this.#firstFrame;
  }

  frame(seconds: number): void {
    const { shell, renderer, session } = this;
    const viewer = this.#viewer?.isOpen ? this.#viewer : null;
    this.#profiler.enter("input");
    shell.devices.poll(seconds);
    this.#profiler.enter("rules");
    const frame = viewer
      ? this.#view(viewer, seconds)
      : session.frame(seconds, { paused: shell.paused, aspect: this.canvas.width / this.canvas.height });
    // Without a frame, the last picture stays up.
    if (frame) {
      const points = !this.#overlays.points ? NO_POINTS : viewer?.points() ?? gamePoints(session.game);
      drawAxes(frame.effects!, points, frame.camera.position);
      this.#profiler.enter("upload");
      renderer.upload(frame);
      this.#profiler.enter("draw");
      renderer.draw(frame);
      this.#showLabels(points, frame.camera);
      const { hero, status } = session.game;
      shell.show({
        mode: viewer ? "viewer" : session.mode,
        camera: frame.camera,
        moves: movesOf(
          hero.rules.tuning,
          session.hero.model.hero.moveset,
          hero.weapon,
          hero.rules.target ? "locked" : status ? "free" : "none",
        ),
        isReplayed: session.isReplayed,
        quest: status,
      });
      this.#onDrawn();
    }
    this.#profiler.endFrame();
  }

  async toggle(what: Exclude<Command, "pause" | "mute">): Promise<void> {
    if (what === "attachments") this.#overlays.points = !this.#overlays.points;
    else if (what === "profiler") await this.#profiler.toggle();
    else if (what === "viewer") (await this.#loadViewer()).toggle();
    else if (!this.#viewer?.isOpen) this.session.toggleFreeCamera();
  }

  restart(): void {
    this.#viewer?.close();
    this.session.restart();
  }

  async playMode(mode: GameMode): Promise<void> {
    const { shell, session } = this;
    this.#viewer?.close();
    await session.playMode(mode, trackLoading(session.options.sources.files, shell.loading)).finally(
      shell.loaded,
    );
    const address = new URL(location.href);
    if (mode === "keep") address.searchParams.delete("mode");
    else address.searchParams.set("mode", mode);
    history.replaceState(null, "", address);
  }

  async playReplay(replay: Replay): Promise<void> {
    this.#viewer?.close();
    await this.session.playReplay(replay);
    if (isUnderEarlierRules(replay, this.session.game.quest !== null)) {
      this.shell.toast(EARLIER_RULES, "warning");
    }
  }

  receive(files: FileTable): Promise<void> {
    return this.#wardrobe.receive(files);
  }

  stats(): { render: RenderStats; runtime: RuntimeStats } {
    return { render: this.renderer.stats(), runtime: this.session.game.runtime.stats };
  }

  warn(file: string, warnings: readonly string[]): void {
    const shown = warnings.length > MOST_TOASTS
      ? [...warnings.slice(0, MOST_TOASTS - 1), `${warnings.length - MOST_TOASTS + 1} more warnings`]
      : warnings;
    for (const warning of shown) this.shell.toast(`${fileName(file)}: ${warning}`, "warning");
  }

  /** The hero who has just been dropped becomes the swordsmen, and the one before him comes back. */
  async #makeEnemy(): Promise<void> {
    const enemy = await this.#wardrobe.loadTwin();
    this.session.changeEnemy(enemy);
    await this.#wardrobe.undo();
    this.shell.toast(`The swordsmen are now ${fileName(enemy.model.file)}`);
  }

  #view(viewer: PageViewer, seconds: number): Frame | null {
    viewer.advance(seconds);
    this.session.hold();
    return viewer.describe();
  }

  #wear(hero: LoadedHero, isReload: boolean): void {
    const known = isReload ? heroWarnings(this.session.hero) : [];
    this.session.changeHero(hero);
    this.#viewer?.follow(hero, isReload);
    // The viewer lists them itself.
    if (this.#viewer?.isOpen) return;
    this.warn(hero.model.file, heroWarnings(hero).filter((warning) => !known.includes(warning)));
  }

  /** Its code and its ground are fetched on first use. If that fails, the next use tries again. */
  async #loadViewer(): Promise<PageViewer> {
    const { canvas, shell } = this;
    this.#viewerLoad ??= this.tools.loadViewer({
      canvas,
      shell,
      wardrobe: this.#wardrobe,
      overlays: this.#overlays,
    });
    try {
      return this.#viewer = await this.#viewerLoad;
    } catch (error) {
      this.#viewerLoad = undefined;
      throw new Error(`The viewer could not be loaded: ${(error as Error).message}`);
    }
  }
}
