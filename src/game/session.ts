// A player's time with the game: who drives the hero, which camera shows him, and starting over.
import {
  type CameraInput,
  createFreeCamera,
  type FreeCamera,
  idleIntent,
  type IntentSource,
  type LoadedHero,
  type TuningName,
  TUNINGS,
  updateFreeCamera,
} from "../mod.ts";
import type { Controls } from "../input/controls.ts";
import { record, type Recorder } from "../input/recorder.ts";
import type { Replay } from "../input/replay.ts";
import { type ReplaySource, replaySource } from "../input/replay_source.ts";
import type { Frame } from "../render/frame.ts";
import {
  levelPath,
  modelsOfHero,
  modelsOfSetting,
  type Setting,
  type Sources,
  trackLoading,
} from "./content.ts";
import type { PlaySound } from "./effects/feedback.ts";
import { Game } from "./game.ts";
import { Scene } from "../render/scene.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import type { Store } from "./store.ts";
import type { Settings } from "../input/settings.ts";
import { Wanderers } from "./crowd/wanderers.ts";

export interface SessionOptions {
  store: Store;
  sources: Sources;
  controls: Controls<Settings>;
  playSound: PlaySound;
}

const AT_REST = idleIntent();

export class Session {
  game!: Game;
  readonly scene: Scene;
  readonly crowd: Wanderers = new Wanderers();
  #recorder!: Recorder;
  #replay: ReplaySource | null = null;
  #freeCamera: FreeCamera | null = null;
  /** What is still on screen while a new hero or game waits for its first pose. `undefined` once it has one. */
  #heldSnapshot: Snapshot | null | undefined = null;

  /** The hero reads this, and does not know whether a player or a replay is behind it. */
  readonly #driver: IntentSource = {
    next: () => {
      if (this.#replay?.finished) this.#replay = null;
      return this.#replay?.next() ?? (this.#freeCamera ? AT_REST : this.options.controls.next());
    },
  };

  constructor(
    readonly options: SessionOptions,
    private setting: Setting,
    public hero: LoadedHero,
    private tuning: TuningName,
  ) {
    this.scene = new Scene(options.store.runtime);
    this.restart();
  }

  get mode(): "hero" | "free" | "replay" {
    return this.#freeCamera ? "free" : this.#replay ? "replay" : "hero";
  }

  /** Everything since the last restart. */
  recording(): Replay {
    return this.#recorder.replay();
  }

  restart(): void {
    this.#heldSnapshot = this.snapshot();
    this.game?.dispose();
    const { setting, hero, crowd, options: { store: { runtime }, controls, playSound } } = this;
    const tuning = TUNINGS[this.tuning];
    this.game = new Game({ runtime, setting, hero, tuning, wanderers: crowd, playSound });
    controls.degreesPerPixel = tuning.mouseDegreesPerPixel;
    this.#recorder = record(this.#driver, this.tuning);
    this.#replay = this.#freeCamera = null;
  }

  /** Starts over in the replay's tuning. When it ends, the player has the hero where it left him. */
  async playReplay(replay: Replay): Promise<void> {
    const { store, sources } = this.options;
    const old = this.setting;
    if (levelPath(sources, replay.tuning) !== levelPath(sources, this.tuning)) {
      this.setting = await store.setting(sources, replay.tuning, trackLoading(sources.files));
    }
    this.tuning = replay.tuning;
    this.restart();
    this.#replay = replaySource(replay);
    if (old !== this.setting) store.free(modelsOfSetting(old));
  }

  /** Plays on as `hero`, and frees the last one. */
  changeHero(hero: LoadedHero): void {
    this.#heldSnapshot = this.snapshot();
    this.game.changeHero(hero);
    this.options.store.free(modelsOfHero(this.hero));
    this.hero = hero;
  }

  toggleFreeCamera(): void {
    this.#freeCamera = this.#freeCamera ? null : createFreeCamera(this.game.camera);
  }

  /**
   * Plays a frame, `seconds` of real time after the last, and describes it. While a new hero or game waits for its
   * first pose there is nothing to draw, and no time passes.
   */
  frame(seconds: number, { paused = false, aspect = this.game.camera.aspect } = {}): Frame | null {
    const { game, scene } = this;
    game.camera.aspect = aspect;
    game.advance(paused || !this.#isPosed ? 0 : seconds, this.#recorder, this.#cameraInput);
    if (this.mode !== "hero") this.#fly(seconds);
    scene.clear();
    game.draw(scene);
    if (game.hero.instance.isPosed) this.#heldSnapshot = undefined;
    if (!this.#isPosed) return null;

    const { position, view } = this.#freeCamera ?? game.camera;
    const { fieldOfView, rig: { near, far } } = game.camera;
    const focus = this.#freeCamera ? position : game.hero.position;
    return scene.describe({
      time: game.clock.time,
      camera: { position, view, fieldOfView, near, far },
      focus,
    });
  }

  /** In place of `frame`, while something else has the screen and the controls. No time passes for the game. */
  hold(): void {
    this.game.advance(0, this.#recorder);
  }

  /** `null` until the first hero has a pose. */
  snapshot(): Snapshot | null {
    if (this.#heldSnapshot !== undefined) return this.#heldSnapshot;
    const { position } = this.#freeCamera ?? this.game.camera;
    return takeSnapshot(this.game, position);
  }

  get #isPosed(): boolean {
    return this.#heldSnapshot === undefined;
  }

  /** The player turns the hero's camera only while he has the hero, and zooms it only while he sees through it. */
  get #cameraInput(): CameraInput | undefined {
    const { controls } = this.options;
    if (this.mode === "hero") return controls;
    const notches = controls.takeZoom();
    return this.#freeCamera ? undefined : { pendingLook: AT_REST.look, takeZoom: () => notches };
  }

  #fly(seconds: number): void {
    const { controls } = this.options;
    // The controls are read even under a replay, so that presses do not pile up for when it ends.
    const { move, look, sprint } = controls.next();
    if (!this.#freeCamera) return;
    this.#freeCamera.moveSpeed = controls.settings.freeMoveSpeed;
    this.#freeCamera.turnSpeed = controls.settings.freeTurnSpeed;
    updateFreeCamera(this.#freeCamera, { move, look, sprint, rise: controls.rise }, seconds);
  }
}
