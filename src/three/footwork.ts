import { Object3D } from "three";
import { StepClock } from "../character/clock.ts";
import { STEP_SECONDS } from "../character/intent.ts";
import type { CollisionWorld } from "../collision/world.ts";
import { Runtime, type RuntimeOptions } from "../runtime/runtime.ts";
import { CharacterObject, type CharacterObjectOptions } from "./character_object.ts";
import { Colliders } from "./colliders.ts";
import { CrowdObject } from "./crowd/crowd_object.ts";
import { PoseTexture } from "./crowd/pose_texture.ts";
import { FootworkModel } from "./model.ts";
import { keyOf, type ModelOptions, type ModelSource, resolveSource } from "./sources.ts";

export interface FootworkOptions extends Omit<RuntimeOptions, "sameThread"> {
  /** What characters stand on and cameras keep out of. Without it, each has level ground at the height where he is put. */
  colliders?: Object3D;
}

/**
 * Loads, moves and animates the characters of a three.js scene, with one worker.
 *
 * @example
 * ```ts ignore
 * const footwork = new Footwork({ colliders: level });
 * scene.add(footwork.character(await footwork.load("Soldier.glb"), { camera }));
 * // Each frame, before rendering:
 * footwork.update(seconds);
 * ```
 */
export class Footwork {
  /** For the rest of the library. `update` updates it. */
  readonly runtime: Runtime;
  readonly #colliders: Colliders;
  readonly #clock = new StepClock();
  readonly #loads = new Map<string, Promise<FootworkModel>>();
  readonly #models = new Set<FootworkModel>();
  readonly #characters = new Set<CharacterObject>();
  /** Those who are to have the colliders once there are some. */
  readonly #ungrounded = new Set<CharacterObject>();
  readonly #crowds = new Set<CrowdObject>();
  readonly #poseTexture = new PoseTexture();
  #hasColliders = false;
  #updatedAt: number | null = null;

  constructor({ colliders, ...options }: FootworkOptions = {}) {
    this.runtime = new Runtime({
      ...options,
      onModelLost: (lost, error) => {
        for (const model of this.#models) if (model.hero.model === lost) model.dispose();
        options.onModelLost ? options.onModelLost(lost, error) : console.error(error);
      },
    });
    this.#colliders = new Colliders(this.runtime);
    try {
      // What stops them stops the worker too, and the next load reports it.
      if (colliders) this.setColliders(colliders).catch(() => {});
    } catch (error) {
      this.runtime.dispose();
      throw error;
    }
  }

  /** The colliders and platforms, for `castRay` and the other queries. */
  get world(): CollisionWorld {
    return this.#colliders.world;
  }

  /**
   * Loads a character at human size, facing +Z, and borrows the clips that it lacks. The same source with the same
   * options loads once. It rejects with the file's name and the cause.
   */
  load(source: ModelSource, options: ModelOptions = {}): Promise<FootworkModel> {
    const key = keyOf(source, options), forget = (): void => void this.#loads.delete(key);
    if (!this.#loads.has(key)) {
      const loading = this.#load(source, options, forget);
      this.#loads.set(key, loading);
      loading.catch(forget);
    }
    return this.#loads.get(key)!;
  }

  /** Makes a character, to add to a scene. With a `camera`, the player's devices drive him. */
  character(model: FootworkModel, options: CharacterObjectOptions = {}): CharacterObject {
    this.#requireOwn(model);
    const world = options.world ?? (this.#hasColliders ? this.world : undefined);
    const character = new CharacterObject(model, { ...options, world });
    character.onDispose = () => [this.#characters, this.#ungrounded].forEach((set) => set.delete(character));
    model.users.add(character);
    this.#characters.add(character);
    if (!world) this.#ungrounded.add(character);
    return character;
  }

  /** Makes many copies of a model, each with a pose of its own, that are drawn together. */
  crowd(model: FootworkModel, size: number): CrowdObject {
    this.#requireOwn(model);
    const crowd = new CrowdObject(model, size, this.#poseTexture);
    crowd.onDispose = () => {
      this.#crowds.delete(crowd);
      if (this.#crowds.size === 0) this.#poseTexture.dispose();
    };
    model.users.add(crowd);
    this.#crowds.add(crowd);
    return crowd;
  }

  /** Makes an object's meshes solid, as they stand now, in place of the last. Call it again after changing them. */
  setColliders(object: Object3D): Promise<void> {
    return this.#colliders.set(object).then(() => {
      this.#hasColliders = true;
      for (const { driver } of this.#ungrounded) driver.enter(this.world);
      this.#ungrounded.clear();
    });
  }

  /** Makes an object solid, and has it carry and push characters as you move it, and turn it about +Y. */
  async addPlatform(object: Object3D): Promise<void> {
    const colliders = this.#colliders;
    await Promise.all([colliders.addPlatform(object), colliders.root ?? this.setColliders(new Object3D())]);
  }

  removePlatform(object: Object3D): void {
    this.#colliders.removePlatform(object);
  }

  /** Call it once a frame, before rendering. A frame counts as 0.1 s at most. By default it is the time since the last. */
  update(seconds: number = this.#secondsSinceUpdate()): void {
    const clock = this.#clock, colliders = this.#colliders, characters = this.#characters;
    const steps = clock.tick(seconds);
    colliders.begin();
    for (const character of characters) character.begin(seconds);
    for (let left = steps - 1; left >= 0; left--) {
      // A frame is drawn one step behind the rules, so the platforms are given their motion one step early.
      colliders.step(1 + (1 - clock.fraction - left) * STEP_SECONDS / clock.elapsed);
      // No one falls through a floor that is still being built.
      if (colliders.pending === 0 || this.#hasColliders) {
        for (const { driver } of characters) driver.step();
      }
    }
    for (const character of characters) character.finish(clock);
    for (const crowd of this.#crowds) crowd.advance(clock.poseSeconds);
    this.#poseTexture.parcels = this.runtime.shown.parcels;
    this.runtime.update(clock.poseSeconds);
    for (const character of characters) character.tellEvents();
  }

  /** Frees every model, character and crowd, and ends the worker. */
  dispose(): void {
    for (const model of this.#models) model.dispose();
    this.runtime.dispose();
  }

  async #load(source: ModelSource, options: ModelOptions, forget: () => void): Promise<FootworkModel> {
    const { hero, files, scene } = await resolveSource(source, options),
      { onProgress, simplify = true } = options;
    const loaded = await this.runtime.loadHero(hero, { files, onProgress, simplify });
    await this.#colliders.settled;
    const model = new FootworkModel(this.runtime, loaded, scene);
    this.#models.add(model);
    model.owned.add({ dispose: () => (this.#models.delete(model), forget()) });
    return model;
  }

  #requireOwn(model: FootworkModel): void {
    if (this.#models.has(model)) return;
    if (!(model instanceof FootworkModel)) {
      throw new Error(`Expected what \`await footwork.load\` gives, found ${model}`);
    }
    throw new Error(
      `${model.hero.model.file}: this model has been disposed, or was loaded by another Footwork`,
    );
  }

  #secondsSinceUpdate(): number {
    const now = performance.now() / 1000, last = this.#updatedAt ?? now;
    this.#updatedAt = now;
    return now - last;
  }
}
