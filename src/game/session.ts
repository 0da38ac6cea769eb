// A player's time with the game: who drives the hero, which camera shows him, and starting over.
import { vec3 } from "gl-matrix";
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
import type { Difficulty, Replay } from "../input/replay.ts";
import { type ReplaySource, replaySource } from "../input/replay_source.ts";
import type { Frame } from "../render/frame.ts";
import {
  completeSetting,
  levelPath,
  type Loading,
  modelsOfHero,
  modelsOfSetting,
  type Sources,
  trackLoading,
} from "./content.ts";
import { CameraGlide, type Viewpoint } from "./camera_glide.ts";
import type { PlaySound } from "./effects/feedback.ts";
import type { Game } from "./game.ts";
import type { Stage } from "./stage.ts";
import { ARMY_SIZES, type GameMode } from "../input/modes.ts";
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
  /** The siege's size on this device, until the player chooses one. */
  usualArmySize?: number;
}

/** Where a game is played, and by which rules. */
interface Venue {
  setting: Stage;
  tuning: TuningName;
  /** A replay's. Otherwise it is the player's setting. */
  armySize?: number;
}

const AT_REST = idleIntent();

export class Session {
  game!: Game;
  readonly scene: Scene;
  readonly crowd: Wanderers = new Wanderers(({ appearance }) => this.options.store.gpu.prepare(appearance));
  /** Whether this game began as a replay. Its time is then not the player's, even if he finishes it. */
  isReplayed = false;
  /** The page's own. Its setting stays loaded under a replay's, so that a restart need not wait. */
  #home: Venue;
  /** What a replay of this game says of the siege. */
  #siege: Pick<Replay, "mode" | "armySize"> = {};
  #recorder!: Recorder;
  #replay: ReplaySource | null = null;
  #freeCamera: FreeCamera | null = null;
  #glide: CameraGlide | null = null;
  #wasOnHold = false;
  #hasAskedForRest = false;
  /** What is still on screen while a new hero or game waits for its first pose. `undefined` once it has one. */
  #heldSnapshot: Snapshot | null | undefined = null;

  /** The hero reads this, and does not know whether a player or a replay is behind it. */
  readonly #driver: IntentSource = {
    next: () => {
      if (this.#replay?.finished) {
        this.#replay = null;
        if (!this.#freeCamera) this.options.controls.dropPresses();
      }
      return this.#replay?.next() ?? (this.#freeCamera ? AT_REST : this.options.controls.next());
    },
  };

  constructor(
    readonly options: SessionOptions,
    setting: Stage,
    public hero: LoadedHero,
    tuning: TuningName,
  ) {
    this.scene = new Scene(options.store.runtime);
    this.#home = { setting, tuning };
    this.restart();
  }

  get mode(): "hero" | "free" | "replay" {
    return this.#freeCamera ? "free" : this.#replay ? "replay" : "hero";
  }

