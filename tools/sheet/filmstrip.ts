// Filmstrips of replays and clips: evenly spaced frames, from a camera that travels beside the hero.
import { mat4 } from "gl-matrix";
import {
  completeSetting,
  heroSource,
  modelsOfHero,
  modelsOfSetting,
  trackLoading,
} from "../../src/game/content.ts";
import type { Game } from "../../src/game/game.ts";
import { loadStage } from "../../src/game/stage.ts";
import { trace } from "../../src/game/trace.ts";
import type { Replay } from "../../src/input/replay.ts";
import { replaySource } from "../../src/input/replay_source.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { range } from "../../src/math/expressions.ts";
import { createMatrix } from "../../src/math/matrix.ts";
import type { Numbers, Vec3 } from "../../src/math/vector.ts";
import { type Camera, type LoadedHero, Runtime, STEP_SECONDS, TUNINGS } from "../../src/mod.ts";
import { type Role, roleClipName } from "../../src/protocol/hero.ts";
import { createRenderer } from "../../src/render/renderer.ts";
import { Scene } from "../../src/render/scene.ts";
import { findClip } from "../../src/runtime/index_graph.ts";
import type { SiteManifest } from "../../src/ui/site.ts";
import { Board, VIEW } from "./board.ts";

/** A replay, or else the role or clip of that name. `from` and `to` are seconds, and default to the whole of it. */
export interface Strip {
  name: string;
  replay?: Replay;
  from?: number;
  to?: number;
}

export interface Film {
  strips: Strip[];
  /** In each strip. */
  frames: number;
  /** Degrees round the hero, to his right, from behind the way that he first faces. `null` is the game's camera. */
  angle: number | null;
}

const COLUMNS = 12;
/** The frame rate that a replay is played at. */
const FPS = 60;
/** In the hero's heights: how much a picture takes in from top to bottom, what it looks at, and from where. */
const FRAME = { span: 1.4, middle: 0.52, eye: 0.8, distance: 3.4 };
const FIELD_OF_VIEW = 2 * Math.atan(FRAME.span / 2 / FRAME.distance) / RADIANS;
const ORIGIN = createMatrix();

export class Filmer {
  readonly #canvas = document.body.appendChild(document.createElement("canvas"));
  readonly #runtime = new Runtime();
  readonly #scene = new Scene(this.#runtime);
  readonly #renderer = createRenderer(this.#canvas, { quality: "medium" });

  async draw(manifest: SiteManifest, film: Film): Promise<{ dataUrl: string; warnings: readonly string[] }> {
    this.#canvas.style.cssText = `width: ${VIEW.width}px; height: ${VIEW.height}px`;
    const sources = { assets: "assets", ...manifest };
    const hero = await this.#runtime.loadHero(heroSource(sources), { files: manifest.files });
    const { file, warnings } = hero.model;
    const columns = Math.min(film.frames, COLUMNS), panels = Math.ceil(film.frames / columns) * columns;
    const board = new Board([file, ...warnings], panels * film.strips.length, columns, 1);
    const loaded = modelsOfHero(hero);
    try {
      for (const [row, strip] of film.strips.entries()) {
        const { replay } = strip;
        const place = replay ? sources : { ...sources, level: "assets/flat.glb" };
        const loading = trackLoading(manifest.files);
        const setting = await loadStage(
          this.#runtime,
          place,
          replay?.tuning ?? "default",
          loading,
          replay?.mode,
        );
        await completeSetting(
          setting,
          place,
          (source, dress) => this.#runtime.loadHero(source, loading()).then(dress),
        );
        loaded.push(...modelsOfSetting(setting));
        const shots = replay
          ? this.#replayShots(
            setting.createGame({
              armySize: replay.armySize,
              runtime: this.#runtime,
              setting,
              hero,
              tuning: TUNINGS[replay.tuning],
              isEasy: replay.difficulty === "easy",
            }),
            replay,
            strip,
            film,
          )
          : this.#clipShots(hero, setting.model, strip, film);
        let panel = row * panels;
        for await (const time of shots) {
          board.label(panel, panel === row * panels ? strip.name : "", `${time.toFixed(2)} s`);
          board.paste(panel++, 0, this.#canvas);
        }
      }
      return { dataUrl: board.toDataUrl(), warnings };
    } finally {
      for (const model of loaded) {
        this.#renderer.release(model.appearance);
        this.#runtime.unload(model);
      }
    }
  }

