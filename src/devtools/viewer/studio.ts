// Where an exhibit is shown: a plain ground, a light that can be moved, and an orbit camera.
import type { Vec3 } from "../../math/vector.ts";
import { RADIANS } from "../../math/angles.ts";
import { viewForward } from "../../character/view.ts";
import type { Instance, Model } from "../../mod.ts";
import type { Frame } from "../../render/frame.ts";
import { createMatrix } from "../../math/matrix.ts";
import { levelPath, type Sources } from "../../game/content.ts";
import { Scene } from "../../render/scene.ts";
import type { Store } from "../../game/store.ts";
import { drawChains } from "./chain_overlay.ts";
import type { Exhibit } from "./exhibit.ts";
import { Orbit } from "./orbit.ts";
import { drawSkeleton } from "./skeleton.ts";

/** Makes the plain level grey under the warm sun, so that it lends no colour to a model. */
const GROUND_TINT = [0.56, 0.54, 0.92, 1] as const;
const ORIGIN = createMatrix();

export async function loadStudio(store: Store, sources: Sources): Promise<Studio> {
  const path = levelPath({ ...sources, level: null }, "classic");
  const ground = await store.runtime.load(path, { files: sources.files });
  for (const material of ground.appearance.materials) material.baseColor = [...GROUND_TINT];
  await store.gpu.prepare(ground.appearance);
  return new Studio(store, ground);
}

export class Studio {
  readonly orbit: Orbit = new Orbit();
  readonly scene: Scene;
  /** Degrees: to the exhibit's left from straight ahead of it, and above the horizon. */
  readonly light = { around: 50, height: 40 };
  showsSkeleton = false;
  showsChains = false;
  readonly #ground: Instance;
  readonly #sun: Vec3 = [0, 0, 0];
  #time = 0;

  constructor(readonly store: Store, ground: Model) {
    this.scene = new Scene(store.runtime);
    this.#ground = store.runtime.spawn(ground, { bones: [] });
  }

  /** Call it before the runtime's update, which is to be of no seconds. */
  advance(exhibit: Exhibit, seconds: number): void {
    const { playing, speed } = exhibit.transport;
    if (playing) this.#time += seconds * speed;
    exhibit.advance(seconds);
  }

  /** `null` until the exhibit has a pose. `aspect` is the view's width over its height. */
  describe(exhibit: Exhibit, aspect: number): Frame | null {
    const { scene, orbit, light } = this;
    scene.clear();
    const bounds = exhibit.draw(scene);
    if (!bounds) return null;
    scene.addScenery(this.#ground, ORIGIN);
    if (this.showsSkeleton) {
      for (const { instance, world } of exhibit.rigs()) drawSkeleton(scene.effects, instance, world);
    }
    if (this.showsChains) {
      for (const { instance, world } of exhibit.rigs()) drawChains(scene.effects, instance, world);
    }
    return scene.describe({
      time: this.#time,
      camera: orbit.aim(bounds, aspect),
      focus: orbit.target,
      sun: viewForward(this.#sun, { yaw: light.around * RADIANS, pitch: light.height * RADIANS }),
    });
  }
}