  /** Everything since the last restart. */
  recording(): Replay {
    return { ...this.#recorder.replay(), ...this.#siege };
  }

  /** Starts over in the page's own level and tuning, whatever replay came before. */
  restart(): void {
    this.#start(this.#home, this.options.controls.settings.difficulty);
  }

  /** Starts a game of `mode`, which is the page's own from then on. */
  async playMode(mode: GameMode, loading: Loading): Promise<void> {
    const { store, sources } = this.options, { tuning } = this.#home;
    if (mode !== this.#home.setting.mode) {
      const setting = await store.setting(sources, tuning, loading, mode);
      await this.#complete(setting);
      const { setting: left } = this.#home;
      this.#home = { setting, tuning };
      // If it is being played, it is freed as the game ends.
      if (left !== this.game.setting) store.free(modelsOfSetting(left));
    }
    this.restart();
  }

  /** Starts over in the replay's tuning. When it ends, the player has the hero where it left him. */
  async playReplay(replay: Replay): Promise<void> {
    const { store, sources } = this.options, { tuning, mode = "keep", armySize = ARMY_SIZES.usual } = replay;
    const setting =
      mode === this.#home.setting.mode && levelPath(sources, tuning) === levelPath(sources, this.#home.tuning)
        ? this.#home.setting
        : await store.setting(sources, tuning, trackLoading(sources.files), mode);
    if (setting !== this.#home.setting) await this.#complete(setting);
    this.#start({ setting, tuning, armySize }, replay.difficulty ?? "normal");
    this.#replay = replaySource(replay);
    this.isReplayed = true;
  }

  /** Plays on as `hero`, and frees the last one. */
  changeHero(hero: LoadedHero): void {
    this.#heldSnapshot = this.snapshot();
    this.game.changeHero(hero);
    this.options.store.free(modelsOfHero(this.hero));
    this.hero = hero;
  }

  /** Has `enemy` play the swordsmen from now on, and frees the last one. */
  changeEnemy(enemy: LoadedHero): void {
    const { setting } = this.game, last = setting.enemy;
    setting.enemy = enemy;
    this.game.takeUpSetting();
    if (last) this.options.store.free(modelsOfHero(last));
  }

  /** A game that has not begun takes up a new difficulty at once. Any other keeps its own. */
  followDifficulty(): void {
    const status = this.game.quest?.status, isEasy = this.options.controls.settings.difficulty === "easy";
    if (status?.seconds === 0 && !this.isReplayed && status.isEasy !== isEasy) this.restart();
  }

  toggleFreeCamera(): void {
    const left = this.#freeCamera;
    this.#freeCamera = left ? null : createFreeCamera(this.#camera);
    this.#glide = left && new CameraGlide(left);
    // The keys that raise and lower the camera would make the hero jump and dodge.
    this.options.controls.dropPresses();
  }

  /**
   * Plays a frame, `seconds` of real time after the last, and describes it. While a new hero or game waits for its
   * first pose there is nothing to draw, and no time passes.
   */
  frame(seconds: number, { paused = false, aspect = this.game.camera.aspect } = {}): Frame | null {
    const { game, scene } = this;
    if (this.#wasOnHold) this.options.controls.dropPresses();
    this.#wasOnHold = false;
    game.camera.aspect = aspect;
    game.advance(paused || !this.#isPosed ? 0 : seconds, this.#recorder, this.#cameraInput);
    if (this.mode !== "hero") this.#fly(seconds);
    this.#glide?.advance(game.camera, seconds);
    if (this.#glide?.share === 1) this.#glide = null;
    const { position, view } = this.#camera, { fieldOfView, rig: { near, far } } = game.camera;
    const camera = { position, view, fieldOfView, near, far };
    const hadGaps = scene.hasGaps;
    scene.clear();
    scene.look(camera, aspect);
    game.draw(scene);
    if (game.hero.instance.isPosed) this.#heldSnapshot = undefined;
    if (!this.#isPosed) return null;
    // The page shows a rejection that nobody handles.
    if (!this.#hasAskedForRest) void this.#complete(this.#home.setting);
    this.#hasAskedForRest = true;
    // A cut that is shown a frame late is not noticed, and a crowd with gaps in it is.
    if (scene.hasGaps && !hadGaps) return null;
    return scene.describe({ time: game.clock.time, camera, focus: this.#focus });
  }

  /** In place of `frame`, while something else has the screen and the controls. No time passes for the game. */
  hold(): void {
    this.#wasOnHold = true;
    this.game.advance(0, this.#recorder);
  }

  /** `null` until the first hero has a pose. */
  snapshot(): Snapshot | null {
    if (this.#heldSnapshot !== undefined) return this.#heldSnapshot;
    return takeSnapshot(this.game, this.#camera.position);
  }

  #complete(setting: Stage): Promise<void> {
    const { store, sources } = this.options;
    return completeSetting(
      setting,
      sources,
      (source, dress) => store.hero(source, trackLoading(sources.files), dress),
    );
  }

  #start({ setting, tuning, armySize }: Venue, difficulty: Difficulty): void {
    this.#heldSnapshot = this.snapshot();
    const { game: old, hero, crowd: wanderers, options: { store, controls, playSound } } = this;
    old?.dispose();
    const { runtime } = store;
    armySize ??= controls.settings.armySize ?? this.options.usualArmySize ?? ARMY_SIZES.usual;
    this.#siege = setting.mode === "siege" ? { mode: "siege", armySize } : {};
    this.game = setting.createGame({
      armySize,
      runtime,
      setting,
      hero,
      tuning: TUNINGS[tuning],
      isEasy: difficulty === "easy",
      wanderers,
      playSound,
    });
    if (old && old.setting !== setting && old.setting !== this.#home.setting) {
      store.free(modelsOfSetting(old.setting));
    }
    controls.degreesPerPixel = TUNINGS[tuning].mouseDegreesPerPixel;
    this.#recorder = record(this.#driver, tuning, difficulty);
    this.#replay = this.#freeCamera = this.#glide = null;
    this.isReplayed = false;
  }

  /** The one that is on screen. */
  get #camera(): Viewpoint {
    return this.#freeCamera ?? this.#glide?.camera ?? this.game.viewpoint;
  }

  /** Where shadows are sharpest. */
  get #focus(): Frame["focus"] {
    const glide = this.#glide, { position } = this.game.hero;
    if (glide) return vec3.lerp([0, 0, 0], glide.from.position, position, glide.share);
    return this.#freeCamera?.position ?? position;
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