  /** Draws each frame to the canvas, and then gives its time. */
  async *#replayShots(game: Game, replay: Replay, strip: Strip, film: Film): AsyncGenerator<number> {
    const source = replaySource(replay), { yaw, hero: { model } } = game.hero;
    const times = timesOf(strip, source.steps * STEP_SECONDS, film.frames);
    for await (const { t, position } of trace(game, source, { fps: FPS })) {
      while (times[0] < t + 0.5 / FPS) {
        times.shift();
        game.draw(this.#scene);
        if (film.angle === null) this.#shoot(game.viewpoint, game.camera.fieldOfView, position, t);
        else this.#shootBeside(position, yaw + film.angle * RADIANS, model.hero.height, t);
        yield t;
      }
      if (times.length === 0) break;
    }
    game.dispose();
  }

  async *#clipShots(
    { model }: LoadedHero,
    ground: Game["setting"]["model"],
    strip: Strip,
    film: Film,
  ): AsyncGenerator<number> {
    const runtime = this.#runtime;
    const clip = model.clips.find(({ name }) => name === roleClipName(strip.name as Role)) ??
      findClip(model, strip.name);
    const times = timesOf(strip, clip.duration, film.frames);
    const floor = runtime.spawn(ground, { bones: [] });
    const poses = times.map(() => runtime.spawn(model));
    poses.forEach((pose, index) => pose.play(clip.name, { time: times[index], loop: false }));
    runtime.update(0);
    await runtime.settled();
    const places = poses.map((pose): Vec3 => {
      const hips = model.hero.humanoid ? pose.boneMatrix(createMatrix(), "hips")! : ORIGIN;
      return [hips[12], 0, hips[14]];
    });
    const yaw = headingOf(places, model.hero.height);
    for (const [index, instance] of poses.entries()) {
      this.#scene.addScenery(floor, ORIGIN);
      this.#scene.addParts([{ instance, world: ORIGIN }]);
      this.#shootBeside(places[index], yaw + (film.angle ?? 0) * RADIANS, model.hero.height, times[index]);
      yield times[index];
    }
    for (const instance of [floor, ...poses]) runtime.remove(instance);
  }

  /** From behind someone at `at` who faces `yaw`. */
  #shootBeside([x, y, z]: Numbers & Iterable<number>, yaw: number, height: number, time: number): void {
    const distance = FRAME.distance * height;
    const position: Vec3 = [
      x - distance * Math.sin(yaw),
      y + FRAME.eye * height,
      z - distance * Math.cos(yaw),
    ];
    const view = [...mat4.lookAt([], position, [x, y + FRAME.middle * height, z], [0, 1, 0])];
    this.#shoot({ position, view }, FIELD_OF_VIEW, [x, y, z], time);
  }

  #shoot({ position, view }: Camera, fieldOfView: number, focus: number[], time: number): void {
    const { near, far } = TUNINGS.default.camera;
    this.#renderer.draw(
      this.#scene.describe({ time, camera: { position, view, fieldOfView, near, far }, focus }),
    );
    this.#scene.clear();
  }
}

function timesOf({ name, from = 0, to }: Strip, duration: number, frames: number): number[] {
  const end = Math.min(to ?? duration, duration);
  if (from > end) throw new Error(`${name}: expected a start before ${end.toFixed(2)} s, found ${from}`);
  return range(frames).map((frame) => from + (end - from) * frame / (frames - 1));
}

/** A captured actor sets off any way at all: this is toward the first of his places that is well away from the start. */
function headingOf([start, ...places]: Vec3[], height: number): number {
  const [x, , z] = places.find(([x, , z]) => Math.hypot(x - start[0], z - start[2]) > 0.2 * height) ?? start;
  return Math.atan2(x - start[0], z - start[2]);
}
