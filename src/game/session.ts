// A player's time with the game: who drives the hero, which camera shows him, and starting over.
import { createFreeCamera, type FreeCamera, updateFreeCamera } from "../character/camera/free_camera.ts";
import { fittedFieldOfView } from "../character/camera/lens.ts";
import { zoomSpringArm } from "../character/camera/spring_arm.ts";
import { idleIntent, type IntentSource } from "../character/intent.ts";
import { type TuningName, TUNINGS } from "../character/tuning.ts";
import type { Controls } from "../input/controls.ts";
import { record, type Recorder } from "../input/recorder.ts";
import type { Replay } from "../input/replay.ts";
import { type ReplaySource, replaySource } from "../input/replay_source.ts";
import type { LoadedHero } from "../mod.ts";
import type { Frame } from "../render/frame.ts";
import {
  levelPath,
  modelsOfHero,
  modelsOfSetting,
  type Setting,
  type Sources,
  trackLoading,
} from "./content.ts";
import { Feedback, type PlaySound } from "./effects/feedback.ts";
import { Game } from "./game.ts";
import { Scene } from "../render/scene.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import type { Store } from "./store.ts";

export interface SessionOptions {
  store: Store;
  sources: Sources;
  controls: Controls;
  playSound: PlaySound;
}

const AT_REST = idleIntent();

export class Session {
  game!: Game;
  readonly scene: Scene = new Scene();
  #feedback!: Feedback;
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
    this.restart();
  }

  get mode(): "hero" | "free" | "replay" {
    return this.#freeCamera ? "free" : this.#replay ? "replay" : "hero";
  }

  /** Whether `compose` had every pose. Until then a frame would lack the hero or the level, so draw none. */
  get isPosed(): boolean {
    return this.#heldSnapshot === undefined;
  }

  /** Everything since the last restart. */
  recording(): Replay {
    return this.#recorder.replay();
  }

  restart(): void {
    this.#heldSnapshot = this.snapshot();
    this.game?.dispose();
    this.game = new Game(this.options.store.runtime, this.setting, this.hero, TUNINGS[this.tuning]);
    this.options.controls.degreesPerPixel = TUNINGS[this.tuning].mouseDegreesPerPixel;
    this.#feedback = new Feedback(this.game, this.options.playSound);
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

  /** Runs the rules and the cameras for this frame. `seconds` is the real time since the last. */
  step(seconds: number): void {
    const { controls } = this.options;
    this.game.step(this.#recorder);
    zoomSpringArm(this.game.camera, controls.takeZoom());
    this.game.aim(this.mode === "hero" ? controls.pendingLook : undefined);
    if (this.mode === "hero") return;
    // The controls are read even under a replay, so that presses do not pile up for when it ends.
    const { move, look, sprint } = controls.next();
    if (!this.#freeCamera) return;
    this.#freeCamera.moveSpeed = controls.settings.freeMoveSpeed;
    this.#freeCamera.turnSpeed = controls.settings.freeTurnSpeed;
    updateFreeCamera(this.#freeCamera, { move, look, sprint, rise: controls.rise }, seconds);
  }

  /** In place of `step`, while something else has the screen and the controls. No time passes for the game. */
  hold(): void {
    // The frame that was last asked for is still owed its steps.
    this.game.step(this.#recorder);
    this.game.aim();
    this.game.ask(0);
  }

  /** Fills `scene`. More may be added to it before `describe`. */
  compose(): void {
    this.scene.clear();
    this.game.draw(this.scene, this.#feedback.heroFlash);
    this.#feedback.draw(this.scene);
    if (this.game.hero.instance.slot >= 0) this.#heldSnapshot = undefined;
  }

  describe(): Frame {
    const { game, scene } = this;
    const { position, view } = this.#freeCamera ?? game.camera;
    const { near, far } = game.camera.rig;
    const fieldOfView = fittedFieldOfView(game.camera.rig, game.aspect);
    const { poses, serial } = game.runtime.shown;
    return {
      time: game.time,
      camera: { position, view, fieldOfView, near, far },
      focus: this.#freeCamera ? position : game.hero.placement.position,
      poses,
      poseSerial: serial,
      batches: scene.batches,
      effects: scene.effects,
    };
  }

  /** `null` until the first hero has a pose. */
  snapshot(): Snapshot | null {
    if (this.#heldSnapshot !== undefined) return this.#heldSnapshot;
    const { position } = this.#freeCamera ?? this.game.camera;
    return takeSnapshot(this.game, position);
  }
}
